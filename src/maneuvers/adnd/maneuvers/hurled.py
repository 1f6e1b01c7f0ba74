"""Maneuvers with thrown weapons."""

from maneuvers.adnd.cast import ORC, WICK
from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.options import chosen_weapon, is_throwable
from maneuvers.adnd.parts import AdndScene, Arms, Guard, Hand, Hold, Span
from maneuvers.adnd.switches import DAMAGE_SPOILS_AIM, DOUBLE_BY_ROLLING
from maneuvers.core.maneuver import Example, Requirement, Situation
from maneuvers.core.settings import Number

GROUP = "Hurled"

COUNT = Number("count", "Weapons thrown", 2, low=1, high=3)
ROUNDS = Number("rounds", "Rounds aimed", 1, low=1, high=2)

_HURLED = Arms(
    "a weapon to throw",
    is_throwable,
    "missile",
)
_SLENDER = Arms(
    "daggers, knives, darts or javelins",
    lambda weapon: weapon.name in {"dagger", "knife", "dart", "javelin"},
    "missile",
)
_TUMBLING = Arms(
    "a dagger, knife, hammer, hand axe or club",
    lambda weapon: weapon.name in {"dagger", "knife", "warhammer", "hand axe", "club"},
    "missile",
)


# The house rule asks only for a rough match.
_BLADES = {"dagger", "knife"}


def _unmatched(scene: AdndScene) -> str | None:
    weapon, other = chosen_weapon(scene), scene.actor.sheet.off_hand
    if other and not weapon.off_hand and (other.name == weapon.name or {other.name, weapon.name} == _BLADES):
        return None
    return f"{scene.actor.name} needs a matched pair of throwing weapons, one in each hand."


def _too_late(scene: AdndScene) -> str | None:
    return f"{scene.actor.name} has already attacked in this fight." if scene.actor.has("engaged") else None


MANEUVERS = (
    AdndManeuver(
        id="adnd.hurled.brace",
        name="Brace",
        group=GROUP,
        summary="Throw up to three small weapons at once, every one at −2 for each thrown.",
        rule=(
            "One weapon is at −2, two are each at −4, and three are each at −6.",
            "All go at the same target, as the round's first throw.",
        ),
        rulings=("However many fly, they count as a single throw.",),
        see=("adnd.base.missiles",),
        example=Example(WICK, (ORC,), (15, 3, 8), {"count": 2}),
        options=(COUNT,),
        arms=_SLENDER,
        short_range=True,
        span=Span.FIRST,
        repeats=lambda use: use.options[COUNT],
        to_hit=lambda use: -2 * use.options[COUNT],
    ),
    AdndManeuver(
        id="adnd.hurled.double_throw",
        name="Double Throw",
        group=GROUP,
        summary="Open the fight with a weapon from each hand: −2 to hit and double dice.",
        rule=("Each weapon is at −2. Its dice are doubled, and bonuses added after.", "AC is 2 worse."),
        rulings=(
            "The pair flies at a single foe, free of two-weapon penalties.",
            "A dagger matches a knife.",
        ),
        switches=(DOUBLE_BY_ROLLING,),
        see=("adnd.base.doubling", "adnd.base.missiles"),
        example=Example(WICK, (ORC,), (14, 3, 7)),
        requires=(
            Requirement("its match in the off hand", _unmatched),
            Requirement("no attack yet made", _too_late),
        ),
        situation=Situation("room to throw", "if it opens the fight", lasts=False),
        arms=_TUMBLING,
        span=Span.FIRST,
        hands=(Hand.MAIN, Hand.OFF),
        to_hit=-2,
        doubles=True,
        guard=Guard(-2, -2),
    ),
    AdndManeuver(
        id="adnd.hurled.aimed_shot",
        name="Aimed Shot",
        group=GROUP,
        summary="One careful throw: +1 after a round of aiming, or +3 after two.",
        rule=(
            "One round of aiming gives +1 to hit, and two give +3.",
            "The throw comes in the last round aimed.",
        ),
        switches=(DAMAGE_SPOILS_AIM,),
        see=("adnd.base.aiming", "adnd.base.missiles"),
        example=Example(WICK, (ORC,), (7, 4), {"rounds": 2}),
        options=(ROUNDS,),
        arms=_HURLED,
        span=Span.ROUTINE,
        hold=Hold(ROUNDS, "aim"),
        to_hit=lambda use: 2 * use.options[ROUNDS] - 1,
    ),
)
