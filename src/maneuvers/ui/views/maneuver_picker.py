"""The list of maneuvers, in groups, each saying why not if it is not available."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from htpy import Node, div, fragment, p
from markupsafe import Markup

from maneuvers.catalog import GAMES
from maneuvers.core.maneuver import OVERRIDE, Maneuver
from maneuvers.core.scene import Declared, Scene
from maneuvers.core.settings import Settings
from maneuvers.exchange.staging import refusals
from maneuvers.ui.views.controls import chip, grouped_options, picker


def _first_refusal(scene: Scene[Any], maneuver: Maneuver[Any]) -> str:
    return next(iter(refusals(replace(scene, order=Declared(maneuver)))), "")


@lru_cache(maxsize=32)
def _choices(scene: Scene[Any], among: tuple[Maneuver[Any], ...]) -> Markup:
    chosen, groups = scene.order.maneuver, dict[str, dict[str, str]]()
    for maneuver in among:
        reason = "" if maneuver is chosen else _first_refusal(scene, maneuver)
        text = f"✕ {maneuver.title} ({reason.rstrip('.')})" if reason else maneuver.title
        groups.setdefault(maneuver.group, {})[maneuver.id] = text
    return Markup(fragment[grouped_options(groups, chosen.id)])


def maneuver_picker(scene: Scene[Any], do: str, among: tuple[Maneuver[Any], ...] = ()) -> Node:
    maneuver = scene.order.maneuver
    bare = replace(scene, actor=replace(scene.actor, declared=None), order=Declared(maneuver))
    choices = _choices(bare, among or GAMES[maneuver.system].maneuvers)
    return picker("maneuver", "Maneuver", choices, do, note=maneuver.summary)


def refusal_card(reasons: list[str], options: Settings, do: str) -> Node:
    if not reasons:
        return None
    return div(class_="refusal", id="refusal")[
        p[" ".join(reasons)], chip(OVERRIDE.label, do, OVERRIDE.name, pressed=options[OVERRIDE])
    ]
