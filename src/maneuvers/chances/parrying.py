"""Whether a parry helps. As the rule is written, it can make things worse."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from maneuvers.chances.enumerator import fork_of
from maneuvers.core.scene import Scene
from maneuvers.core.steps import Action
from maneuvers.d20.parry import Parried, ParryOffer
from maneuvers.d20.push_back import Provoked
from maneuvers.dice.expression import Dice


@dataclass(frozen=True)
class ParryChances:
    """The defender's chances of being hit."""

    defender: str
    without: Fraction
    with_parry: tuple[tuple[str, Fraction], ...]
    """By each parry's bonus, as it is written."""


def _hit_chance(action: Action) -> Fraction:
    fork = fork_of(action)
    return Fraction(sum(branch.weight for branch in fork.branches if branch.upshot.hit), fork.total)


def _parries_in(action: Action | None) -> list[Parried]:
    if isinstance(action, Provoked):
        return _parries_in(action.attack)
    if isinstance(action, ParryOffer):
        return [parried for _, parried in action.parries]
    return [action] if isinstance(action, Parried) else []


def _landing_only(parried: Parried) -> Parried:
    """A hit does not hang on its damage or its save, and a sheet may lack either."""
    strike = parried.strike
    attack = replace(strike.attack, damage=Dice.fixed(1))
    return replace(parried, strike=replace(strike, attack=attack, extras=(), followup=None))


def compare_parries(scene: Scene[Any]) -> ParryChances | None:
    """For the first attack in the scene that can be parried, if there is one."""
    for step in scene.order.maneuver.plan(scene):
        if parries := [_landing_only(each) for each in _parries_in(step(scene))]:
            strike = parries[0].strike
            chances = tuple((each.parry.figure, _hit_chance(each)) for each in parries)
            return ParryChances(strike.target.name, _hit_chance(strike), chances)
    return None
