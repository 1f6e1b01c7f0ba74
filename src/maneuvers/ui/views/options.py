"""A maneuver's options as controls, drawn from their declarations, and the way back from a tap to a value."""

from collections.abc import Iterable
from typing import Any

from htpy import Node

from maneuvers.core.scene import Scene
from maneuvers.core.settings import Flag, Name, Number, Pick, Row, Setting, Settings
from maneuvers.text import uncapitalised
from maneuvers.ui.actions import Tap
from maneuvers.ui.views.controls import chip, options_list, picker, stepper


def option_control(
    option: Setting[Any], scene: Scene[Any], values: Settings, do: str, prefix: str = ""
) -> Node:
    """`prefix` starts the label, to tell two maneuvers' options apart."""
    name, value, text = (
        option.name,
        values[option],
        f"{prefix} {uncapitalised(option.label)}" if prefix else option.label,
    )

    def select(choices: dict[str, str], chosen: str, arg: str = name, caption: str = text) -> Node:
        return picker(
            f"{do}-{arg}".replace(".", "-"), caption, options_list(choices, chosen), do, arg, small=True
        )

    if isinstance(option, Flag):
        return chip(text, do, name, pressed=value)
    if isinstance(option, Number) and option.choices:
        return select({str(each): label for each, label in option.choices(scene).items()}, str(value))
    if isinstance(option, Number):
        return stepper(text, value, do, name, low=option.low, high=option.high)
    if isinstance(option, Pick):
        return select(dict(option.choices), value)
    if isinstance(option, Name):
        return select({each: each for each in option.choices(scene)}, option.chosen(scene))
    assert isinstance(option, Row)
    return [
        select(
            dict(option.each.choices), value[place] if value else option.each.default, f"{name}.{place}", cell
        )
        for place, cell in enumerate(option.cells(scene))
    ]


def changed(values: Settings, options: Iterable[Setting[Any]], scene: Scene[Any], tap: Tap) -> Settings:
    """The values after a tap on one of `option_control`'s controls."""
    path, _, stepped = tap.arg.partition("=")
    name, _, place = path.partition(".")
    text = stepped or tap.value
    for option in options:
        if option.name != name:
            continue
        if isinstance(option, Flag):
            return values.with_value(option, not values[option])
        if isinstance(option, Row):
            row = list(values[option] or [option.each.default] * len(option.cells(scene)))
            row[int(place)] = text
            return values.with_value(option, option.parse(row))
        return values.with_value(option, option.parse(int(text) if isinstance(option, Number) else text))
    return values
