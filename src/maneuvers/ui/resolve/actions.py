"""What the Resolve form's controls do."""

from dataclasses import replace
from typing import Any

from maneuvers.catalog import GAMES, MANEUVERS, find_maneuver
from maneuvers.core.maneuver import MAX_TARGETS, OVERRIDE
from maneuvers.core.settings import DEFAULTS
from maneuvers.dice.sources import roll_dice
from maneuvers.errors import TooLargeError
from maneuvers.exchange.attempt import Attempt, attempt
from maneuvers.exchange.resolving import run_exchange
from maneuvers.exchange.result import Result
from maneuvers.exchange.staging import refusals, require_available
from maneuvers.exchange.tidying import offered
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.advice import AdviceLayer, advised
from maneuvers.ui.app import App
from maneuvers.ui.dice_entry import DiceEntry
from maneuvers.ui.resolve.exchange import Exchange, exchange_of
from maneuvers.ui.rulings import turn_for_table
from maneuvers.ui.table import FIRST_PARTY, Entry
from maneuvers.ui.views.options import changed
from maneuvers.ui.views.pad import clear_entry, entered, spoken

NEW = "new"
"""The value of "Add someone…" in a list of combatants."""


def current(app: App) -> Exchange:
    return exchange_of(app.table.value, app.system, app.forms.value.current)


def _set(app: App, **changes: Any) -> None:
    """Any change but to the dice starts the roll afresh."""
    form = replace(replace(current(app).form, dice=None), **changes)
    app.forms.set(app.forms.value.with_current(exchange_of(app.table.value, app.system, form).form))


def _so_far(app: App) -> tuple[DiceEntry, Attempt[Result]]:
    exchange = current(app)
    dice = exchange.form.dice or DiceEntry()
    return dice, attempt(lambda script: run_exchange(exchange.scene, script), dice.replay)


def _advance(app: App, dice: DiceEntry) -> None:
    scene = current(app).scene
    require_available(scene)
    tried = attempt(lambda script: run_exchange(scene, script), dice.source)
    _set(app, dice=dice.including(tried.answers))
    clear_entry(app)
    app.reveal = "result"
    if tried.prompt:
        app.announcement = spoken(tried.prompt)


def _keep_dice(app: App) -> None:
    """After a changed ruling or score, the same dice are read again."""
    exchange = current(app)
    if exchange.form.dice and (exchange.scene.options[OVERRIDE] or not refusals(exchange.scene)):
        _advance(app, exchange.form.dice)


def arrive(app: App, address: str) -> None:
    """The address #resolve/<id> opens the form on that maneuver, with someone who can do it."""
    if maneuver_id := address.partition("#resolve/")[2]:
        app.device.replace_address("#resolve")
        app.forms.set(replace(app.forms.value, system=find_maneuver(maneuver_id).system))
        _set(app, maneuver=maneuver_id, options=DEFAULTS)
        form, table = current(app).form, app.table.value
        known = [entry.id for entry in table.of_game(app.system)]
        for entry_id in (*[app.reader] * (app.reader in known), form.actor, *known):
            if not refusals(exchange_of(table, app.system, replace(form, actor=entry_id)).scene):
                _set(app, actor=entry_id)
                break
        app.reveal = "screen"


def _seat(app: App, entry_id: int, *, as_actor: bool) -> None:
    form = current(app).form
    if as_actor:
        _set(app, actor=entry_id, options=form.options.without(OVERRIDE, GAMES[app.system].weapon))
    else:
        _set(app, targets=(entry_id, *form.targets[1:]))


@action
def seat(app: App, tap: Tap) -> None:
    as_actor = tap.arg == "actor"
    if (tap.value or NEW) != NEW:
        _seat(app, int(tap.value), as_actor=as_actor)
        return
    from maneuvers.ui.editor import add_entry

    def then(app: App, entry: Entry) -> None:
        _seat(app, entry.id, as_actor=as_actor)

    party = next(iter(app.table.value.parties(app.system)), FIRST_PARTY)
    add_entry(app, then, party if as_actor else "")


