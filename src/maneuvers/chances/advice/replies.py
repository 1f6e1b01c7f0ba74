"""The damage to expect in return, from every foe in the scene."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from maneuvers.core.scene import Participant, Scene

Anyone = Participant[Any]


class Replies:
    """Many maneuvers leave the same defense, and many foes are alike, so each pairing is worked out once."""

    def __init__(
        self,
        scene: Scene[Any],
        defense: Callable[[Anyone], Hashable],
        best_routine: Callable[[Anyone, Anyone], Fraction],
    ) -> None:
        """`defense` is all that an attacker's odds depend on. `best_routine` takes a foe and a victim."""
        self._foes = scene.targets
        self._defense = defense
        self._best_routine = best_routine
        nameless = [replace(foe.sheet, name="Foe", hp=None) for foe in self._foes]
        self._kinds = [nameless.index(sheet) for sheet in nameless]
        self._known: dict[Hashable, dict[Hashable, Fraction]] = {}

    def __call__(self, scene: Scene[Any]) -> Fraction:
        """`scene` may leave out the last foes, which then stand as they did."""
        known = self._known.setdefault(self._defense(scene.actor), {})
        alike: dict[Hashable, int] = {}
        for kind, foe in zip(self._kinds, (*scene.targets, *self._foes[len(scene.targets) :]), strict=True):
            state = kind, foe.conditions
            alike[state] = alike.get(state, 0) + 1
            if state not in known:
                known[state] = self._best_routine(foe, scene.actor)
        first, *others = (
            known[state] * count if count > 1 else known[state] for state, count in alike.items()
        )
        return sum(others, first)
