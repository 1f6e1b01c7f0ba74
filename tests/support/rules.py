"""Short ways to play an exchange between combatants given in the one-line form."""

from dataclasses import replace
from functools import cache

from maneuvers import read_combatants, resolve
from maneuvers.dice.answers import Answer, ChoicePrompt, Recorded
from maneuvers.engine import staging
from maneuvers.engine.exchange import try_exchange
from maneuvers.games import GAMES, ruleset_of, ruleset_with
from maneuvers.rules.maneuver import Effect, Maneuver

MANEUVERS = {each.id: each for system in GAMES for each in ruleset_of(system).maneuvers.values()}


@cache
def sheet(line, system):
    [combatant] = read_combatants(line, system)
    return combatant


def _sides(maneuver, actor, targets):
    system = maneuver.split(".")[0]
    lines = [targets] if isinstance(targets, str) else targets
    return sheet(actor, system), [sheet(line, system) for line in lines]


def play(maneuver, actor, targets, dice, rulings=None, **options):
    return resolve(maneuver, *_sides(maneuver, actor, targets), options=options, rulings=rulings, dice=dice)


def stage(maneuver, actor, targets, options=None, rulings=None, house_rules=None):
    """The scene that `resolve` would play, given the same arguments."""
    return staging.stage(ruleset_with(maneuver, rulings, house_rules), maneuver, actor, targets, options)


def scene_of(maneuver, actor, targets, rulings=None, **options):
    return stage(maneuver, *_sides(maneuver, actor, targets), options, rulings)


def with_house_rules(scene, *rules, maneuver=None):
    """The same scene in a game that has changed or added these maneuvers and effects."""
    game = scene.game
    every = {each.id: each for each in (*game.maneuvers, *game.effects, *rules)}.values()
    maneuvers, effects = (tuple(it for it in every if isinstance(it, kind)) for kind in (Maneuver, Effect))
    ruleset = replace(scene.ruleset, game=replace(game, maneuvers=maneuvers, effects=effects))
    sheets = [target.sheet for target in scene.targets]
    chosen = maneuver or scene.order.maneuver.id
    return staging.stage(ruleset, chosen, scene.actor.sheet, sheets, scene.options.as_dict())


def converse(scene, *replies):
    """Answer one prompt at a time, as the pad does: a number for dice, a label for a choice."""
    answers = []
    for reply in replies:
        prompt = try_exchange(scene, Recorded(answers))[0].prompt
        assert prompt, f"Nothing was left to answer with {reply!r}."
        value = prompt.labels.index(reply) if isinstance(prompt, ChoicePrompt) else reply
        answers.append(Answer(prompt.key, (value,)))
    return try_exchange(scene, Recorded(answers))[0]


def blows(result):
    """The die needed and the damage dealt, for each strike."""
    return [(strike.need, strike.damage) for strike in result.strikes]


def effects(result):
    return {effect for strike in result.strikes for effect in strike.effects}


def own_ac(result):
    return result.actor_ac.melee, result.actor_ac.missile


def cited(result):
    return {citation.switch.name for citation in result.citations}
