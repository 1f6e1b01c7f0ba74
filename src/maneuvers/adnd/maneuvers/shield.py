"""Maneuvers made with a shield."""

from maneuvers.adnd.cast import ODILE, ORC
from maneuvers.adnd.followups import Trip
from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.options import chosen_weapon
from maneuvers.adnd.parts import AdndScene, Check, Guard, Hand, Place, Span
from maneuvers.adnd.requirements import CLOSING, MELEE, SHIELD
from maneuvers.adnd.switches import TWO_WEAPON_PENALTIES
from maneuvers.core.maneuver import Example, Requirement

GROUP = "Shield"

_SIZES_HIDDEN = {"buckler": "S", "small": "S", "medium": "SM", "body": "SML"}


def _too_small(scene: AdndScene) -> str | None:
    shield, weapon = scene.actor.sheet.shield, chosen_weapon(scene)
    if shield is None or weapon.profile.size in _SIZES_HIDDEN[shield.kind]:
        return None
    return f"A {shield} is too small to hide the {weapon}."


MANEUVERS = (
    AdndManeuver(
        id="adnd.shield.charge",
        name="Charge",
        group=GROUP,
        summary="Run the foe down behind your shield: 1d3, and a DEX check or a fall.",
        rule=(
            "A hit deals 1d3, plus STR and the shield's magic.",
            "It forces a DEX check, at −1 for each point over the number needed. Failing means a fall.",
        ),
        rulings=(
            "The shield's magic does not help it hit, and it borrows nothing from the general Charge.",
            "The damage comes with any hit, whether or not the target falls.",
        ),
        see=("adnd.condition.prone", "adnd.base.checks"),
        example=Example(ODILE, (ORC,), (16, 2, 8)),
        requires=(SHIELD,),
        situation=CLOSING,
        span=Span.FIRST,
        hands=(Hand.SHIELD,),
        magic_helps_hit=False,
        followup=lambda _use, _target: Trip("is bowled over", uses_margin=True),
    ),
    AdndManeuver(
        id="adnd.shield.bash",
        name="Bash",
        group=GROUP,
        summary="An extra attack with the shield for 1d3, at the price of its protection.",
        rule=(
            "The shield makes an off-hand attack for 1d3. STR and its magic add to hit and to damage.",
            "For the round it does nothing for AC, its magic included.",
        ),
        rulings=("The weapon strikes first, and both hands take the two-weapon penalties.",),
        switches=(TWO_WEAPON_PENALTIES,),
        see=("adnd.base.two_weapons",),
        example=Example(ODILE, (ORC,), (9, 17, 2)),
        requires=(SHIELD,),
        arms=MELEE,
        hands=(Hand.MAIN, Hand.SHIELD),
        guard=Guard(no_shield=True),
    ),
    AdndManeuver(
        id="adnd.shield.cover",
        name="Cover",
        group=GROUP,
        summary="Hide your weapon behind the shield: +1 to hit for every 3 that a DEX check passes by.",
        rule=(
            "Check DEX. Each full 3 points of margin gives +1 to hit.",
            "A failure gives −1 to hit, and you go last.",
        ),
        rulings=(
            "The check is made at declaration.",
            "Size S weapons fit behind any shield, size M needs a medium one, and size L a body shield.",
        ),
        see=("adnd.base.checks", "adnd.base.round"),
        example=Example(ODILE, (ORC,), (6, 10, 4)),
        requires=(SHIELD, Requirement("a shield large enough to hide the weapon", _too_small)),
        arms=MELEE,
        ties_off_hand=True,
        check=Check(
            "gains +1 to hit for each full 3 of margin", "takes −1 to hit and goes last", graded=True
        ),
        to_hit=lambda use: -1 if use.failed else use.check,
        place=lambda use: Place.LAST if use.failed else Place.INITIATIVE,
    ),
)
