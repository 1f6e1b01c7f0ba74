"""The AD&D rulings that a table may turn the other way."""

from maneuvers.core.settings import Pick, Switch

INITIATIVE = Pick(
    "initiative",
    "Initiative",
    "d6_high",
    choices={
        "d6_high": "d6 for each side, high first",
        "d10_low": "d10 for each side, low first",
        "d10_individual": "d10 each plus weapon speed, low first",
    },
)
NATURAL_ROLLS = Switch(
    "natural_rolls",
    "Natural 1 and 20",
    default=True,
    on="A natural 20 always hits and a natural 1 always misses.",
    off="A 20 and a 1 are only numbers.",
)
CRITICALS = Switch(
    "criticals",
    "Critical hits",
    off="A natural 20 is no critical, except with Surgical Strike.",
    on="A natural 20 that hits doubles the dice.",
)
DOUBLE_BY_ROLLING = Switch(
    "double_by_rolling",
    "Double by rolling twice",
    off="Doubling multiplies one roll of the dice by two.",
    on="Doubling rolls the dice twice.",
)
CONTROL_DEALS_DAMAGE = Switch(
    "control_deals_damage",
    "Disarm, Check and Hook deal damage",
    off="Disarm, Check and Hook deal no damage.",
    on="Disarm, Check and Hook also deal normal damage.",
)
TWO_WEAPON_PENALTIES = Switch(
    "two_weapon_penalties",
    "Two-weapon penalties",
    default=True,
    on="Striking with both hands takes the base game's −2 and −4.",
    off="A maneuver's own numbers replace the two-weapon penalties.",
)
DOUBLE_BLOCK_ONE_ATTACK = Switch(
    "double_block_one_attack",
    "Double Block stops one attack",
    off="Double Block lasts the whole round.",
    on="Double Block covers one chosen attack.",
)
DODGE_CHECK_GATES_AC = Switch(
    "dodge_check_gates_ac",
    "A failed Dodge and Strike loses the AC",
    off="A failed Dodge and Strike keeps its AC.",
    on="A failed Dodge and Strike loses its AC too.",
)
DOUBLE_SHOT_STACKS = Switch(
    "double_shot_stacks",
    "Double Shot is −8",
    off="Double Shot is −4 on each arrow.",
    on="Double Shot is −8 on each arrow.",
)
DAMAGE_SPOILS_AIM = Switch(
    "damage_spoils_aim",
    "Damage spoils an aim",
    off="An aim survives taking damage.",
    on="Taking damage ends an aim.",
)
COMBINE_STANCE = Switch(
    "combine_stance",
    "Join a stance to a maneuver",
    off="One maneuver a round.",
    on="Fight Defensively, Fight Aggressively, Parry/Strike or Feint may join an attack maneuver.",
)

SWITCHES = (
    INITIATIVE,
    NATURAL_ROLLS,
    CRITICALS,
    DOUBLE_BY_ROLLING,
    CONTROL_DEALS_DAMAGE,
    TWO_WEAPON_PENALTIES,
    DOUBLE_BLOCK_ONE_ATTACK,
    DODGE_CHECK_GATES_AC,
    DOUBLE_SHOT_STACKS,
    DAMAGE_SPOILS_AIM,
    COMBINE_STANCE,
)
