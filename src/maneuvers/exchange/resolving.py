"""Resolves an exchange that stands alone."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from maneuvers.catalog import GAMES
from maneuvers.core.modifiers import ArmorClass
from maneuvers.core.scene import Scene
from maneuvers.core.settings import Settings
from maneuvers.core.sheet import Sheet
from maneuvers.core.steps import play
from maneuvers.dice.script import Script
from maneuvers.dice.sources import Faces, Source, roll_dice, unattended
from maneuvers.exchange.attempt import Attempt, attempt, cite
from maneuvers.exchange.result import Citation, Result, sentences, strike_results
from maneuvers.exchange.staging import require_available, stage


def own_armor(scene: Scene[Any]) -> ArmorClass:
    return GAMES[scene.order.maneuver.system].armor_class(scene.actor, scene.rulings)


def run_exchange(scene: Scene[Any], script: Script) -> Result:
    require_available(scene)
    played = list(play(scene, script))
    after = scene.after(tuple(event for each in played for event in each.outcome.events))
    maneuver, armor = scene.order.maneuver, own_armor(after)
    said = sentences(scene, played) or [f"{scene.actor.name} uses {maneuver.name}: {armor}"]
    if armor.reasons and maneuver.needs_target:
        script.note(f"{scene.actor.name}: {armor} ({', '.join(armor.reasons)})")
    for remark in maneuver.remarks(after):
        script.note(remark)
    return Result(". ".join(said) + ".", strike_results(scene, played), armor, tuple(script.lines))


def try_exchange(scene: Scene[Any], source: Source) -> tuple[Attempt[Result], tuple[Citation, ...]]:
    """As far as the source can answer, with the rulings that have mattered so far."""

    def run(rulings: Settings, script: Script) -> Result:
        return run_exchange(replace(scene, rulings=rulings), script)

    tried = attempt(lambda script: run_exchange(scene, script), source)
    system = scene.order.maneuver.system
    return tried, cite(system, scene.rulings, tried, run, lambda result: (result.strikes, result.actor_ac))


def resolve(
    maneuver: str,
    actor: Sheet,
    targets: Iterable[Sheet] | Sheet = (),
    *,
    options: Mapping[str, object] | None = None,
    rulings: Mapping[str, object] | None = None,
    dice: Iterable[int] | None = None,
) -> Result:
    """Resolve one maneuver with the given faces, or with rolled ones if `dice` is None."""
    scene = stage(maneuver, actor, targets, options, rulings)
    faces = None if dice is None else Faces(dice)
    tried, citations = try_exchange(scene, unattended(faces or roll_dice))
    assert tried.outcome is not None
    if faces:
        faces.require_all_used()
    return replace(tried.outcome, citations=citations)
