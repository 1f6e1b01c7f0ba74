"""One tap takes back whatever a paste, a link or a backup has just brought in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from maneuvers.errors import InputError
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.app import App
from maneuvers.ui.roster.backup import Backup

_OVERTAKEN = "Things have changed since then, so it can no longer be undone."


class Reversal:
    def __init__(self, _app: App) -> None:
        self.undo: Callable[[], None] | None = None


@contextmanager
def undoable(app: App, told: str, *, with_fight: bool = False) -> Iterator[None]:
    """Without `with_fight` only the roster is watched, and the fight's code need not be loaded."""

    def state() -> Backup | None:
        return Backup.of(app) if with_fight else None

    table, everything = app.table.value, state()
    yield
    after = app.table.value, state()

    def undo() -> None:
        if (app.table.value, state()) != after:  # Another tab's work would go with it.
            raise InputError(_OVERTAKEN)
        if everything:
            everything.install(app)
        else:
            app.table.set(table)

    app.part(Reversal).undo = undo
    app.device.ask_to_persist()
    app.say(told, "Undo", "roster.take_back")


@action
def take_back(app: App, _tap: Tap) -> None:
    reversal = app.part(Reversal)
    if not reversal.undo:
        raise InputError(_OVERTAKEN)
    reversal.undo()
    reversal.undo = app.layer = None
    app.say("Undone. Everything is as it was.")
