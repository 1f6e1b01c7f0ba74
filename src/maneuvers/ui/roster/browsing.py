"""Where the user is in the list. None of it is saved."""

from dataclasses import replace

from maneuvers.errors import InputError
from maneuvers.ui.actions import Tap
from maneuvers.ui.app import App
from maneuvers.ui.table import Entry

QUERY = "roster-query"


class Browsing:
    def __init__(self, _app: App) -> None:
        self.opened = 0
        """The id of the entry whose row is unfolded."""
        self.sought = 0
        """The id of an entry to list, however far down its shelf it is."""
        self.in_full: set[str] = set()
        """The long shelves that are shown whole."""
        self.deleted: list[list[tuple[int, Entry]]] = []
        """Each deletion's entries with their places, the latest last."""


def tapped_entry(app: App, tap: Tap) -> Entry:
    if entry := app.table.value.find(int(tap.arg)):
        return entry
    raise InputError("That combatant is no longer in the roster.")


def tapped_party(app: App, tap: Tap) -> list[Entry]:
    if members := [entry for entry in app.table.value.of_game(app.system) if entry.party == tap.arg]:
        return members
    raise InputError("That party is no longer in the roster.")


def show(app: App, entry: Entry, *, unfolded: bool = False) -> None:
    """Brings an entry into view, whichever game and search were on show."""
    browsing = app.part(Browsing)
    app.forms.set(replace(app.forms.value, system=entry.sheet.system))
    app.retype(**{QUERY: ""})
    browsing.sought = entry.id
    browsing.opened = entry.id if unfolded else 0
    app.reveal = f"entry-{entry.id}"
