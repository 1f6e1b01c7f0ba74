"""The base game's tables. Each row holds from its key up to the next row's."""

from collections.abc import Mapping
from typing import TypeVar

from maneuvers.dice.expression import Dice

V = TypeVar("V")

CLASS_GROUPS = {
    **dict.fromkeys(("fighter", "paladin", "ranger", "barbarian", "cavalier"), "warrior"),
    **dict.fromkeys(("cleric", "druid", "priest"), "priest"),
    **dict.fromkeys(("thief", "assassin", "acrobat", "bard"), "rogue"),
    **dict.fromkeys(("mage", "illusionist", "wizard"), "wizard"),
}
THIEVES = frozenset({"thief", "assassin", "acrobat"})

ARMOR = {
    "no armor": 10,
    "leather": 8,
    "studded leather": 7,
    "scale mail": 6,
    "chain mail": 5,
    "banded mail": 4,
    "plate mail": 3,
    "field plate": 2,
    "full plate": 1,
}

_THAC0_STEPS = {"warrior": (1, 1), "priest": (2, 3), "rogue": (1, 2), "wizard": (1, 3)}

# Score: (to hit, damage).
_STRENGTH = {
    1: (-5, -4),
    2: (-3, -2),
    3: (-3, -1),
    4: (-2, -1),
    6: (-1, 0),
    8: (0, 0),
    16: (0, 1),
    17: (1, 1),
    18: (1, 2),
    19: (3, 7),
    20: (3, 8),
    21: (4, 9),
    22: (4, 10),
    23: (5, 11),
    24: (6, 12),
    25: (7, 14),
}
_EXCEPTIONAL_STRENGTH = {1: (1, 3), 51: (2, 3), 76: (2, 4), 91: (2, 5), 100: (3, 6)}

_REACTION = {1: -6, 2: -4, 3: -3, 4: -2, 5: -1, 6: 0, 16: 1, 17: 2, 19: 3, 21: 4, 24: 5}
_DEFENSE = {1: 5, 3: 4, 4: 3, 5: 2, 6: 1, 7: 0, 15: -1, 16: -2, 17: -3, 18: -4, 21: -5, 24: -6}

_BREATH_SAVES = {
    "warrior": {0: 17, 3: 16, 5: 13, 7: 12, 9: 9, 11: 8, 13: 5, 15: 4},
    "priest": {0: 16, 4: 15, 7: 13, 10: 12, 13: 11, 16: 10, 19: 8},
    "rogue": {0: 16, 5: 15, 9: 14, 13: 13, 17: 12, 21: 11},
    "wizard": {0: 15, 6: 13, 11: 11, 16: 9, 21: 7},
}


def _row(table: Mapping[int, V], score: int) -> V:
    return table[max(key for key in table if key <= score)]


def class_thac0(group: str, level: int) -> int:
    points, every = _THAC0_STEPS[group]
    return 20 - points * ((level - 1) // every)


def effective_hit_dice(hit_dice: Dice) -> int:
    """Under one die, or 1−1, counts as none; a bonus of 3 or more counts as another die."""
    if hit_dice.highest < 8:
        return 0
    return hit_dice.count + (hit_dice.bonus >= 3)


def monster_thac0(hit_dice: Dice) -> int:
    dice = effective_hit_dice(hit_dice)
    return max(5, 19 - 2 * ((dice - 1) // 2)) if dice else 20


def strength_bonuses(score: int, percentile: int) -> tuple[int, int]:
    """To hit, and damage."""
    return _row(_EXCEPTIONAL_STRENGTH, percentile) if percentile else _row(_STRENGTH, score)


def reaction(dexterity: int) -> int:
    """Also the adjustment to hit with a missile."""
    return _row(_REACTION, dexterity)


def defense(dexterity: int) -> int:
    """Added to AC, so a good score is negative."""
    return _row(_DEFENSE, dexterity)


def breath_save(group: str, level: int) -> int:
    return _row(_BREATH_SAVES[group], level)
