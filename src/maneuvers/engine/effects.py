"""Puts effects on combatants, whether a hit does it or the game master."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from maneuvers.dice.expression import Dice
from maneuvers.dice.questions import Asker, Roll
from maneuvers.engine.conditions import Condition, Event, Gained, Lost
from maneuvers.engine.context import Context
from maneuvers.engine.scene import Participant, Ruleset
from maneuvers.errors import InputError
from maneuvers.rules.maneuver import Apply, Resist
from maneuvers.rules.rule import NEVER
from maneuvers.rules.wording import better_or_worse, fill
from maneuvers.text import counted, signed

AnyStep = TypeVar("AnyStep", bound=Resist | Apply)


@dataclass(frozen=True)
class Aftermath:
    """What a hit did besides damage."""

    verdict: str = ""
    events: tuple[Event, ...] = ()
    effects: frozenset[str] = frozenset()


def condition_label(ruleset: Ruleset, condition: Condition) -> str:
    """Empty for bookkeeping."""
    effect, value = ruleset.effects.get(condition.name), condition.value
    words = {"value": value, "signed": signed(value), "better": better_or_worse(value)}
    return fill(effect.name, label=condition.label, **words) if effect else condition.label


def gaining(ruleset: Ruleset, who: Participant[Any], condition: Condition) -> tuple[Event, ...]:
    """The condition as it falls on `who`, followed by whatever comes with it."""
    effect = ruleset.effects.get(condition.name)
    if effect is None:
        return (Gained(who.id, condition),)
    if effect.worsens_to and who.has(effect.id, effect.worsens_to):
        effect, condition = ruleset.effects[effect.worsens_to], replace(condition, name=effect.worsens_to)
    if opposite := who.condition(effect.cancels):
        return (Lost(who.id, opposite),)
    facts = ruleset.game.facts(ruleset, who, who.declared, None)
    if "con" in effect.by_stat:
        bare = replace(who, conditions=tuple(each for each in who.conditions if each.name != effect.id))
        states = bare, bare.after([Gained(who.id, condition)])
        before, after = (ruleset.game.facts(ruleset, each, None, None).extra_hp() for each in states)
        condition = replace(condition, extra_hp=after - before)
    return (
        Gained(who.id, condition, effect.stacks, effect.reads_value),
        *(Gained(who.id, Condition(each.effect)) for each in effect.on_start if facts.holds(each.when)),
    )


def under(ruleset: Ruleset, who: Participant[Any], effect_ids: Iterable[str]) -> Participant[Any]:
    """With these effects, for an exchange that stands alone."""
    for effect_id in effect_ids:
        if effect_id not in ruleset.givable:
            known = ", ".join(sorted(ruleset.givable))
            raise InputError(
                f"There is no effect {effect_id[:40]!r} in {ruleset.game.name}. There are: {known}."
            )
        who = who.after(gaining(ruleset, who, Condition(effect_id)))
    return who


def first_applying(context: Context[Any], steps: Iterable[AnyStep]) -> AnyStep | None:
    return next((step for step in steps if context.holds(step.when)), None)


def effect_word(context: Context[Any], effect_id: str) -> str:
    """For the middle of a sentence: "stunned". One that only carries a number goes by its maneuver's name."""
    effect = context.ruleset.effects[effect_id]
    return f"under {context.maneuvers[0].name}" if "{" in effect.name else effect.name.lower()


def threat(context: Context[Any], step: Apply) -> str:
    return fill(step.threat, effect=effect_word(context, step.effect), **context.names)


def is_immune(context: Context[Any], step: Apply) -> bool:
    when = context.ruleset.effects[step.effect].immune_when
    return when != NEVER and context.turned().holds(when)


def rolled(ask: Asker, who: str, purpose: str, dice: Dice, tell: Callable[[int], str]) -> int:
    faces = [ask.roll(Roll(who, purpose, dice.sides, int, tell)) for _ in range(dice.count)]
    return max(1, sum(faces) + dice.bonus)


def _feet(distance: int) -> str:
    return counted(distance, "foot", "feet")


def inflict(context: Context[Any], step: Apply, ask: Asker) -> Aftermath:
    """Puts the step's effect on the context's target, rolling for whatever is dice."""
    attacker, target, effect = context.who, context.target, context.ruleset.effects[step.effect]
    if is_immune(context, step):
        return Aftermath(f"{target.name} is immune to being {effect_word(context, step.effect)}")
    value = rolled(ask, attacker.name, "distance", step.distance, _feet) if step.distance else step.value
    rounds = step.rounds
    if isinstance(rounds, Dice):
        rounds = rolled(ask, target.name, "duration", rounds, lambda face: f"for {counted(face, 'round')}")
    label = context.maneuvers[0].name if "{" in effect.name else ""
    condition = Condition(effect.id, value, rounds, by=attacker.id if effect.held else "", label=label)
    gained = gaining(context.ruleset, target, condition)
    ended = (Lost(target.id, each) for each in target.conditions if each.name == step.ends)
    if isinstance(gained[0], Lost):
        return Aftermath(
            f"{effect.name} undoes {target.name}'s {effect_word(context, effect.cancels)}", gained
        )
    suffered = gained[0].condition.name
    word, lasting = effect_word(context, suffered), counted(rounds or 0, "round")
    said = fill(step.says, effect=word, feet=_feet(value), **context.names)
    said += f" for {lasting}" if rounds and step.is_timed else ""
    return Aftermath(said, (*gained, *ended), frozenset(() if step.partial else [suffered]))
