"""The controls above the cards: search, and whose rules to show."""

from htpy import Node, div, option, p

from maneuvers.catalog import GAMES
from maneuvers.text import counted
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.app import App, Frame
from maneuvers.ui.reference.search import matching
from maneuvers.ui.table import Entry
from maneuvers.ui.views.controls import chip, grouped_options, page_header, picker, text_field

_QUERY, _READER = "rules-query", "rules-reader"


def _reader(app: App) -> Entry | None:
    return app.table.value.find(app.reader)


def _query(app: App) -> str:
    return app.typed.get(_QUERY, "").strip()


def view(app: App) -> Node:
    reader, query = _reader(app), _query(app)
    groups = {
        game.name: {str(each.id): each.sheet.name for each in app.table.value.of_game(game.id)}
        for game in GAMES.values()
    }
    readers: Node = [option(value="")["Everyone"], grouped_options(groups, str(reader.id if reader else ""))]
    own = None
    if reader:
        from maneuvers.ui.reference.own_sheet import own_sheet

        own = own_sheet(reader.sheet, app.table.value.rulings, matching(query))
    return [
        page_header("Rules", chip("Print", "reference.print_page")),
        div(class_="rule-tools")[
            text_field(app, _QUERY, "Search", "prone, crossbow…", live="reference.search"),
            picker(_READER, "Rules for", readers, "reference.choose_reader", small=True),
        ],
        query and not matching(query) and p(class_="hint")[f"No card has “{query}”."],
        own,
    ]


def arrive(app: App, address: str) -> None:
    """A link to a card must not land on one that a search has hidden."""
    if address != "#rules" and (_query(app) or _reader(app)):
        app.retype(**{_QUERY: ""})
        app.reader = 0
        app.reveal = address.removeprefix("#")


def finish(app: App, frame: Frame) -> None:
    frame.cards = frozenset() if _reader(app) else matching(_query(app)) if _query(app) else None


@action
def search(app: App, _tap: Tap) -> None:
    if query := _query(app):
        app.announcement = counted(len(matching(query)), "card")


@action
def choose_reader(app: App, tap: Tap) -> None:
    app.reader = int(tap.value or 0)


@action
def print_page(app: App, _tap: Tap) -> None:
    app.device.print_page()
