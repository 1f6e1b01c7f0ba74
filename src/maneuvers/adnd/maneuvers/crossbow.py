"""Maneuvers with a crossbow or ballista."""

from dataclasses import replace

from maneuvers.adnd.cast import BRANN, ORC, WICK
from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.parts import Arms, Check, Guard, Hold, Place, Span
from maneuvers.adnd.requirements import BEHIND_COVER
from maneuvers.adnd.switches import DAMAGE_SPOILS_AIM
from maneuvers.core.maneuver import Example, Situation
from maneuvers.core.settings import Number

GROUP = "Crossbow"

ROUNDS = Number("rounds", "Rounds aimed", 1, low=1, high=4)
ROUNDS_HELD = Number("rounds", "Rounds held", 1, low=1, high=99, tracked=True)

COVER_CONTEST = Check("shoots before the target acts", "shoots last", contested=True)
COVER_RULE = (
    "A foe who appears there contests DEX with you. Pass by the larger margin and you shoot first.",
    "On a tie or a loss you shoot last. If the spot stays empty you act last, and need not shoot.",
)
TURKEY_RULING = "To shoot back, a foe must be watching your hiding place with Cover."
WATCHING = Situation("a spot to watch", "if it will show itself")

_ANY_SIZE = Arms("a loaded crossbow or ballista", lambda weapon: weapon.profile.kind == "crossbow", "missile")
_PORTABLE = Arms(
    "a loaded crossbow", lambda weapon: _ANY_SIZE.fits(weapon) and weapon.name != "ballista", "missile"
)

_FROM_THE_HIP = {"hand crossbow": 0, "light crossbow": -2}

MANEUVERS = (
    AdndManeuver(
        id="adnd.crossbow.aimed_shot",
        name="Aimed Shot",
        group=GROUP,
        summary="+1 to hit for each round of aiming, up to +4, while your AC slips.",
        rule=(
            "Aiming for 1, 2, 3 or 4 rounds gives +1, +2, +3 or +4 to hit.",
            "AC is 1 worse from the second round, and 2 worse in the fourth.",
            "The bolt flies at the start of the next round.",
        ),
        rulings=("The cost in AC lasts through the round of the shot.",),
        switches=(DAMAGE_SPOILS_AIM,),
        see=("adnd.base.aiming", "adnd.base.missiles"),
        example=Example(BRANN, (ORC,), (5, 3), {"rounds": 3}),
        options=(ROUNDS,),
        arms=_ANY_SIZE,
        span=Span.FIRST,
        hold=Hold(ROUNDS, "aim", looses_next_round=True),
        to_hit=lambda use: use.options[ROUNDS],
        guard=lambda use: Guard(-(use.options[ROUNDS] // 2), -(use.options[ROUNDS] // 2)),
    ),
    AdndManeuver(
        id="adnd.crossbow.one_handed_shot",
        name="One-Handed Shot",
        group=GROUP,
        summary="Shoot from the hip when pressed: −2 with a light crossbow, −4 with a heavy one.",
        rule=(
            "A hand crossbow has no penalty, a light one −2 and a heavy one −4.",
            "You cannot reload while pressed.",
        ),
        see=("adnd.base.missiles",),
        example=Example(WICK, (ORC,), (13, 2)),
        situation=Situation("being pressed in melee", "if pressed", lasts=False),
        arms=_PORTABLE,
        span=Span.FIRST,
        pressed=True,
        to_hit=lambda use: _FROM_THE_HIP.get(use.weapon.name, -4),
    ),
    AdndManeuver(
        id="adnd.crossbow.turkey_shot",
        name="Turkey Shot",
        group=GROUP,
        summary="Pop out of cover, shoot at −2, and duck back.",
        rule=("−2 to hit. You are back behind cover before anyone can shoot at you.",),
        rulings=(TURKEY_RULING, "A ballista cannot do it."),
        see=("adnd.crossbow.cover", "adnd.base.missiles"),
        example=Example(ORC, (WICK,), (17, 3)),
        situation=BEHIND_COVER,
        arms=_PORTABLE,
        span=Span.ROUTINE,
        hides=True,
        to_hit=-2,
    ),
    AdndManeuver(
        id="adnd.crossbow.cover",
        name="Cover",
        group=GROUP,
        summary="Watch a spot, and win a DEX contest to shoot whoever shows there first.",
        rule=(*COVER_RULE,),
        see=("adnd.base.checks", "adnd.base.round"),
        example=Example(WICK, (ORC,), (8, 6, 11, 4)),
        situation=WATCHING,
        # Accepted like the bow's, but holding a crossbow costs nothing, so the form leaves it out.
        options=(replace(ROUNDS_HELD, relevant=lambda _: False),),
        arms=_ANY_SIZE,
        span=Span.FIRST,
        hold=Hold(ROUNDS_HELD, "cover"),
        check=COVER_CONTEST,
        place=Place.LAST,
    ),
)
