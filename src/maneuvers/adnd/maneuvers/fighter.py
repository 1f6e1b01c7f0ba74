"""Maneuvers for fighters and their sub-classes."""

from maneuvers.adnd.cast import BRANN, ORC
from maneuvers.adnd.followups import LOOSE_GRIP, Disarm
from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.options import wielded
from maneuvers.adnd.parts import AdndScene, Fighter, Guard, Place, Use
from maneuvers.adnd.requirements import FIGHTER, MELEE
from maneuvers.adnd.switches import COMBINE_STANCE, CONTROL_DEALS_DAMAGE, DOUBLE_BY_ROLLING, INITIATIVE
from maneuvers.core.maneuver import Example, Requirement
from maneuvers.core.settings import Flag, Number

GROUP = "Fighter"

PENALTY = Number("penalty", "Penalty taken", 0, low=0, high=40)
FAILED_ONCE = Flag(
    "failed_once",
    "Has failed once this round",
    relevant=lambda scene: wielded(scene.target).profile.two_handed,
    tracked=True,
)
WON_INITIATIVE = Flag("won_initiative", "Won initiative", tracked=True)


def _nothing_to_lose(scene: AdndScene) -> str | None:
    for target in scene.targets:
        if target.has("disarmed"):
            return f"{target.name} is already disarmed."
        if wielded(target).natural:
            return f"{target.name} fights with natural weapons, which cannot be knocked away."
    return None


def _disarm(use: Use, target: Fighter) -> Disarm:
    failed_once = use.options[FAILED_ONCE] or target.has(LOOSE_GRIP.name)
    return Disarm(use.options[PENALTY], wielded(target).profile.two_handed, failed_once)


MANEUVERS = (
    AdndManeuver(
        id="adnd.fighter.disarm",
        name="Disarm",
        group=GROUP,
        summary="On a hit, a DEX check or the weapon goes. Take a penalty to make the check harder.",
        rule=(
            "Choose a penalty to hit, from 0 up. A hit forces a DEX check with the same penalty.",
            "A failure knocks the weapon away.",
            "One held in both hands falls only at the second failed check of a round.",
        ),
        rulings=(
            "It deals no damage.",
            "Allies' attempts on a two-handed weapon count together.",
            "Natural weapons are safe from it.",
            "A weapon that the sheet does not name is taken as one-handed.",
        ),
        switches=(CONTROL_DEALS_DAMAGE,),
        see=("adnd.condition.disarmed", "adnd.base.checks"),
        example=Example(BRANN, (ORC,), (11, 9), {"penalty": 2}),
        requires=(FIGHTER, Requirement("an armed target", _nothing_to_lose)),
        options=(PENALTY, FAILED_ONCE),
        arms=MELEE,
        to_hit=lambda use: -use.options[PENALTY],
        controls=True,
        followup=_disarm,
    ),
    AdndManeuver(
        id="adnd.fighter.feint",
        name="Feint",
        group=GROUP,
        summary="+1 to hit in melee if you win the initiative.",
        rule=("+1 to hit in a round in which you win the initiative.",),
        rulings=("A tie is not a win.",),
        switches=(COMBINE_STANCE, INITIATIVE),
        see=("adnd.base.round",),
        example=Example(BRANN, (ORC,), (6, 7), {"won_initiative": True}),
        requires=(FIGHTER,),
        options=(WON_INITIATIVE,),
        is_stance=True,
        wants_initiative=WON_INITIATIVE,
        arms=MELEE,
        to_hit=lambda use: int(use.options[WON_INITIATIVE]),
    ),
    AdndManeuver(
        id="adnd.fighter.surgical_strike",
        name="Surgical Strike",
        group=GROUP,
        summary="Wait for the opening: go last with an AC 2 worse, and score a critical on 18 to 20.",
        rule=("You go last, and AC is 2 worse.", "A natural 18, 19 or 20 is a critical."),
        rulings=(
            "It is for melee only.",
            "An 18 that misses is still a miss. The critical is worth double dice.",
        ),
        switches=(DOUBLE_BY_ROLLING,),
        see=("adnd.base.doubling", "adnd.base.round"),
        example=Example(BRANN, (ORC,), (18, 5)),
        requires=(FIGHTER,),
        arms=MELEE,
        critical_from=18,
        guard=Guard(-2, -2),
        place=Place.LAST,
    ),
)
