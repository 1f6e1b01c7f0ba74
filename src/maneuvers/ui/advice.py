"""The advice screen's frame. Its ranking is loaded on first use."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from htpy import Node, p

from maneuvers.core.scene import Declared, Scene
from maneuvers.exchange.staging import declare
from maneuvers.ui.views.controls import dock, page_header, secondary

if TYPE_CHECKING:
    from maneuvers.ui.app import App


@dataclass(frozen=True)
class AdviceLayer:
    scene: Scene[Any]
    hp_left: Mapping[str, int | None]
    choose: str
    round_number: int | None = None
    attacks_left: int | None = None
    note: str = ""

    def view(self, app: "App") -> Node:
        from maneuvers.ui.odds.advice import advice_view

        goal = app.forms.value.goal
        return [
            page_header(f"{self.scene.actor.name} against {self.scene.target.name}"),
            self.note and p(class_="refusal")[self.note],
            advice_view(
                self.scene,
                self.hp_left,
                goal,
                round_number=self.round_number,
                attacks_left=self.attacks_left,
                choose=self.choose,
            ),
            dock(secondary("Back", "app.back")),
        ]


def advised(arg: str) -> Declared[Any]:
    """What a tapped line of advice asks for."""
    line = json.loads(arg)
    return declare(line["maneuver"], line["options"])
