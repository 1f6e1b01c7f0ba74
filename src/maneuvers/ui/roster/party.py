"""A party as a whole: its name, and who is in it."""

from dataclasses import dataclass, replace

from htpy import Node, div, form, h2, section

from maneuvers.core.sheet import require_name
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.app import App
from maneuvers.ui.roster.browsing import tapped_entry, tapped_party
from maneuvers.ui.roster.keeping import remove
from maneuvers.ui.views.controls import chip, chips, dock, page_header, secondary, submit, text_field

_NAME = "party-name"


@dataclass(frozen=True)
class PartyEditor:
    party: str
    members: frozenset[int]

    def view(self, app: App) -> Node:
        shelves = app.table.value.shelves(app.system)
        cards = [
            section(class_="card stack")[
                h2[name],
                chips(
                    chip(each.sheet.name, "roster.enlist", each.id, pressed=each.id in self.members)
                    for each in entries
                ),
            ]
            for name, entries in sorted(shelves.items(), key=lambda shelf: shelf[0] == "Monsters")
        ]
        return [
            page_header(self.party, chip("Delete them all", "roster.delete_party", self.party)),
            form(class_="fill", data_submit="roster.save_party", novalidate=True)[
                text_field(app, _NAME, "The party's name"),
                div(class_="cards", role="group", aria_label="Who is in it")[cards],
                dock(secondary("Cancel", "app.back"), submit("Save")),
            ],
        ]


@action
def manage_party(app: App, tap: Tap) -> None:
    app.retype(**{_NAME: tap.arg})
    app.open(PartyEditor(tap.arg, frozenset(entry.id for entry in tapped_party(app, tap))))


@action
def enlist(app: App, tap: Tap) -> None:
    if isinstance(editor := app.layer, PartyEditor):
        app.layer = replace(editor, members=editor.members ^ {tapped_entry(app, tap).id})


@action
def save_party(app: App, _tap: Tap) -> None:
    if isinstance(editor := app.layer, PartyEditor):
        table, name = app.table.value, app.typed.get(_NAME, "").strip()
        require_name("A party", name)
        moved = [
            replace(entry, party=name if entry.id in editor.members else "")
            for entry in table.of_game(app.system)
            if entry.id in editor.members or entry.party == editor.party
        ]
        app.table.set(table.changing(*moved))
        app.device.ask_to_persist()
        app.layer, app.reveal = None, "screen"


@action
def delete_party(app: App, tap: Tap) -> None:
    remove(app, tapped_party(app, tap))
    app.layer = None
