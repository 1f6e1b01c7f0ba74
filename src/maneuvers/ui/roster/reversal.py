"""One tap takes back whatever a paste, a link or a backup has just brought in."""

from collections.abc import Iterator
from contextlib import contextmanager

from maneuvers.errors import InputError
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.app import App
from maneuvers.ui.roster.backup import Backup


class Reversal:
    def __init__(self, _app: App) -> None:
        self.before: Backup | None = None
        self.after: Backup | None = None


@contextmanager
def undoable(app: App, told: str) -> Iterator[None]:
    before = Backup.of(app)
    yield
    reversal = app.part(Reversal)
    reversal.before, reversal.after = before, Backup.of(app)
    app.device.ask_to_persist()
    app.say(told, "Undo", "roster.take_back")


@action
def take_back(app: App, _tap: Tap) -> None:
    reversal, now = app.part(Reversal), Backup.of(app)
    before, after = reversal.before, reversal.after
    if not before or not after or (after.table, after.fight) != (now.table, now.fight):
        raise InputError("Things have changed since then, so it can no longer be undone.")
    before.install(app)
    reversal.before = reversal.after = app.layer = None
    app.say("Undone. Everything is as it was.")