@action
def swap(app: App, _tap: Tap) -> None:
    form, game = current(app).form, GAMES[app.system]
    theirs = form.options[game.target_maneuver] if game.target_maneuver else ""
    # What one side declared is what the other now faces.
    options = form.target_options
    if game.target_maneuver and form.maneuver != game.attack.id:
        options = options.with_value(game.target_maneuver, form.maneuver)
    _set(
        app,
        actor=form.targets[0],
        targets=(form.actor,),
        maneuver=theirs,
        options=options,
        target_options=form.options,
    )


@action
def add_target(app: App, tap: Tap) -> None:
    targets = current(app).form.targets
    if len(targets) == MAX_TARGETS:
        raise TooLargeError(f"One swing reaches {MAX_TARGETS} targets at most.")
    if chosen := tap.value or tap.arg:
        _set(app, targets=(*targets, int(chosen)))


@action
def drop_target(app: App, tap: Tap) -> None:
    targets = current(app).form.targets
    _set(app, targets=tuple(each for place, each in enumerate(targets) if place != int(tap.arg)))


@action
def choose_maneuver(app: App, tap: Tap) -> None:
    exchange = current(app)
    carried = exchange.form.options.without(OVERRIDE, *exchange.scene.order.maneuver.options)
    _set(app, maneuver=find_maneuver(tap.value).id, options=carried)
    if refusals(current(app).scene):  # The weapon in hand may be all that is wrong.
        _set(app, options=carried.without(GAMES[app.system].weapon))


@action
def option(app: App, tap: Tap) -> None:
    scene = current(app).scene
    _set(app, options=changed(scene.options, offered(scene), scene, tap))


@action
def target_option(app: App, tap: Tap) -> None:
    exchange, named = current(app), GAMES[app.system].target_maneuver
    if named and (theirs := MANEUVERS.get(exchange.scene.options[named])):
        _set(app, target_options=changed(exchange.form.target_options, theirs.options, exchange.scene, tap))


@action
def edit(app: App, tap: Tap) -> None:
    from maneuvers.ui.editor import edit_entry

    edit_entry(app, current(app).entries[tap.arg], then=_keep_dice)


@action
def turn(app: App, tap: Tap) -> None:
    turn_for_table(app, tap.arg)
    if app.in_fight:
        app.say("The fight under way keeps its own rulings. Change those from its menu.")
    if not app.layer:
        _keep_dice(app)


@action
def enter_dice(app: App, _tap: Tap) -> None:
    _advance(app, DiceEntry())


@action
def roll(app: App, _tap: Tap) -> None:
    """Every die that is still to come, or all of them afresh if the last roll is over."""
    dice, tried = _so_far(app)
    _advance(app, DiceEntry(dice.answers if tried.prompt else (), rolling=True))


@action
def answer(app: App, tap: Tap) -> None:
    dice, tried = _so_far(app)
    if tried.prompt:
        _advance(app, dice.answering(tried.prompt, entered(app, tap)))


@action
def roll_one(app: App, _tap: Tap) -> None:
    dice, tried = _so_far(app)
    if tried.prompt:
        _advance(app, dice.answering(tried.prompt, roll_dice(tried.prompt)))


@action
def take_back(app: App, _tap: Tap) -> None:
    dice, tried = _so_far(app)
    _set(app, dice=dice.taking_back(tried.answers))


@action
def advise(app: App, _tap: Tap) -> None:
    exchange = current(app)
    app.open(AdviceLayer(exchange.scene, exchange.hp_left, "resolve.follow"))


@action
def follow(app: App, tap: Tap) -> None:
    line = advised(tap.arg)
    _set(app, maneuver=line.maneuver.id, options=line.options)
    app.layer, app.reveal = None, "screen"
