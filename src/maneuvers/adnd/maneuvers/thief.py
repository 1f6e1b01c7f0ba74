"""Maneuvers for thieves and their sub-classes."""

from maneuvers.adnd.cast import ORC, WICK
from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.parts import Arms, Check, Guard
from maneuvers.adnd.requirements import MELEE, THIEF
from maneuvers.adnd.switches import DODGE_CHECK_GATES_AC, DOUBLE_BY_ROLLING
from maneuvers.core.maneuver import Example, Situation

GROUP = "Thief"

_LIGHT_IN_HAND = Arms(
    "a one-handed melee or throwing weapon",
    lambda weapon: weapon.profile.kind in {"melee", "hurled"} and not weapon.profile.two_handed,
    "either",
)

MANEUVERS = (
    AdndManeuver(
        id="adnd.thief.dodge_and_strike",
        name="Dodge and Strike",
        group=GROUP,
        summary="AC 3 better, and with a DEX check an attack at −1 as well.",
        rule=("AC is 3 better.", "Pass a DEX check to attack, at −1."),
        rulings=("Fail, and you still dodge, but do not strike.",),
        switches=(DODGE_CHECK_GATES_AC,),
        see=("adnd.base.checks",),
        example=Example(WICK, (ORC,), (9, 15, 4)),
        requires=(THIEF,),
        arms=_LIGHT_IN_HAND,
        check=Check("may strike while dodging", "loses the attack", gates_attack=True),
        to_hit=-1,
        guard=lambda use: Guard() if use.failed and use.rulings[DODGE_CHECK_GATES_AC] else Guard(3, 3),
    ),
    AdndManeuver(
        id="adnd.thief.back_strike",
        name="Back Strike",
        group=GROUP,
        summary="From behind in a melee: a further +1 to hit, and double dice.",
        rule=(
            "+1 to hit, on top of the usual benefits of attacking from behind.",
            "The weapon's dice are doubled; bonuses are not. This is not a backstab.",
        ),
        switches=(DOUBLE_BY_ROLLING,),
        see=("adnd.base.attack", "adnd.base.doubling"),
        example=Example(WICK, (ORC,), (10, 4)),
        requires=(THIEF,),
        situation=Situation("the target's back", "if at its back"),
        arms=MELEE,
        from_behind=True,
        to_hit=1,
        doubles=True,
    ),
)
