"""A whole AD&D round under one declaration: every attack of it, and the rounds spent aiming or reloading."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from maneuvers.adnd.combatant import Combatant
from maneuvers.adnd.game import ADND
from maneuvers.adnd.options import BLOW, OFF_HAND, THROWN, WEAPON, chosen_weapon, is_missile, rules_of
from maneuvers.adnd.parts import AdndScene, Span
from maneuvers.chances.advice.prospect import ordered
from maneuvers.chances.course import Course
from maneuvers.core.scene import Declared, Scene
from maneuvers.core.steps import Action, Step


def attack_counts(scene: AdndScene, round_number: int | None) -> tuple[int, ...]:
    """How often the weapon is used. With no round given, three in two rounds is both one and two."""
    weapon, span = chosen_weapon(scene), rules_of(scene.order).span
    if span in {Span.ROUTINE, Span.NONE}:
        return (1,)
    if is_missile(scene.order, weapon):
        return (max(1, weapon.profile.shots),)
    each_round, extra = divmod(scene.actor.sheet.rate, 2)
    if round_number is None:
        return (each_round, each_round + 1) if extra else (each_round,)
    return (each_round + (extra if round_number and round_number % 2 == 0 else 0),)


def _later_order(scene: AdndScene) -> Declared[Combatant]:
    """The maneuver again, or a plain attack with the same weapon once it has had its one."""
    order, rules, weapon = scene.order, rules_of(scene.order), chosen_weapon(scene)
    if rules.span is not Span.FIRST:
        return order
    options = order.options.without(*rules.options).with_value(WEAPON, str(weapon))
    thrown = is_missile(order, weapon) and weapon.profile.kind == "melee"
    return Declared(ADND.attack, options.with_value(THROWN, thrown), order.stance)


def _under(order: Declared[Combatant], step: Step[Combatant], scene: AdndScene) -> Action | None:
    return step(Scene(scene.actor, scene.targets, order, scene.rulings))


class _Round:
    def __init__(self, scene: AdndScene) -> None:
        self._scene = scene
        self._blows = chosen_weapon(scene).blows
        self._first = scene.order.maneuver.plan(scene)
        self._after = [Course.starting(scene)]

    def after(self, attacks: int) -> Course:
        """After so many uses of the weapon, each of which may be a claw, a claw and a bite."""
        whole = rules_of(self._scene.order).span in {Span.ROUTINE, Span.NONE}
        wanted = 1 if whole else attacks * self._blows
        while (made := len(self._after) - 1) < wanted:
            self._after.append(self._after[-1].then(self._steps(made)))
        return self._after[wanted]

    def _steps(self, made: int) -> tuple[Step[Combatant], ...]:
        if not made:
            return self._first
        order = _later_order(self._scene)
        if self._blows > 1:
            order = replace(order, options=order.options.with_value(BLOW, made % self._blows + 1))
        if order is self._scene.order and len(rules_of(order).hands) == 1 and not order.options[OFF_HAND]:
            return self._first  # The very same steps, which the course has already worked out.
        # The off hand strikes once, so the plan is shortest wherever it has.
        plans = (order.maneuver.plan(replace(each, order=order)) for each in self._after[-1].scenes)
        return tuple(partial(_under, order, step) for step in min(plans, key=len))


def courses(scene: AdndScene, round_number: int | None) -> tuple[Course, ...]:
    return tuple(map(_Round(scene).after, attack_counts(scene, round_number)))


def idle_rounds(scene: AdndScene, aimed: int = 0) -> Iterator[AdndScene]:
    """The rounds with no attack that come with it, less the `aimed` that are already spent."""
    order, rules = scene.order, rules_of(scene.order)
    if rules.hold and rules.hold.kind == "aim":
        hold = rules.hold
        for held in range(aimed + 1, order.options[hold.rounds] + hold.looses_next_round):
            yield ordered(scene, replace(order, options=order.options.with_value(hold.rounds, held)))
    if rules.needs_target:
        for _ in range(chosen_weapon(scene).profile.reload_rounds):
            yield ordered(scene, Declared(ADND.attack))
