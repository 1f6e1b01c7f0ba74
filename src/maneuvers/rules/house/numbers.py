"""The numbers of a maneuver that a table can change: finding them, and putting new ones in."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from maneuvers.dice.expression import Dice
from maneuvers.errors import InputError, require_between
from maneuvers.rules.maneuver import Apply, Maneuver, Resist
from maneuvers.rules.rule import Rule, Scale, Table, Value, When

MOST_STEPS = 6
Amount = Value | Dice


class Kind(NamedTuple):
    label: str
    low: int
    high: int
    throws: int = 0
    """If it can be dice, the most ways that they may fall."""
    varies: bool = False
    """It can differ with each step of a stepper."""


_ANY_WOUND = 12**6
KINDS = {
    "to_hit": Kind("To hit", -40, 40, varies=True),
    "damage": Kind("Damage", -99, 99, _ANY_WOUND, varies=True),
    "ac": Kind("Own AC", -40, 40, varies=True),
    "initiative": Kind("Initiative", -10, 10),
    "save": Kind("Own saves", -20, 20),
    "opposed": Kind("Opposed roll", -20, 20),
    "critical_from": Kind("Critical from", 2, 20),
    "strikes": Kind("Attacks at once", 1, 4),
    "shield_dice": Kind("Shield's damage", 1, 20, _ANY_WOUND),
    "grade": Kind("Margin for each bonus", 1, 10),
    "difficulty": Kind("Harder to resist by", -20, 60, varies=True),
    "duration": Kind("Rounds", 0, 99, 36),
    "distance": Kind("Feet", 1, 99, 36),
}
_ALWAYS_DICE = {"shield_dice", "distance"}


class Dial(NamedTuple):
    """One number. Its key is its kind, with a count from the second on: "ac", "ac2"."""

    key: str
    kind: str
    value: Amount
    when: When


def _turned(maneuver: Maneuver, turn: Callable[[Dial], Amount]) -> Maneuver:
    seen = Counter[str]()

    def dial(kind: str, value: Amount, when: When = ()) -> Any:
        seen[kind] += 1
        return turn(Dial(f"{kind}{seen[kind] if seen[kind] > 1 else ''}", kind, value, when))

    def rule(each: Rule) -> Rule:
        kind = "to_hit" if each.stat == "position" else each.stat
        is_fixed = kind not in KINDS or (kind == "strikes" and not isinstance(each.value, int))
        return each if is_fixed else replace(each, value=dial(kind, each.value, each.when))

    def outcome(each: Apply, when: When) -> Apply:
        if each.distance:
            return replace(each, distance=dial("distance", each.distance, when))
        return (
            replace(each, rounds=dial("duration", each.rounds or 0, when) or None) if each.is_timed else each
        )

    def step(each: Resist | Apply) -> Resist | Apply:
        if isinstance(each, Apply):
            return outcome(each, each.when)
        difficulty = dial("difficulty", each.difficulty, each.when)
        return replace(
            each,
            difficulty=difficulty,
            on_fail=tuple(outcome(it, each.when + it.when) for it in each.on_fail),
        )

    rules, check = tuple(map(rule, maneuver.rules)), maneuver.opening
    check = replace(check, grade=dial("grade", check.grade)) if check and check.grade else check
    return replace(maneuver, rules=rules, opening=check, on_hit=tuple(map(step, maneuver.on_hit)))


def dials(maneuver: Maneuver) -> list[Dial]:
    found: list[Dial] = []

    def note(dial: Dial) -> Amount:
        found.append(dial)
        return dial.value

    _turned(maneuver, note)
    return found


def with_amounts(maneuver: Maneuver, amounts: Mapping[str, Amount]) -> Maneuver:
    return _turned(maneuver, lambda dial: amounts.get(dial.key, dial.value))


def whole_number(given: object, low: int, high: int) -> int:
    if type(given) is not int:
        raise InputError(f"It must be a whole number, not {given!r:.40}.")
    require_between("It", given, low, high)
    return given


def _dice(text: str, kind: Kind) -> Dice:
    dice = Dice.parse(text)
    if not dice.count:
        raise InputError(f"It must be a whole number or dice, not the text {text!r:.40}.")
    if dice.sides**dice.count > kind.throws or not 2 <= dice.sides <= 20 or abs(dice.bonus) > 20:
        raise InputError(
            f"{dice} is too large. The most is {'6d12' if kind.throws == _ANY_WOUND else '2d6 or 1d20'}."
        )
    return dice


def read_amount(dial: Dial, given: object, stepper: str) -> Amount:
    """A bare number replaces the base of a scale that has one, and otherwise its step."""
    kind, was = KINDS[dial.kind], dial.value

    def number(each: object) -> int:
        return whole_number(each, kind.low, kind.high)

    if isinstance(given, str) and kind.throws:
        return _dice(given, kind)
    if isinstance(given, list) and kind.varies:
        if not (by := getattr(was, "by", stepper)):
            raise InputError("A list is for a maneuver with a stepper. Give “steps” too.")
        require_between("The length of the list", len(given), 1, MOST_STEPS)
        return Table(by, tuple(map(number, given)))
    if not isinstance(was, Scale):
        return Dice.fixed(number(given)) if dial.kind in _ALWAYS_DICE else number(given)
    parts = given if isinstance(given, dict) else {"base" if was.base else "each": given}
    if unknown := parts.keys() - {"each", "base", "after"}:
        raise InputError(f"A scale has “each”, “base” and “after”, but no {min(unknown)!r:.40}.")
    each, base = number(parts.get("each", was.each)), number(parts.get("base", was.base))
    return Scale(was.by, each, base, whole_number(parts.get("after", was.after), 0, 20))
