"""The table's switches: the list of them, and turning one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from htpy import Node, div, h2, section

from maneuvers.catalog import GAMES, SWITCHES
from maneuvers.core.settings import Pick, Setting, Settings, Switch
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.views.controls import dock, option_button, page_header, primary

if TYPE_CHECKING:
    from maneuvers.ui.app import App


def _position(on: bool) -> str:
    return "on" if on else "off"


def turned(rulings: Settings, arg: str) -> Settings:
    """`arg` is a switch's name and its new value: "criticals=on", "initiative=d10_low"."""
    name, _, value = arg.partition("=")
    switch = SWITCHES[name]
    return rulings.with_value(switch, switch.parse(value == "on" if isinstance(switch, Switch) else value))


@dataclass(frozen=True)
class RulingsLayer:
    system: str
    rulings: Callable[["App"], Settings]
    do: str

    def view(self, app: "App") -> Node:
        cards = [self._card(switch, self.rulings(app)) for switch in GAMES[self.system].switches]
        return [page_header("Table rulings"), div(class_="cards")[cards], dock(primary("Done", "app.back"))]

    def _card(self, switch: Setting[Any], rulings: Settings) -> Node:
        if isinstance(switch, Switch):
            choices = {_position(on): switch.meaning(on=on) for on in (switch.default, not switch.default)}
            chosen = _position(rulings[switch])
        else:
            assert isinstance(switch, Pick)
            choices, chosen = dict(switch.choices), rulings[switch]
        return section(class_="card stack")[
            h2[switch.label],
            [
                option_button(text, self.do, f"{switch.name}={value}", chosen=value == chosen)
                for value, text in choices.items()
            ],
        ]


@action
def show(app: "App", _tap: Tap) -> None:
    app.open(RulingsLayer(app.system, lambda app: app.table.value.rulings, "resolve.turn"))


def turn_for_table(app: "App", arg: str) -> None:
    table = app.table.value
    app.table.set(replace(table, rulings=turned(table.rulings, arg)))
