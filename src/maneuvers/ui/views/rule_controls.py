"""The controls of the form that changes a rule. Each names a key of the rule's entry."""

from collections.abc import Iterator

from htpy import Node, div, h2, span, strong

from maneuvers.dice.expression import Dice
from maneuvers.rules.house import choices
from maneuvers.rules.house.describing import amount_words, count_words
from maneuvers.rules.house.entries import Entry
from maneuvers.rules.house.maneuvers import HouseRule
from maneuvers.rules.house.numbers import KINDS, Amount, Dial
from maneuvers.rules.rule import Scale, Table
from maneuvers.text import capitalised, counted, plain_signs
from maneuvers.ui.views import chip, chips, tap
from maneuvers.ui.views.fields import options_list, picker, stepper
from maneuvers.ui.views.icons import tile

_SHORT_DICE = ("1d2", "1d3", "1d4", "1d6", "1d8", "1d10", "2d4", "2d6")
_WOUND_DICE = (*_SHORT_DICE, "1d12", "2d8", "3d6", "4d6")
_ROUNDS = {"0": "Until it is removed"} | {str(it): counted(it, "round") for it in (1, 2, 3, 4, 5, 6, 10)}


def _one_of(key: str, caption: str, values: dict[str, str], chosen: str) -> Node:
    known = values if chosen in values else {chosen: chosen} | values
    return picker(f"rule-pick-{key}", caption, options_list(known, chosen), "layer.pick", key)


def _row(label: str, was: str, *controls: Node) -> Node:
    named = span(class_="named")[strong[label], " ", span(class_="hint")[was]]
    return div(class_="row dial")[named, div(class_="chips")[controls]]


def _steppers(dial: Dial, amount: Amount, label: str, steps: int) -> Iterator[Node]:
    def one(value: int, part: object = "", caption: str = "", low: int = KINDS[dial.kind].low) -> Node:
        high = 20 if part == "after" else KINDS[dial.kind].high
        name, path = f"{label} {caption}".strip(), f"{dial.key}.{part}".rstrip(".")
        return stepper(
            name, value, "layer.turn", path, low=low, high=high, caption=caption, is_modifier=low < 0
        )

    if isinstance(amount, Table):
        yield [one(amount.at(at + 1), at, f"at {at + 1}") for at in range(steps or len(amount.values))]
    elif isinstance(amount, Scale):
        was = dial.value if isinstance(dial.value, Scale) else amount
        yield bool(was.base or amount.base) and one(amount.base, "base", "to start")
        yield one(amount.each, "each", f"each {count_words(amount)}")
        yield bool(was.after or amount.after) and one(amount.after, "after", "after", 0)
    elif isinstance(amount, int):
        yield one(amount)


def dial_row(rule: HouseRule, dial: Dial, before: str) -> Node:
    """`before` is what the form calls the rule that it started from."""
    amount, label, trade = (
        rule.amounts.get(dial.key, dial.value),
        rule.label(dial),
        choices.stepper_of(rule.maneuver),
    )
    was = f"{before}: {amount_words(dial.kind, dial.value)}" if amount != dial.value else ""
    was = "; ".join(filter(None, (was, "a plus is better" * (dial.kind in {"ac", "initiative"}))))
    if dial.kind == "duration":
        lasts = _ROUNDS | {each: f"{each} rounds" for each in _SHORT_DICE}
        return div(class_="row dial")[
            _one_of(dial.key, label.replace("Rounds", "It lasts"), lasts, str(amount))
        ]
    if isinstance(amount, Dice) or isinstance(dial.value, Dice):
        dice = {each: each for each in (_SHORT_DICE if dial.kind == "distance" else _WOUND_DICE)}
        dice |= {"0": "None"} if dial.kind == "damage" else {}
        return _row(label, was, _one_of(dial.key, f"{label}: dice", dice, plain_signs(str(amount))))
    return _row(label, was, [*_steppers(dial, amount, label, trade.high if trade else 0)])


def choice_picker(rule: HouseRule, entry: Entry, key: str, palette: choices.Palette, before: str) -> Node:
    if key == "extra_dice" and key in rule.keys:
        return _one_of(
            key, "Extra dice", {"": "None"} | {it: it for it in _WOUND_DICE}, str(entry.get(key, ""))
        )
    if (choice := rule.choices.get(key)) is None:
        return None
    usual = choices.standing(key, rule.base, palette)
    first = choice.values.get(usual) or ("None" if key == "check" else capitalised(before))
    values = {"": first} | {value: text for value, text in choice.values.items() if value != usual}
    return _one_of(key, choice.label, values, "" if entry.get(key) == usual else entry.get(key, ""))


def counter_row(rule: HouseRule, entry: Entry, key: str) -> Node:
    if key not in rule.counters:
        return None
    (label, low, high), trade = rule.counters[key], choices.stepper_of(rule.base)
    usual, note = 0, {"grade": "0: a pass is enough"}.get(key, "")
    if key == "steps":
        usual, low, note = (trade.high, 1, "") if trade else (0, 0, "0: none to choose from")
    return _row(
        label, note, stepper(label, entry.get(key, usual), "layer.turn", key, low=low, high=high, caption="")
    )


def class_chips(rule: HouseRule, palette: choices.Palette) -> Node:
    chosen = choices.classes_of(rule.maneuver)
    return "classes" in rule.keys and [
        h2(class_="caption")["Only these classes" if chosen else "Any class may. Tap to narrow it"],
        chips(chip(text, "layer.allow", key, pressed=key in chosen) for key, text in palette.classes.items()),
    ]


def icon_grid(rule: HouseRule) -> Node:
    maneuver = rule.maneuver
    return div(class_="icons", role="group", aria_label="Icon")[
        [
            tap(
                "",
                tile(name, maneuver.group),
                "layer.pick_icon",
                name,
                name == maneuver.icon,
                aria_label=words,
            )
            for name, words in rule.choices["icon"].values.items()
        ]
    ]
