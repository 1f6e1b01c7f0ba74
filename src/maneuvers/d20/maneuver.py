"""The two kinds of d20 maneuver: one that takes the place of a single attack, and the full attack."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from maneuvers.core.maneuver import Maneuver
from maneuvers.core.settings import Row, Setting
from maneuvers.core.steps import Action, Step
from maneuvers.d20.combatant import Combatant, Swing
from maneuvers.d20.conditions import helpless_reason
from maneuvers.d20.options import (
    ALLIES,
    ATTACK,
    CHARGING,
    DEFENSIVELY,
    FLANKING,
    WEAPON,
    D20Scene,
    chosen_attack,
    chosen_swing,
    routine,
)
from maneuvers.errors import InputError
from maneuvers.text import counted

Stage = Callable[[D20Scene, Swing], Action | None]


def _steps(stages: tuple[Stage, ...], swing: Swing) -> tuple[Step[Combatant], ...]:
    return tuple(partial(_run_stage, stage, swing) for stage in stages)


def _run_stage(stage: Stage, swing: Swing, scene: D20Scene) -> Action | None:
    return stage(scene, swing)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class D20Maneuver(Maneuver[Combatant]):
    system: ClassVar[str] = "d20"

    position: tuple[Setting[Any], ...] = (ALLIES, FLANKING)

    @property
    def all_options(self) -> tuple[Setting[Any], ...]:
        return (WEAPON, *super().all_options, *self.position, CHARGING, DEFENSIVELY)

    def refusals(self, scene: D20Scene) -> Iterator[str]:
        actor, attack = scene.actor, chosen_attack(scene)
        if reason := helpless_reason(actor):
            yield reason
        if actor.has("total_defense"):
            yield f"{actor.name} is in total defense."
        if actor.has("dropped") and not (attack.natural or attack.unarmed):
            yield f"{actor.name}'s weapon is on the ground."
        yield from super().refusals(scene)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class SingleAttack(D20Maneuver):
    stages: tuple[Stage, ...]
    slot_stages: tuple[Stage, ...] = ()
    """What it does as one slot of a turn, where that differs."""

    @property
    def all_options(self) -> tuple[Setting[Any], ...]:
        return (*super().all_options, ATTACK)

    def plan(self, scene: D20Scene) -> tuple[Step[Combatant], ...]:
        return _steps(self.stages, chosen_swing(scene))

    def slot(self, swing: Swing) -> tuple[Step[Combatant], ...]:
        return _steps(self.slot_stages or self.stages, swing)

    def refusals(self, scene: D20Scene) -> Iterator[str]:
        yield from super().refusals(scene)
        yield from self.weapon_refusals(chosen_swing(scene))

    def weapon_refusals(self, swing: Swing) -> Iterator[str]:
        if self.melee_only and swing.attack.ranged:
            yield f"{self.name} needs a melee weapon, not the {swing.attack.name}."

    @property
    def needs(self) -> list[str]:
        return ["a melee weapon"] * self.melee_only + super().needs


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class FullAttack(D20Maneuver):
    slots: Row
    fillers: tuple[SingleAttack, ...]
    """What a slot may hold; the first is the default."""

    @property
    def all_options(self) -> tuple[Setting[Any], ...]:
        return (*super().all_options, self.slots)

    def filled(self, scene: D20Scene) -> list[tuple[SingleAttack, Swing]]:
        swings = routine(scene)
        ids = scene.options[self.slots] or (self.fillers[0].id,) * len(swings)
        if len(ids) != len(swings):
            raise InputError(
                f"{scene.actor.name} has {counted(len(swings), 'attack')}, but “slots” names {len(ids)}."
            )
        by_id = {filler.id: filler for filler in self.fillers}
        return [(by_id[chosen], swing) for chosen, swing in zip(ids, swings, strict=True)]

    def plan(self, scene: D20Scene) -> tuple[Step[Combatant], ...]:
        return tuple(step for filler, swing in self.filled(scene) for step in filler.slot(swing))

    def refusals(self, scene: D20Scene) -> Iterator[str]:
        yield from super().refusals(scene)
        for filler, swing in self.filled(scene):
            yield from filler.weapon_refusals(swing)
