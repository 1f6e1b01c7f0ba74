"""The plain attack, and the maneuvers open to anyone."""

from maneuvers.adnd.cast import BRANN, ODILE, ORC, WICK
from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.parts import Guard, Place, Span, Use
from maneuvers.adnd.requirements import CLOSING, MELEE
from maneuvers.adnd.switches import COMBINE_STANCE, CRITICALS, INITIATIVE, NATURAL_ROLLS
from maneuvers.core.maneuver import Example
from maneuvers.core.settings import Number

GROUP = "General"

POINTS = Number("points", "Points of AC", 1, low=1, high=4)


def _defensive_guard(use: Use) -> Guard:
    sheet = use.who.sheet
    if sheet.shield:
        return Guard(2, 2)
    return Guard(2, 1) if sheet.off_hand else Guard(1, 1)


ATTACK = AdndManeuver(
    id="adnd.attack",
    name="Attack",
    group="Plain",
    house_rule=False,
    summary="One attack roll, with no maneuver.",
    rule=("The die needed is THAC0 less the target's AC, less every bonus to hit.",),
    switches=(NATURAL_ROLLS, CRITICALS),
    see=("adnd.base.attack", "adnd.base.two_weapons", "adnd.base.round"),
    example=Example(BRANN, (ORC,), (12, 6)),
)

MANEUVERS = (
    ATTACK,
    AdndManeuver(
        id="adnd.general.dodge",
        name="Dodge",
        group=GROUP,
        summary="Give up attacking: AC 3 better, and +3 on saves against area effects.",
        rule=("AC is 3 better.", "Saves have +3 where an area is struck, as by dragon breath or a rockfall."),
        see=("adnd.base.armor_class", "adnd.base.saves"),
        example=Example(WICK),
        span=Span.NONE,
        guard=Guard(3, 3),
        area_saves=3,
    ),
    AdndManeuver(
        id="adnd.general.fight_defensively",
        name="Fight Defensively",
        group=GROUP,
        summary="−1 to hit for an AC 1 better, or 2 with a shield.",
        rule=(
            "−1 to hit, and AC is 1 better.",
            "With a shield, AC is 2 better.",
            "With an off-hand weapon, 2 better in melee and 1 against missiles.",
        ),
        rulings=("The figures with a shield or an off-hand weapon are totals, not additions.",),
        switches=(COMBINE_STANCE,),
        see=("adnd.base.armor_class",),
        example=Example(ODILE, (ORC,), (14, 3)),
        is_stance=True,
        to_hit=-1,
        guard=_defensive_guard,
    ),
    AdndManeuver(
        id="adnd.general.parry_strike",
        name="Parry/Strike",
        group=GROUP,
        summary="Give up the initiative for an AC 1 better in melee.",
        rule=("You lose the initiative.", "AC is 1 better, in melee only."),
        rulings=("You act after those who lost initiative, and before those who go last.",),
        switches=(COMBINE_STANCE, INITIATIVE),
        see=("adnd.base.round",),
        example=Example(ODILE, (ORC,), (11, 5)),
        is_stance=True,
        guard=Guard(melee=1),
        place=Place.YIELDED,
    ),
    AdndManeuver(
        id="adnd.general.fight_aggressively",
        name="Fight Aggressively",
        group=GROUP,
        summary="Trade up to 4 points of AC for up to +2 to hit and +2 damage.",
        rule=(
            "Each point makes AC 1 worse.",
            "The first and third points each buy +1 to hit; the second and fourth each buy +1 damage.",
        ),
        rulings=("It is for melee only.",),
        switches=(COMBINE_STANCE,),
        see=("adnd.base.armor_class",),
        example=Example(BRANN, (ORC,), (6, 4), {"points": 3}),
        options=(POINTS,),
        is_stance=True,
        arms=MELEE,
        to_hit=lambda use: (use.options[POINTS] + 1) // 2,
        damage=lambda use: use.options[POINTS] // 2,
        guard=lambda use: Guard(-use.options[POINTS], -use.options[POINTS]),
    ),
    AdndManeuver(
        id="adnd.general.charge",
        name="Charge",
        group=GROUP,
        summary="Rush in: +1 to hit and +2 damage, with an AC 2 worse.",
        rule=("+1 to hit and +2 damage.", "AC is 2 worse."),
        rulings=("This takes the place of the base game's charge.",),
        see=("adnd.base.armor_class",),
        example=Example(ORC, (BRANN,), (14, 5)),
        situation=CLOSING,
        arms=MELEE,
        span=Span.FIRST,
        to_hit=1,
        damage=2,
        guard=Guard(-2, -2),
    ),
)
