"""A whole AD&D round under one declaration: every attack of it, and the rounds spent aiming or reloading."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from maneuvers.adnd.combatant import Combatant
from maneuvers.adnd.game import ADND
from maneuvers.adnd.options import (
    BLOW,
    OFF_HAND,
    THROWN,
    WEAPON,
    chosen_weapon,
    is_missile,
    rules_of,
    uses_weapon,
)
from maneuvers.adnd.parts import AdndScene, Hand, Span
from maneuvers.adnd.rates import attacks_in_round
from maneuvers.chances.advice.prospect import ordered
from maneuvers.chances.course import Course
from maneuvers.core.scene import Declared, Scene
from maneuvers.core.steps import Action, Step


def _under(order: Declared[Combatant], step: Step[Combatant], scene: AdndScene) -> Action | None:
    return step(Scene(scene.actor, scene.targets, order, scene.rulings))


class Round:
    def __init__(self, scene: AdndScene, number: int | None) -> None:
        self.scene = scene
        self.weapon = chosen_weapon(scene)
        self._rules = rules_of(scene.order)
        numbers = (1, 2) if number is None else (number,)
        self.attacks = tuple(
            sorted({attacks_in_round(scene.actor.sheet, scene.order, each) for each in numbers})
        )
        """How many it has. With no round's number, three in two rounds is both one and two."""

    def courses(self) -> tuple[Course, ...]:
        """One for each count in `attacks`."""
        first = self._rules.plan(self.scene)
        after = [Course.starting(self.scene)]
        for made in range(self.attacks[-1]):
            order = self._order(made)
            one_handed = self._rules.hands == (Hand.MAIN,) and not order.options[OFF_HAND]
            # The very same steps cost nothing the second time, as the course has them worked out.
            repeats = order is self.scene.order and (one_handed or not made)
            after.append(after[-1].then(first if repeats else self._plan(order, after[-1])))
        return tuple(after[count] for count in self.attacks)

    def _order(self, made: int) -> Declared[Combatant]:
        """The maneuver, or a plain attack with the same weapon once the maneuver has had its one."""
        order, weapon = self.scene.order, self.weapon
        if made and self._rules.span is Span.FIRST:
            options = order.options.without(*self._rules.options).with_value(WEAPON, str(weapon))
            thrown = is_missile(order, weapon) and weapon.profile.kind == "melee"
            order = Declared(ADND.attack, options.with_value(THROWN, thrown), order.stance)
        blow = made % weapon.blows + 1
        return order if blow == 1 else replace(order, options=order.options.with_value(BLOW, blow))

    def _plan(self, order: Declared[Combatant], so_far: Course) -> list[Step[Combatant]]:
        """The off hand strikes once, so the plan is shorter wherever it has. Elsewhere no hand strikes."""
        plans = (order.maneuver.plan(replace(scene, order=order)) for scene in so_far.scenes)
        return [partial(_under, order, step) for step in min(plans, key=len)]

    def idle(self, aimed: int = 0) -> Iterator[AdndScene]:
        """The rounds with no attack that come with this one, less the `aimed` that are already spent."""
        order, hold = self.scene.order, self._rules.hold
        if hold and hold.kind == "aim":
            for held in range(aimed + 1, order.options[hold.rounds] + hold.looses_next_round):
                yield ordered(self.scene, replace(order, options=order.options.with_value(hold.rounds, held)))
        for _ in range(self.weapon.profile.reload_rounds if uses_weapon(order) else 0):
            yield ordered(self.scene, Declared(ADND.attack))
