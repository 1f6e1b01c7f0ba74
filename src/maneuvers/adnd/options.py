"""The options that AD&D attacks share, and the weapon that they pick out of a sheet."""

from functools import lru_cache
from typing import TYPE_CHECKING, cast

from maneuvers.adnd.combatant import BY_WEAPON, MAX_BLOWS, Combatant, Weapon
from maneuvers.adnd.parts import AdndScene, Fighter, Hand
from maneuvers.adnd.weapons import WEAPONS, find_weapon
from maneuvers.core.scene import Declared
from maneuvers.core.settings import Flag, Name, Number, Pick
from maneuvers.errors import InputError
from maneuvers.text import listed, squashed

if TYPE_CHECKING:
    from maneuvers.adnd.maneuver import AdndManeuver

RANGE_PENALTIES = {"short": 0, "medium": -2, "long": -5}


def rules_of(declared: Declared[Combatant]) -> "AdndManeuver":
    return cast("AdndManeuver", declared.maneuver)


def all_rules_of(declared: Declared[Combatant] | None) -> "tuple[AdndManeuver, ...]":
    """The maneuver, and the stance joined to it."""
    return (
        cast("tuple[AdndManeuver, ...]", tuple(filter(None, (declared.maneuver, declared.stance))))
        if declared
        else ()
    )


def weapon_names(sheet: Combatant) -> list[str]:
    """One who fights "by weapon" may name any in the table."""
    own = [str(weapon) for weapon in sheet.armory]
    return list(dict.fromkeys([*own, *(WEAPONS if BY_WEAPON in sheet.armory else ())]))


@lru_cache(maxsize=512)
def named_weapon(sheet: Combatant, name: str) -> Weapon:
    profile = find_weapon(name)
    names = {squashed(name), squashed(profile.name if profile else name)}
    exact = [weapon for weapon in sheet.armory if squashed(str(weapon)) == squashed(name)]
    alike = [weapon for weapon in sheet.armory if squashed(weapon.name) in names]
    if matches := exact or alike:
        return matches[0]
    if profile and BY_WEAPON in sheet.armory:
        return Weapon(profile.name)
    if partial := [
        weapon for weapon in sheet.armory if squashed(name) and squashed(name) in squashed(weapon.name)
    ]:
        return partial[0]
    raise InputError(f"{sheet.name} has no weapon called “{name}”, only {listed(map(str, sheet.armory))}.")


def is_throwable(weapon: Weapon) -> bool:
    return weapon.profile.shots > 0 and weapon.profile.kind in {"melee", "hurled"}


@lru_cache(maxsize=2048)
def weapon_for(sheet: Combatant, declared: Declared[Combatant] | None) -> Weapon:
    """The one named, or else the first that suits the maneuver."""
    if declared is None:
        return sheet.armory[0]
    if name := declared.options[WEAPON]:
        return named_weapon(sheet, name)
    kinds, thrown = all_rules_of(declared), declared.options[THROWN]

    def suitability(weapon: Weapon) -> list[bool]:
        """The maneuver's needs come before the stance's."""
        own, *joined = (kind.arms.fits(weapon) for kind in kinds)
        return [own, not thrown or is_throwable(weapon), *joined]

    return max(sheet.armory, key=suitability)


def wielded(who: Fighter) -> Weapon:
    return weapon_for(who.sheet, who.declared)


def chosen_weapon(scene: AdndScene) -> Weapon:
    return weapon_for(scene.actor.sheet, scene.order)


def uses_weapon(declared: Declared[Combatant]) -> bool:
    """False for a Dodge, and for a blow with the shield alone."""
    rules = rules_of(declared)
    return Hand.MAIN in rules.hands and (rules.needs_target or bool(rules.arms.text))


def is_missile(declared: Declared[Combatant], weapon: Weapon) -> bool:
    return uses_weapon(declared) and (
        weapon.profile.kind != "melee"
        or rules_of(declared).arms.reach == "missile"
        or declared.options[THROWN]
    )


def second_weapon_refusal(scene: AdndScene) -> str | None:
    """Why the actor does not have a melee weapon in the off hand, besides the one chosen."""
    name, other = scene.actor.name, scene.actor.sheet.off_hand
    if other is None:
        return f"{name} has no off-hand weapon."
    if other.profile.kind != "melee" or other.profile.two_handed:
        return f"The {other} is no weapon for the off hand in melee."
    if chosen_weapon(scene) is other:
        return f"{name} needs a one-handed weapon in the main hand, besides the {other}."
    return None


def _shoots(scene: AdndScene) -> bool:
    return is_missile(scene.order, chosen_weapon(scene))


def _could_throw(scene: AdndScene) -> bool:
    profile = chosen_weapon(scene).profile
    either = uses_weapon(scene.order) and rules_of(scene.order).arms.reach == "either"
    return either and profile.kind == "melee" and profile.shots > 0


def _could_add_off_hand(scene: AdndScene) -> bool:
    free = second_weapon_refusal(scene) is None and not chosen_weapon(scene).profile.two_handed
    return free and rules_of(scene.order).leaves_off_hand and not _shoots(scene)


WEAPON = Name(
    "weapon",
    "Weapon",
    "",
    lambda scene: len(weapon_names(scene.actor.sheet)) > 1,
    choices=lambda scene: weapon_names(scene.actor.sheet),
    chosen=lambda scene: str(chosen_weapon(scene)),
)
BLOW = Number(
    "attack",
    "Attack",
    1,
    lambda scene: chosen_weapon(scene).blows > 1,
    tracked=True,
    low=1,
    high=MAX_BLOWS,
    choices=lambda scene: {
        place: f"{place}: {dice}" for place, dice in enumerate(chosen_weapon(scene).damage, 1)
    },
)
REAR = Flag("rear", "From behind", relevant=lambda scene: not rules_of(scene.order).from_behind)
RANGE = Pick(
    "range",
    "Range",
    "short",
    lambda scene: _shoots(scene) and not rules_of(scene.order).short_range,
    choices={"short": "Short", "medium": "Medium, −2", "long": "Long, −5"},
)
THROWN = Flag("thrown", "Thrown", relevant=_could_throw)
OFF_HAND = Flag("off_hand", "Off hand too", relevant=_could_add_off_hand)
