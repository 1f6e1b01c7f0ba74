"""The list: parties, monsters and characters, with one row unfolded at a time."""

from functools import lru_cache

from htpy import Node, div, h2, li, p, section, span, ul
from markupsafe import Markup

from maneuvers.catalog import GAMES
from maneuvers.text import counted, squashed
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.app import App
from maneuvers.ui.roster.backing_up import safari_warning
from maneuvers.ui.roster.browsing import QUERY, Browsing
from maneuvers.ui.roster.views import facts, file_button, nameplate, some_of
from maneuvers.ui.table import MAX_ENTRIES, Entry
from maneuvers.ui.views.controls import (
    chip,
    chips,
    dock,
    game_switch,
    page_header,
    primary,
    secondary,
    tap,
    text_field,
)

SHELF_LENGTH = 60
"""A longer shelf is cut short until it is asked for, so that a tap costs the same in any roster."""


@lru_cache(maxsize=MAX_ENTRIES)
def _searched_text(entry: Entry) -> str:
    sheet = entry.sheet
    weapons = (each.name for each in (*getattr(sheet, "weapons", ()), *getattr(sheet, "attacks", ())))
    kind = getattr(sheet, "creature_type", "")
    parts = (sheet.name, entry.party, GAMES[sheet.system].describe(sheet), kind, *weapons)
    return " ".join((sheet.name.casefold(), *map(squashed, parts)))


def _found(app: App, system: str) -> dict[str, list[Entry]]:
    """A party keeps its marching order, and the other shelves go by name."""
    words = [squashed(word) or word for word in app.typed.get(QUERY, "").split()]
    shelves = {}
    for name, entries in app.table.value.shelves(system).items():
        if found := [each for each in entries if all(word in _searched_text(each) for word in words)]:
            shelves[name] = found if found[0].party else sorted(found, key=lambda e: e.sheet.name.casefold())
    return shelves


def _count(shelves: dict[str, list[Entry]]) -> int:
    return sum(map(len, shelves.values()))


def _row(entry: Entry, *contents: Node) -> Markup:
    expanded = str(bool(contents)).lower()
    return Markup(
        li(class_="card kept", id=f"entry-{entry.id}")[
            tap("nameplate", nameplate(entry), "roster.unfold", entry.id, aria_expanded=expanded), contents
        ]
    )


@lru_cache(maxsize=MAX_ENTRIES)
def _folded_row(entry: Entry) -> Markup:
    return _row(entry)


def _unfolded_row(entry: Entry) -> Markup:
    tools = {
        "Edit": "roster.edit",
        **({"Heal": "roster.heal"} if entry.wounds else {}),
        "Maneuvers": "roster.show_maneuvers",
        "Share": "roster.share_entry",
        "Copy line": "roster.copy_line",
        "Duplicate": "roster.duplicate",
        "Delete": "roster.delete",
    }
    buttons = chips(chip(text, do, entry.id) for text, do in tools.items())
    return _row(entry, div(class_="stack unfolded")[facts(entry.sheet), buttons])


def _shelf(browsing: Browsing, name: str, entries: list[Entry]) -> Node:
    length = len(entries) if name in browsing.in_full else SHELF_LENGTH
    shown = [each for place, each in enumerate(entries) if place < length or each.id == browsing.sought]
    rows = "".join((_unfolded_row if each.id == browsing.opened else _folded_row)(each) for each in shown)
    party_tools = entries[0].party and chips(
        [
            chip("Share", "roster.share_party", name, name=f"Share {name}"),
            chip("Manage", "roster.manage_party", name, name=f"Manage {name}"),
        ]
    )
    return section(class_="shelf stack")[
        div(class_="shelf-head")[h2[name, " ", span(class_="hint")[len(entries)]], party_tools],
        ul(class_="cards plain")[Markup(rows)],
        len(shown) < len(entries) and chip(f"Show all {len(entries)}", "roster.show_shelf", name),
    ]


def _nobody(app: App) -> Node:
    game, query = GAMES[app.system], app.typed.get(QUERY, "").strip()
    if not query:
        return p(class_="card")[f"There is nobody for {game.name} yet. Paste a stat block, or add someone."]
    elsewhere = [
        f" {other.name} has {count}." for other in GAMES.values() if (count := _count(_found(app, other.id)))
    ]
    return p(class_="card")[f"Nobody in {game.name} matches “{query}”.", elsewhere]


def view(app: App) -> Node:
    browsing, shelves = app.part(Browsing), _found(app, app.system)
    deleted = [entry.sheet.name for _, entry in browsing.deleted[-1]] if browsing.deleted else []
    tools = [
        chip("Share rulings", "roster.share_rulings"),
        chip("Backup", "roster.show_backup"),
        file_button("Open file"),
        bool(deleted) and chip(f"Bring back {some_of(deleted)}", "roster.undelete"),
    ]
    return [
        page_header("Roster", game_switch(app.system)),
        safari_warning(app),
        div(class_="roster-tools")[
            text_field(app, QUERY, "Search", "orc, cleric, long bow…", live="roster.search"), chips(tools)
        ],
        [_shelf(browsing, name, entries) for name, entries in shelves.items()] or _nobody(app),
        dock(secondary("Add someone", "roster.add"), primary("Paste a stat block", "roster.paste")),
    ]


@action
def search(app: App, _tap: Tap) -> None:
    app.announcement = counted(_count(_found(app, app.system)), "combatant")


@action
def unfold(app: App, tap: Tap) -> None:
    browsing = app.part(Browsing)
    browsing.opened = 0 if browsing.opened == int(tap.arg) else int(tap.arg)
    app.reveal = f"entry-{tap.arg}"


@action
def show_shelf(app: App, tap: Tap) -> None:
    app.part(Browsing).in_full.add(tap.arg)


@action
def redraw(_app: App, _tap: Tap) -> None:
    """For a field whose text the view reads."""
