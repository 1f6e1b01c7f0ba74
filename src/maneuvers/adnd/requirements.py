"""The weapons, requirements and situations that several maneuvers share."""

from collections.abc import Callable

from maneuvers.adnd.combatant import Combatant
from maneuvers.adnd.options import second_weapon_refusal
from maneuvers.adnd.parts import Arms
from maneuvers.core.maneuver import Requirement, Situation

MELEE = Arms("a melee weapon", lambda weapon: weapon.profile.kind == "melee", "melee")
ONE_HANDED = Arms(
    "a one-handed melee weapon", lambda weapon: MELEE.fits(weapon) and not weapon.profile.two_handed, "melee"
)

CLOSING = Situation("closing the distance", "if closing", lasts=False)
BEHIND_COVER = Situation("cover to duck behind", "if behind cover")


def of_sheet(text: str, holds: Callable[[Combatant], object], otherwise: str) -> Requirement[Combatant]:
    """`otherwise` completes a sentence that starts with the actor's name."""
    return Requirement(
        text, lambda scene: None if holds(scene.actor.sheet) else f"{scene.actor.name} {otherwise}."
    )


FIGHTER = of_sheet("a fighter of any kind", lambda sheet: sheet.is_fighter, "is not a fighter")
THIEF = of_sheet("a thief of any kind", lambda sheet: sheet.is_thief, "is not a thief")
SHIELD = of_sheet("a shield", lambda sheet: sheet.shield, "has no shield")
OFF_HAND_WEAPON = Requirement("a weapon in the off hand", second_weapon_refusal)
