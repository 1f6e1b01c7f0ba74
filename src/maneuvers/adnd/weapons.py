"""The weapon table."""

from dataclasses import dataclass
from typing import Literal

from maneuvers.dice.expression import Dice
from maneuvers.text import squashed

Kind = Literal["melee", "hurled", "bow", "crossbow", "sling"]


@dataclass(frozen=True)
class WeaponProfile:
    name: str
    kind: Kind
    size: str
    speed: int
    damage: Dice | None
    large_damage: Dice | None
    shots: int = 0
    """The rate of fire in a round; 0 for a weapon that is never thrown or shot."""
    yards: tuple[int, ...] = ()
    reload_rounds: int = 0
    hooked: bool = False
    two_handed: bool = False


def _dice(text: str) -> tuple[Dice, Dice]:
    """Against small or man-sized targets, and against large ones."""
    usual, large = text.split()
    return Dice.parse(usual), Dice.parse(large)


def _melee(name: str, size: str, speed: int, dice: str, *, hooked: bool = False) -> WeaponProfile:
    return WeaponProfile(name, "melee", size, speed, *_dice(dice), hooked=hooked, two_handed=size == "L")


def _throwable(
    name: str, size: str, speed: int, dice: str, *, shots: int = 1, step: int = 10
) -> WeaponProfile:
    yards = (step, 2 * step, 3 * step)
    return WeaponProfile(name, "melee", size, speed, *_dice(dice), shots, yards, two_handed=size == "L")


WEAPONS = {
    weapon.name: weapon
    for weapon in (
        _melee("short sword", "S", 3, "1d6 1d8"),
        _melee("long sword", "M", 5, "1d8 1d12"),
        _melee("broad sword", "M", 5, "2d4 1d6+1"),
        _melee("scimitar", "M", 5, "1d8 1d8"),
        _melee("bastard sword", "M", 6, "1d8 1d12"),
        WeaponProfile("two-handed bastard sword", "melee", "M", 8, *_dice("2d4 2d8"), two_handed=True),
        _melee("two-handed sword", "L", 10, "1d10 3d6"),
        _melee("battle axe", "M", 7, "1d8 1d8"),
        _melee("footman's mace", "M", 7, "1d6+1 1d6"),
        _melee("horseman's mace", "M", 6, "1d6 1d4"),
        _melee("footman's flail", "M", 7, "1d6+1 2d4"),
        _melee("horseman's flail", "M", 6, "1d4+1 1d4+1"),
        _melee("footman's pick", "M", 7, "1d6+1 2d4"),
        _melee("morning star", "M", 7, "2d4 1d6+1"),
        _melee("sickle", "S", 4, "1d4+1 1d4"),
        _melee("quarterstaff", "L", 4, "1d6 1d6"),
        _melee("trident", "L", 7, "1d6+1 3d4"),
        _melee("light lance", "L", 6, "1d6 1d8"),
        _melee("heavy lance", "L", 8, "1d8+1 3d6"),
        _melee("awl pike", "L", 13, "1d6 1d12"),
        _melee("bardiche", "L", 9, "2d4 2d6"),
        _melee("fauchard", "L", 8, "1d6 1d8"),
        _melee("glaive", "L", 8, "1d6 1d10"),
        _melee("military fork", "L", 7, "1d8 2d4"),
        _melee("partisan", "L", 9, "1d6 1d6+1"),
        _melee("ranseur", "L", 8, "2d4 2d4"),
        _melee("spetum", "L", 8, "1d6+1 2d6"),
        _melee("voulge", "L", 10, "2d4 2d4"),
        _melee("halberd", "L", 9, "1d10 2d6", hooked=True),
        _melee("bec de corbin", "L", 9, "1d8 1d6", hooked=True),
        _melee("bill-guisarme", "L", 10, "2d4 1d10", hooked=True),
        _melee("hook fauchard", "L", 9, "1d4 1d4", hooked=True),
        _melee("glaive-guisarme", "L", 9, "2d4 2d6", hooked=True),
        _melee("guisarme", "L", 8, "2d4 1d8", hooked=True),
        _melee("lucern hammer", "L", 9, "2d4 1d6", hooked=True),
        _throwable("dagger", "S", 2, "1d4 1d3", shots=2),
        _throwable("knife", "S", 2, "1d3 1d2", shots=2),
        _throwable("hand axe", "M", 4, "1d6 1d4"),
        _throwable("warhammer", "M", 4, "1d4+1 1d4"),
        _throwable("club", "M", 4, "1d6 1d3"),
        _throwable("javelin", "M", 4, "1d6 1d6", step=20),
        _throwable("spear", "M", 6, "1d6 1d8"),
        _throwable("harpoon", "L", 7, "2d4 2d6"),
        WeaponProfile("dart", "hurled", "S", 2, *_dice("1d3 1d2"), 3, (10, 20, 40)),
        WeaponProfile("short bow", "bow", "M", 7, *_dice("1d6 1d6"), 2, (50, 100, 150)),
        WeaponProfile("composite short bow", "bow", "M", 6, *_dice("1d6 1d6"), 2, (50, 100, 180)),
        WeaponProfile("long bow", "bow", "L", 8, *_dice("1d6 1d6"), 2, (70, 140, 210)),
        WeaponProfile("sheaf long bow", "bow", "L", 8, *_dice("1d8 1d8"), 2, (50, 100, 170)),
        WeaponProfile("composite long bow", "bow", "L", 7, *_dice("1d6 1d6"), 2, (60, 120, 210)),
        WeaponProfile("sheaf composite long bow", "bow", "L", 7, *_dice("1d8 1d8"), 2, (40, 80, 170)),
        WeaponProfile("hand crossbow", "crossbow", "S", 5, *_dice("1d3 1d2"), 1, (20, 40, 60)),
        WeaponProfile("light crossbow", "crossbow", "M", 7, *_dice("1d4 1d4"), 1, (60, 120, 180)),
        WeaponProfile("heavy crossbow", "crossbow", "M", 10, *_dice("1d4+1 1d6+1"), 1, (80, 160, 240), 1),
        WeaponProfile("ballista", "crossbow", "L", 10, *_dice("2d6 3d6"), 1, (100, 200, 320), 3),
        WeaponProfile("sling", "sling", "S", 6, *_dice("1d4+1 1d6+1"), 1, (50, 100, 200)),
        WeaponProfile("stone sling", "sling", "S", 6, *_dice("1d4 1d4"), 1, (40, 80, 160)),
    )
}

UNLISTED = WeaponProfile("", "melee", "M", 5, None, None)
"""What a weapon that is not in the table is taken to be."""

_USUAL_KINDS = {
    "sword": "long sword",
    "axe": "battle axe",
    "hammer": "warhammer",
    "staff": "quarterstaff",
    "mace": "footman's mace",
    "flail": "footman's flail",
    "pick": "footman's pick",
    "bow": "short bow",
    "composite bow": "composite short bow",
    "crossbow": "light crossbow",
    "lance": "light lance",
    "pike": "awl pike",
    "throwing axe": "hand axe",
    "great sword": "two-handed sword",
    "lucerne hammer": "lucern hammer",
}
_BY_SPELLING = {
    **{squashed(name): weapon for name, weapon in WEAPONS.items()},
    **{squashed(bare): WEAPONS[name] for bare, name in _USUAL_KINDS.items()},
}


def find_weapon(name: str) -> WeaponProfile | None:
    """The table's row for a name in any case or spacing. A bare "mace" takes its usual kind."""
    return _BY_SPELLING.get(squashed(name))
