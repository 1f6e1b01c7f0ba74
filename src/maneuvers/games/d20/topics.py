"""Reference cards for the d20 conditions and base rules that the maneuvers lean on."""

from maneuvers.games.d20.sheet import IMMUNITIES, SWARM_IMMUNITIES
from maneuvers.rules.maneuver import Topic
from maneuvers.text import listed

TOPICS = (
    Topic(
        "d20.condition.shaken",
        "Shaken",
        "{shaken.to_hit} on attack rolls, and {shaken.save} on saves and checks.",
        (
            "Parries and pushes are attack rolls, so they suffer too.",
            "Shaken a second time, you are frightened.",
        ),
        icon="terror",
    ),
    Topic(
        "d20.condition.frightened",
        "Frightened",
        "Shaken, and running away if there is a way out.",
        icon="screaming",
    ),
    Topic("d20.condition.dazed", "Dazed", "No actions, but AC stays as it is.", icon="knockout"),
    Topic(
        "d20.condition.stunned",
        "Stunned",
        "No actions, and easy to hit.",
        ("AC is {stunned.ac}, with no DEX or dodge bonus.", "Whatever was in hand falls to the ground."),
        icon="knocked-out-stars",
    ),
    Topic(
        "d20.condition.prone",
        "Prone",
        "On the ground: bad in melee, good against arrows.",
        (
            "{prone.to_hit} on your own melee attacks.",
            "AC is {prone.ac} in melee and {prone.ac2} against ranged attacks.",
        ),
        icon="falling",
    ),
    Topic(
        "d20.base.attack",
        "Attacks and criticals",
        "d20 plus the bonus against AC; a natural 1 misses and a natural 20 hits.",
        (
            "A hit in the weapon's threat range is rolled again. A second hit makes it critical.",
            "A critical deals the dice and bonuses as often as its multiplier, but extra dice only once.",
            "Penalties cannot take damage below 1, but damage reduction can.",
            "Flanking gives {flanking.position} in melee.",
        ),
        icon="broadsword",
    ),
    Topic(
        "d20.base.stances",
        "Charging and defending",
        "Three ways to trade attack for AC, each lasting until your next turn.",
        (
            "Charge: {charging.to_hit} to hit, AC {charging.ac}.",
            "Fighting defensively: {defensively.to_hit} to hit, AC {defensively.ac} (a dodge bonus).",
            "Total defense: no attacks, AC {total_defense.ac} (a dodge bonus).",
        ),
        icon="charging-bull",
    ),
    Topic(
        "d20.base.opportunity",
        "Attacks of opportunity",
        "One a round, at your full bonus, ahead of whatever provoked it.",
        (
            "You make none while unarmed or flat-footed.",
            "Combat Reflexes allows them when flat-footed, and one more for each point of DEX bonus.",
            "You are armed if you have claws or teeth, are a monk, or know Improved Unarmed Strike.",
        ),
        icon="saber-slash",
    ),
    Topic(
        "d20.base.initiative",
        "Initiative and durations",
        "d20 plus your modifier, once a fight, highest first.",
        (
            "A tie goes to the higher modifier, and then to a roll-off.",
            "Before you first act you are flat-footed: AC loses DEX and dodge bonuses, but not penalties.",
            "Rounds are timed from the count that started the effect, whoever is still standing.",
        ),
        icon="hourglass",
    ),
    Topic(
        "d20.base.dying",
        "Disabled, dying and dead",
        "0 hit points is disabled, −1 to −9 dying, and −10 dead.",
        (
            "The disabled can take one action a turn. An attack or a spell then costs 1 hit point.",
            "The dying are helpless, and are prone when they come round.",
            "50 damage at once kills, unless a DC 15 Fortitude save is made. Only the board asks for it.",
            "The dying lose 1 hit point a round, with a 10% chance each round to become stable instead.",
            "For undead and constructs, 0 is the end.",
        ),
        icon="death-skull",
    ),
    Topic(
        "d20.base.reduction",
        "Damage reduction",
        "DR 5/magic takes 5 off every blow that is not magic, down to 0.",
        ("Energy damage, such as “2d6 acid” or “plus 1d6 fire”, is not reduced.",),
        ("The app goes by the weapon's name: a “+1 silver mace” is magic, silver and bludgeoning.",),
        icon="chest-armor",
    ),
    Topic(
        "d20.base.immunities",
        "Immunities",
        "Some creature types ignore criticals, stuns, fear or flanking.",
        tuple(
            f"{kind.capitalize()}: {listed(sorted(immune, key=str.lower))}."
            for kind, immune in (*IMMUNITIES.items(), ("any swarm", SWARM_IMMUNITIES))
        ),
        icon="magic-shield",
    ),
    Topic(
        "d20.base.feats",
        "Feats and sneak attack",
        "What a sheet can name, and have counted.",
        (
            "Power Attack trades up to BAB for melee damage: double in two hands, and none if light.",
            "Combat Expertise trades up to 5 of it for AC. Both last until your next turn.",
            "Sneak attack adds its dice, never multiplied, when flanking or if the target has no DEX to AC.",
            "It fails on the concealed and the immune to criticals. Beyond 30 feet, tap Skip sneak attack.",
            "With evasion, a Reflex save for half takes no damage. The improved kind also halves a failure.",
        ),
        icon="swords-power",
    ),
    Topic(
        "d20.base.untracked",
        "Not tracked",
        "What the table still has to keep in mind.",
        (
            "Position, movement, reach, cover, and what provokes an attack of opportunity.",
            "Concealment: roll it yourself after a hit, and tap Missed anyway.",
            "Spell slots, concentration, spell resistance, energy resistance and incorporeality.",
            "Nonlethal damage, ability damage, grapple checks, trips and the coup de grace.",
            "The types of the bonuses already in a sheet's totals, and armor's limit on a rising DEX.",
            "What regeneration cannot heal. Mark the creature Out once it is burnt.",
        ),
        icon="scroll-unfurled",
    ),
)
