"""What each condition and stance of the d20 game means."""

from maneuvers.rules.maneuver import Apply, Effect, Recovery
from maneuvers.rules.rule import Rule, When


def _dodge(value: int, label: str) -> Rule:
    return Rule("ac", value, void_when=("denied_dexterity",), label=label)


def _fear(when: When = ()) -> tuple[Rule, Rule]:
    return Rule("to_hit", -2, when), Rule("save", -2, when)


_FLANK = Rule("position", 2, stacking="position", void_when=("target:immune:flanking",))
_IN_MELEE, _AT_RANGE = ("attack:melee",), ("attack:missile",)

EFFECTS = (
    Effect("flanking", "Flanking", (_FLANK,), icon="encirclement"),
    Effect(
        "charging", "Charging", (Rule("to_hit", 2), Rule("ac", -2), Rule("one_attack")), icon="charging-bull"
    ),
    Effect(
        "stunned",
        "Stunned",
        (Rule("cannot_act"), Rule("ac", -2), Rule("no_dexterity")),
        by_hand=True,
        immune_when=("immune:stun",),
        on_start=(Apply("dropped", when=("holds_weapon",)),),
        icon="knocked-out-stars",
    ),
    Effect("dazed", "Dazed", (Rule("cannot_act"),), by_hand=True, icon="knockout"),
    Effect(
        "defensively",
        "Fighting defensively",
        (Rule("to_hit", -4, label="Defensively"), _dodge(2, "Defensively")),
        icon="checked-shield",
    ),
    Effect(
        "total_defense",
        "Total defense",
        (Rule("cannot_attack"), _dodge(4, "Total defense")),
        reason="{actor} is in total defense.",
        icon="shield-echoes",
    ),
    Effect(
        "prone",
        "Prone",
        (Rule("to_hit", -4, _IN_MELEE), Rule("ac", -4, _IN_MELEE), Rule("ac", 4, _AT_RANGE)),
        by_hand=True,
        icon="falling",
    ),
    Effect(
        "shaken",
        "Shaken",
        _fear(),
        by_hand=True,
        worsens_to="frightened",
        immune_when=("immune:fear",),
        icon="terror",
    ),
    Effect(
        "frightened",
        "Frightened",
        _fear(("!has:shaken",)),
        by_hand=True,
        immune_when=("immune:fear",),
        icon="screaming",
    ),
    Effect(
        "flat_footed",
        "Flat-footed",
        (Rule("no_dexterity"), Rule("no_opportunity")),
        by_hand=True,
        icon="surprised",
    ),
    Effect(
        "dropped",
        "Weapon on the ground",
        (Rule("no_weapon"),),
        by_hand=True,
        reason="{actor}'s weapon is on the ground.",
        recovery=Recovery("Pick up the weapon", "{actor} picks up the weapon, which leaves one attack"),
        icon="drop-weapon",
    ),
    Effect("stable", "Stable", by_hand=True, icon="bandage-roll"),
    Effect("moved", "Moved", (Rule("one_attack"),), icon="footsteps"),
    Effect("pushed", "Pushed back", icon="push"),
    Effect("parry", "Parry {signed}", stacks=True, icon="sword-clash"),
    Effect("reacted", "Attack of opportunity used", icon="saber-slash"),
    Effect("repelled", ""),  # The attack of opportunity hit, so the push that drew it is over.
)
