"""Maneuvers for pole arms and other two-handed weapons."""

from maneuvers.adnd.cast import BRANN, ORC
from maneuvers.adnd.followups import Pin, Shove, Trip
from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.parts import Arms, Followup, Guard, Span
from maneuvers.adnd.switches import CONTROL_DEALS_DAMAGE, DOUBLE_BY_ROLLING
from maneuvers.core.maneuver import Example, Situation
from maneuvers.core.settings import Pick

GROUP = "Pole arm"

_TWO_HANDED = Arms("a two-handed melee weapon", lambda weapon: weapon.profile.two_handed, "melee")
_HOOKED = Arms("a two-handed weapon with a hook", lambda weapon: weapon.profile.hooked, "melee")

MODE = Pick("mode", "Kind", "shove", choices={"shove": "Shove", "knock_down": "Knock down", "pin": "Pin"})
_CHECKS: dict[str, Followup] = {"shove": Shove(), "knock_down": Trip("is knocked down"), "pin": Pin()}

MANEUVERS = (
    AdndManeuver(
        id="adnd.polearm.check",
        name="Check",
        group=GROUP,
        summary="Use the haft to shove, floor or pin a foe.",
        rule=(
            "Shove: −2 to hit. The target checks DEX or goes back 1d6 feet.",
            "Knock down: −3 to hit. The target checks DEX or falls at your feet.",
            "Pin: −3 to hit, against a hard surface. Win a STR contest, rolled anew every round.",
        ),
        rulings=(
            "It deals no damage.",
            "In later rounds the pin holds until its victim wins the contest.",
        ),
        switches=(CONTROL_DEALS_DAMAGE,),
        see=("adnd.condition.prone", "adnd.condition.pinned", "adnd.condition.shoved", "adnd.base.checks"),
        example=Example(BRANN, (ORC,), (12, 8, 6), {"mode": "pin"}),
        situation=Situation(
            "a hard surface, to pin", "if by a wall", when=lambda options: options[MODE] == "pin"
        ),
        options=(MODE,),
        arms=_TWO_HANDED,
        to_hit=lambda use: -2 if use.options[MODE] == "shove" else -3,
        controls=True,
        followup=lambda use, _target: _CHECKS[use.options[MODE]],
    ),
    AdndManeuver(
        id="adnd.polearm.hook",
        name="Hook",
        group=GROUP,
        summary="Catch a leg at −2: on a hit, a DEX check or a fall.",
        rule=("−2 to hit. Whoever is hit must pass a DEX check or be pulled to the ground.",),
        rulings=("It deals no damage.",),
        switches=(CONTROL_DEALS_DAMAGE,),
        see=("adnd.condition.prone", "adnd.base.checks"),
        example=Example(BRANN, (ORC,), (12, 11)),
        arms=_HOOKED,
        to_hit=-2,
        controls=True,
        followup=lambda _use, _target: Trip("is pulled to the ground"),
    ),
    AdndManeuver(
        id="adnd.polearm.smashing_blow",
        name="Smashing Blow",
        group=GROUP,
        summary="All out: +2 to hit and double dice, with no DEX to AC and 3 worse besides.",
        rule=(
            "+2 to hit. The weapon's dice are doubled, and bonuses added after.",
            "AC loses its DEX bonus, and is a further 3 worse.",
        ),
        rulings=("A DEX penalty stays.",),
        switches=(DOUBLE_BY_ROLLING,),
        see=("adnd.base.doubling", "adnd.base.armor_class"),
        example=Example(BRANN, (ORC,), (8, 7)),
        arms=_TWO_HANDED,
        span=Span.FIRST,
        to_hit=2,
        doubles=True,
        guard=Guard(-3, -3, no_dexterity=True),
    ),
    AdndManeuver(
        id="adnd.polearm.sweep",
        name="Sweep",
        group=GROUP,
        summary="Swing at everyone in reach: −2, −4, −6 and so on to hit, and −2 damage.",
        rule=(
            "One roll for each target: −2 for the first, and a further −2 for each after it.",
            "Every hit deals 2 less. A miss does not stop the swing.",
        ),
        rulings=("You choose the order. Nobody is moved.",),
        see=("adnd.base.attack",),
        example=Example(
            BRANN, tuple(ORC.replace("Orc", f"Orc {place}") for place in (1, 2, 3)), (10, 7, 9, 16, 1)
        ),
        many_targets=True,
        arms=_TWO_HANDED,
        span=Span.ROUTINE,
        to_hit=lambda use: -2 * (use.position + 1),
        damage=-2,
    ),
)
