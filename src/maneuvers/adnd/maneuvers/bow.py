"""Maneuvers with a bow."""

from maneuvers.adnd.cast import ILSE, ORC
from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.maneuvers.crossbow import COVER_CONTEST, COVER_RULE, ROUNDS_HELD, TURKEY_RULING, WATCHING
from maneuvers.adnd.parts import Arms, Check, Guard, Hold, Place, Span
from maneuvers.adnd.requirements import BEHIND_COVER
from maneuvers.adnd.switches import DAMAGE_SPOILS_AIM, DOUBLE_SHOT_STACKS, INITIATIVE
from maneuvers.core.maneuver import Example
from maneuvers.core.settings import Number

GROUP = "Bow"

ROUNDS = Number("rounds", "Rounds aimed", 1, low=1, high=3)

_BOW = Arms("a bow", lambda weapon: weapon.profile.kind == "bow", "missile")

MANEUVERS = (
    AdndManeuver(
        id="adnd.bow.aimed_shot",
        name="Aimed Shot",
        group=GROUP,
        summary="For each round of aiming, up to three: +1 to hit and an AC 1 worse.",
        rule=(
            "Aiming for 1, 2 or 3 rounds gives +1, +2 or +3 to hit, and makes AC 1, 2 or 3 worse.",
            "The arrow flies at the start of the next round. That round's other arrows follow with no bonus.",
        ),
        rulings=("The cost in AC lasts through the round of the shot.",),
        switches=(DAMAGE_SPOILS_AIM,),
        see=("adnd.base.aiming", "adnd.base.missiles"),
        example=Example(ILSE, (ORC,), (7, 5), {"rounds": 2}),
        options=(ROUNDS,),
        arms=_BOW,
        span=Span.FIRST,
        hold=Hold(ROUNDS, "aim", looses_next_round=True),
        to_hit=lambda use: use.options[ROUNDS],
        guard=lambda use: Guard(-use.options[ROUNDS], -use.options[ROUNDS]),
    ),
    AdndManeuver(
        id="adnd.bow.double_shot",
        name="Double Shot",
        group=GROUP,
        summary="Two arrows on the string, at one target, each at −4.",
        rule=(
            "With two arrows ready in hand, shoot both at the same target.",
            "Each is at −4, for normal damage.",
        ),
        rulings=("Each arrow has its own roll. Together they are one shot of the rate of fire.",),
        switches=(DOUBLE_SHOT_STACKS,),
        see=("adnd.base.missiles",),
        example=Example(ILSE, (ORC,), (15, 4, 9)),
        arms=_BOW,
        short_range=True,
        span=Span.FIRST,
        repeats=2,
        to_hit=lambda use: -8 if use.rulings[DOUBLE_SHOT_STACKS] else -4,
    ),
    AdndManeuver(
        id="adnd.bow.turkey_shot",
        name="Turkey Shot",
        group=GROUP,
        summary="Pop out of cover, shoot at −4, and duck back.",
        rule=("−4 to hit. You are back behind cover before anyone can shoot at you.",),
        rulings=("It is one arrow.", TURKEY_RULING),
        see=("adnd.bow.cover", "adnd.base.missiles"),
        example=Example(ILSE, (ORC,), (13, 2)),
        situation=BEHIND_COVER,
        arms=_BOW,
        span=Span.ROUTINE,
        hides=True,
        to_hit=-4,
    ),
    AdndManeuver(
        id="adnd.bow.cover",
        name="Cover",
        group=GROUP,
        summary="Watch a spot with the bow drawn, and win a DEX contest to shoot first.",
        rule=(
            *COVER_RULE,
            "A drawn bow tires the arm: −1 in the third round, −2 in the fourth, and so on.",
        ),
        rulings=("Tiring hinders the shot, not the DEX contest.",),
        see=("adnd.base.checks", "adnd.base.round"),
        example=Example(ILSE, (ORC,), (9, 4, 12, 5), {"rounds": 3}),
        situation=WATCHING,
        options=(ROUNDS_HELD,),
        arms=_BOW,
        span=Span.FIRST,
        hold=Hold(ROUNDS_HELD, "cover"),
        check=COVER_CONTEST,
        place=Place.LAST,
        to_hit=lambda use: min(0, 2 - use.options[ROUNDS_HELD]),
    ),
    AdndManeuver(
        id="adnd.bow.quick_shot",
        name="Quick Shot",
        group=GROUP,
        summary="With a DEX check, initiative 1 better and one shot at −2.",
        rule=(
            "Pass a DEX check for an initiative 1 better, and a single shot at −2.",
            "It is one of the round's usual arrows, not an extra.",
        ),
        rulings=(
            "The check is made at declaration, and the better initiative is the archer's alone.",
            "Failing costs nothing: you shoot as usual, without the −2.",
        ),
        switches=(INITIATIVE,),
        see=("adnd.base.checks", "adnd.base.round"),
        example=Example(ILSE, (ORC,), (10, 11, 6)),
        arms=_BOW,
        span=Span.FIRST,
        check=Check("has initiative 1 better, and a shot at −2", "has an ordinary round", initiative=1),
        to_hit=lambda use: 0 if use.failed else -2,
    ),
)
