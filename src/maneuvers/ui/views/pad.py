"""The dice pad: one question at a time, answered with one tap."""

from functools import lru_cache
from typing import TYPE_CHECKING

from htpy import Node, div, fragment, h2, p, section
from markupsafe import Markup

from maneuvers.dice.prompts import ChoicePrompt, DicePrompt, Prompt
from maneuvers.text import capitalised
from maneuvers.ui.actions import Tap
from maneuvers.ui.dice_entry import whole_number
from maneuvers.ui.views.controls import chip, dock, secondary, tap, text_field

if TYPE_CHECKING:
    from maneuvers.ui.app import App

_MOST_KEYS = 42
_TYPED = "pad-total"


def entered(app: "App", tap: Tap) -> tuple[int, ...]:
    """The value of a tapped key, or of the box that stands in for too many keys."""
    return (int(tap.arg) if tap.arg else whole_number(app.typed.get(_TYPED, ""), "The total"),)


def clear_entry(app: "App") -> None:
    if app.typed.get(_TYPED):
        app.retype(**{_TYPED: ""})


@lru_cache(maxsize=64)
def _keys(totals: range, marked: frozenset[int], do: str) -> Markup:
    keys = [tap("key marked" if total in marked else "key", total, do, total) for total in totals]
    columns = 5 if len(keys) in {10, 20} else len(keys) if len(keys) <= 4 else 4 if len(keys) in {7, 8} else 6
    return Markup(fragment[div(class_=f"keys of-{columns}")[keys]])


def _typed(app: "App", caption: str, do: str) -> Node:
    return div(class_="typed", data_enter=do)[text_field(app, _TYPED, caption, numeric=True), chip("OK", do)]


def _question(prompt: Prompt) -> tuple[str, str, str]:
    """Whose it is, what is asked, and a hint."""
    if not isinstance(prompt, DicePrompt):
        return prompt.who, prompt.question, prompt.hint
    whose = f"{prompt.who} rolls · {prompt.dice}{', the total' if prompt.count > 1 else ''}"
    if prompt.successes:
        return whose, f"{capitalised(prompt.purpose)}: {prompt.hint}", ""
    return whose, capitalised(prompt.purpose), prompt.hint


def spoken(prompt: Prompt) -> str:
    return ". ".join(filter(None, _question(prompt)))


def pad(app: "App", prompt: Prompt, screen: str, *extra: Node) -> Node:
    """`screen` owns the actions "answer", "take_back", "roll_one" and "roll"."""
    whose, question, hint = _question(prompt)
    do, is_dice = f"{screen}.answer", isinstance(prompt, DicePrompt)
    if isinstance(prompt, ChoicePrompt):
        keys: Node = div(class_="answers")[
            [tap("key", text, do, place) for place, text in enumerate(prompt.labels)]
        ]
    elif isinstance(prompt, DicePrompt) and len(prompt.totals) <= _MOST_KEYS:
        keys = _keys(prompt.totals, prompt.successes, do)
    else:
        keys = _typed(app, "Total" if is_dice else "Damage", do)
    card = section(class_="pad", id="pad", aria_label="Dice pad")[
        p(class_="caption")[whose], h2(tabindex="-1")[question], hint and p(class_="hint")[hint], extra, keys
    ]
    rolls = is_dice and [
        secondary("Roll this one", f"{screen}.roll_one"),
        secondary("Roll the rest", f"{screen}.roll"),
    ]
    return dock(secondary("Back", f"{screen}.take_back"), rolls, above=card)
