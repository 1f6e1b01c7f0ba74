"""The ways to declare one AD&D maneuver: with each weapon, and each setting of its options."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from maneuvers.adnd.combatant import Combatant, Weapon
from maneuvers.adnd.game import STANCE, TARGET_MANEUVER
from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.options import (
    OFF_HAND,
    RANGE,
    REAR,
    THROWN,
    WEAPON,
    chosen_weapon,
    rules_of,
    uses_weapon,
)
from maneuvers.adnd.parts import AdndScene
from maneuvers.chances.advice.prospect import ordered
from maneuvers.core.maneuver import MODIFIER, TARGET_PRONE
from maneuvers.core.scene import Declared
from maneuvers.core.settings import Number, Pick, Setting, Value

_CIRCUMSTANCES = (MODIFIER, TARGET_PRONE, RANGE, REAR, TARGET_MANEUVER)


def _weapons(scene: AdndScene, order: Declared[Combatant]) -> list[Weapon]:
    """A weapon named on the form counts, if the sheet leaves it open."""
    sheet, rules = scene.actor.sheet, rules_of(order)
    if not (rules.needs_target and uses_weapon(order)):
        return []
    owned = sheet.armory if sheet.weapons else (chosen_weapon(scene),)
    return [*{str(weapon): weapon for weapon in owned if rules.arms.fits(weapon)}.values()]


def _with(scene: AdndScene, option: Setting[Any], value: Value) -> AdndScene:
    order = scene.order
    return ordered(scene, Declared(order.maneuver, order.options.with_value(option, value), order.stance))


def armed(scene: AdndScene, order: Declared[Combatant]) -> Iterator[AdndScene]:
    """The order with each weapon that suits it: swung or thrown, with the off hand or without."""
    unnamed = ordered(scene, order)
    for held in [_with(unnamed, WEAPON, str(weapon)) for weapon in _weapons(scene, order)] or [unnamed]:
        yield held
        for flag in (THROWN, OFF_HAND) if order.maneuver.needs_target else ():
            if flag.relevant and flag.relevant(held):
                yield _with(held, flag, value=True)


def declarations(scene: AdndScene, rules: AdndManeuver) -> Iterator[AdndScene]:
    """In the scene's own circumstances, alone and with the stance that it has, if any."""
    options = scene.options.fitted(_CIRCUMSTANCES)
    if rules is scene.order.maneuver:  # What a fight has tracked for it still holds.
        options = options.updated(scene.options.fitted(each for each in rules.options if each.tracked))
    if scene.actor.has("check") and not (scene.actor.declared and scene.actor.declared.maneuver is rules):
        others = tuple(each for each in scene.actor.conditions if each.name != "check")
        scene = replace(scene, actor=replace(scene.actor, conditions=others))  # It was another maneuver's.
    if rules.wants_initiative:
        options = options.with_value(rules.wants_initiative, value=True)
    yield from armed(scene, Declared(rules, options))
    if (stance := scene.order.stance) and rules.needs_target and not rules.is_stance:
        joined = options.updated(scene.options.fitted((STANCE, *stance.options)))
        yield from armed(scene, Declared(rules, joined, stance))


def free_options(rules: AdndManeuver) -> list[Setting[Any]]:
    return [option for option in rules.options if not option.tracked]


def _values(option: Setting[Any]) -> list[Value]:
    if isinstance(option, Number):
        return [*range(option.low, option.high + 1)]
    return [*option.choices] if isinstance(option, Pick) else [False, True]


def _label(option: Setting[Any], value: Value) -> str:
    if isinstance(option, Pick):
        return option.choices[str(value)].lower()
    return f"{option.label[:1].lower()}{option.label[1:]}: {value}"


def settings(scene: AdndScene) -> Iterator[tuple[AdndScene, tuple[str, ...]]]:
    """Each way to set the maneuver's own options, lowest numbers first, and the words for it."""
    free = free_options(rules_of(scene.order))
    for values in product(*map(_values, free)):
        chosen = scene
        for option, value in zip(free, values, strict=True):
            chosen = _with(chosen, option, value)
        yield chosen, tuple(map(_label, free, values))
