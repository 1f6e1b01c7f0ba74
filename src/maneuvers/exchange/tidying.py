"""Drops the options that no longer fit, after a change of maneuver, combatant or ruling."""

from dataclasses import replace
from typing import Any

from maneuvers.core.maneuver import OVERRIDE
from maneuvers.core.scene import Scene
from maneuvers.core.settings import Flag, Name, Number, Row, Setting
from maneuvers.errors import InputError
from maneuvers.exchange.staging import options_of, redeclare


def offered(scene: Scene[Any]) -> list[Setting[Any]]:
    """The options worth showing for this scene: the maneuver's own, then the one-tap ones, then the rest."""
    maneuver = scene.order.maneuver
    options = options_of(maneuver, scene.options.as_dict()) if maneuver.needs_target else (OVERRIDE,)
    shown = [option for option in options if option.relevant is None or option.relevant(scene)]
    return sorted(
        shown,
        key=lambda each: (
            each not in maneuver.options and not isinstance(each, Row),
            not isinstance(each, Flag),
        ),
    )


def _fits(option: Setting[Any], scene: Scene[Any]) -> bool:
    value = scene.options[option]
    try:
        if isinstance(option, Name):
            option.chosen(scene)
        if isinstance(option, Number) and option.choices and value not in option.choices(scene):
            return False
        if isinstance(option, Row) and len(value) != len(option.cells(scene)):
            return False
        return option.relevant is None or option.relevant(scene)
    except InputError:
        return False


def tidied(scene: Scene[Any]) -> Scene[Any]:
    """An option that the form hides must not go on applying unseen."""
    for option in options_of(scene.order.maneuver, scene.options.as_dict()):
        if scene.options[option] != option.default and not _fits(option, scene):
            order = redeclare(scene.order.maneuver, scene.options.without(option))
            stands_declared = scene.actor.declared == scene.order
            actor = replace(scene.actor, declared=order) if stands_declared else scene.actor
            scene = replace(scene, actor=actor, order=order)
    return scene
