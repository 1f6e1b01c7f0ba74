"""Runs commands from the page: at once if they ask nothing, or else through the dice pad."""

from dataclasses import replace

from maneuvers.catalog import MANEUVERS
from maneuvers.dice.sources import roll_dice
from maneuvers.errors import InputError, UnavailableError
from maneuvers.exchange.staging import OVERRIDE_HINT
from maneuvers.fight.commands import (
    Attack,
    Command,
    Declare,
    NameWinner,
    Opportunity,
    RollInitiative,
    SetRulings,
    Surprise,
    Volley,
    decode_command,
)
from maneuvers.fight.games import ROUNDS
from maneuvers.fight.health import is_up
from maneuvers.fight.journal import Tried, try_command
from maneuvers.fight.state import Fight
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.app import App
from maneuvers.ui.dice_entry import DiceEntry
from maneuvers.ui.fight.session import Session
from maneuvers.ui.rulings import turn_for_table, turned
from maneuvers.ui.views.pad import clear_entry, entered, spoken

FRESH = DiceEntry()


def run(app: App, command: Command, dice: DiceEntry = FRESH) -> None:
    session = app.part(Session)
    before = session.fight
    try:
        tried = session.journal.do(command, dice.source)
    except UnavailableError as error:
        if not isinstance(command, Attack | Opportunity):
            raise InputError(str(error).removesuffix(OVERRIDE_HINT)) from error
        session.draft(command, dice)  # The form says why not, and offers the override.
        app.layer, app.reveal = None, "refusal"
        return
    clear_entry(app)
    if tried.prompt:
        app.reveal = "result" if tried.answers else "" if session.drafted else "screen"
        app.layer, app.announcement = None, spoken(tried.prompt)
        session.draft(command, dice.including(tried.answers))
        return
    _record(app)
    session.draft(None)
    _carry_on(app, before, command)


def _record(app: App) -> None:
    """Saves the journal. When the fight is over, the roster takes back the party's wounds."""
    session, table = app.part(Session), app.table.value
    session.store.changed()
    if session.fight.over:
        pairs = ((session.entry_of(each, table), each) for each in session.fight.members)
        app.table.set(table.changing(*(replace(entry, wounds=each.wounds) for entry, each in pairs if entry)))


def _carry_on(app: App, before: Fight, command: Command) -> None:
    session = app.part(Session)
    fight, rounds = session.fight, ROUNDS[before.system]
    if fight.round != before.round or isinstance(command, NameWinner | RollInitiative | Surprise):
        session.show_tab("")
        session.pick()
    if isinstance(command, Declare):
        # The tray moves on to the next member, unless there is still something to set for this one.
        maneuver = MANEUVERS.get(command.order.maneuver)
        has_options = maneuver and any(not option.tracked for option in maneuver.options)
        session.pick(command.who if has_options else ())
    if isinstance(command, Attack):
        due = rounds.due(fight.member(command.who), fight.moment)
        if due and due.order and due.follows_on and is_up(fight.member(command.targets[0])):
            run(app, replace(command, order=due.order))
            return
    if not app.layer:
        app.reveal = "now"


def so_far(app: App) -> tuple[Command, DiceEntry, Tried] | None:
    """The drafted command, its dice, and how far they take it."""
    session = app.part(Session)
    command, dice = session.drafted, session.dice or FRESH
    return (command, dice, try_command(session.fight, command, dice.replay)) if command else None


@action
def answer(app: App, tap: Tap) -> None:
    if (state := so_far(app)) and (prompt := state[2].prompt):
        run(app, state[0], state[1].answering(prompt, entered(app, tap)))


@action
def roll_one(app: App, _tap: Tap) -> None:
    if (state := so_far(app)) and (prompt := state[2].prompt):
        run(app, state[0], state[1].answering(prompt, roll_dice(prompt)))


@action
def roll(app: App, _tap: Tap) -> None:
    session = app.part(Session)
    if command := session.drafted:
        run(app, command, replace(session.dice or FRESH, rolling=True))


@action
def take_back(app: App, _tap: Tap) -> None:
    if state := so_far(app):
        command, dice, tried = state
        earlier = dice.taking_back(tried.answers)
        if earlier is None and isinstance(command, Volley):  # Back to marking the hits.
            app.part(Session).draft(replace(command, hits=command.hits or ()))
        else:
            app.part(Session).draft(command if earlier else None, earlier)


@action
def cancel(app: App, _tap: Tap) -> None:
    app.part(Session).draft(None)
    app.reveal = "now"


def _move_cursor(app: App, *, forward: bool) -> None:
    session = app.part(Session)
    journal = session.journal
    if not (journal.can_redo if forward else journal.can_undo):
        return
    entry = journal.entries[journal.cursor - (not forward)]
    (journal.redo if forward else journal.undo)()
    _record(app)
    session.desk.set(replace(session.desk.value, draft=None, tab=""))
    session.pick()
    app.say(f"{'Redone' if forward else 'Undone'}: {entry.account.verdict}")


@action
def undo(app: App, _tap: Tap) -> None:
    session = app.part(Session)
    if session.can_unstart:
        session.take_up(session.previous)
    else:
        _move_cursor(app, forward=False)


@action
def redo(app: App, _tap: Tap) -> None:
    _move_cursor(app, forward=True)


def with_the_same_dice(app: App, change: Command) -> None:
    """Makes the change, then reads again the dice being entered, or else those of the last action."""
    session = app.part(Session)
    command, dice, latest = session.drafted, session.dice, session.journal.latest
    if command is None and latest and latest.account.answers:
        try_command(session.fight, change, FRESH.replay)  # If it is refused, nothing has been undone yet.
        command, dice = decode_command(latest.command), DiceEntry(latest.account.answers)
        session.journal.undo()
    run(app, change)
    if command:
        run(app, command, dice or FRESH)


@action
def rule(app: App, tap: Tap) -> None:
    """From the list of rulings. The table keeps the choice for later fights too."""
    rulings = app.part(Session).fight.rulings
    if turned(rulings, tap.arg) != rulings:
        run(app, SetRulings(turned(rulings, tap.arg)))
    turn_for_table(app, tap.arg)


@action
def turn(app: App, tap: Tap) -> None:
    """From a result that the ruling changed."""
    with_the_same_dice(app, SetRulings(turned(app.part(Session).fight.rulings, tap.arg)))
    turn_for_table(app, tap.arg)
