"""What can still be said when a sheet lacks a number."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import takewhile
from typing import Any

from maneuvers.chances.course import Course
from maneuvers.chances.odds import chance_to_hit
from maneuvers.core.scene import Scene
from maneuvers.core.sheet import MAX_NUMBER
from maneuvers.core.steps import forecasts
from maneuvers.errors import TooLargeError, UnknownNumberError

POINTS = 11
_BARE_AC = 10
_ALL_BUT_A_1 = Fraction(19, 20)
_MOST_ATTACKS = 6
"""Past this, following a whole routine at every AC would be slow."""


@dataclass(frozen=True)
class Point:
    ac: int
    hit: Fraction
    mean: Fraction | None
    """None if the routine could not be followed, and `hit` is for its first attack alone."""


def first_attack_chance(scene: Scene[Any]) -> Fraction | None:
    """From the number needed, so it holds even where the damage or the save is not known."""
    need = next((each.need for each in forecasts(scene) if each.is_attack), None)
    return None if need is None else Fraction(max(0, 21 - need), 20)


def _against(scene: Scene[Any], ac: int) -> Scene[Any]:
    return replace(scene, targets=(replace(scene.target, sheet=replace(scene.target.sheet, ac=ac)),))


def _point(scene: Scene[Any], ac: int, *, follow: bool) -> Point | None:
    scene = _against(scene, ac)
    if follow:
        try:
            course = Course.of(scene)
            return Point(ac, chance_to_hit(course, scene.actor.id), course.mean_damage([scene.target.id]))
        except (UnknownNumberError, TooLargeError):
            pass
    hit = first_attack_chance(scene)
    return None if hit is None else Point(ac, hit, None)


def _last_easy_armor(scene: Scene[Any]) -> int:
    """Where AC ascends without end, the curve starts as soon as it begins to fall."""
    armors = range(_BARE_AC, MAX_NUMBER - 2 * POINTS, 2)
    easy = takewhile(lambda ac: (first_attack_chance(_against(scene, ac)) or 0) >= _ALL_BUT_A_1, armors)
    return max(easy, default=_BARE_AC)


def across_armor(scene: Scene[Any]) -> list[Point]:
    """The odds against the first target at every other AC, from the easiest to hit.

    Empty if knowing its AC would not settle them.
    """
    attacks = [each for each in forecasts(_against(scene, _BARE_AC)) if each.is_attack]
    if not attacks or attacks[0].armor is None or attacks[0].need is None:
        return []
    start, step = (_BARE_AC, -2) if attacks[0].armor.descending else (_last_easy_armor(scene), 2)
    follow = len(attacks) <= _MOST_ATTACKS
    points = (_point(scene, ac, follow=follow) for ac in range(start, start + step * POINTS, step))
    return [point for point in points if point]
