"""Adding or editing one combatant, by fields or as one typed line."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from htpy import Node, datalist, details, div, form, option, p, summary

from maneuvers.core.sheet import Sheet
from maneuvers.errors import InputError
from maneuvers.statblocks import FIELDS, Field, read_combatants, read_parts, write_line, write_parts
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.table import Entry
from maneuvers.ui.views.controls import dock, page_header, secondary, segments, submit, text_field

if TYPE_CHECKING:
    from maneuvers.ui.app import App

Saver = Callable[["App", Sheet, str], None]
"""Takes the sheet, and the name of its party."""

_EXAMPLES = {
    "d20": "Mara: level 11, AC 22, hp 94, BAB +11, Fort +9, longsword +16/+11/+6 (1d8+6/19-20)",
    "adnd": "Brann: fighter 7, AC 4, hp 48, STR 17, DEX 15, halberd",
}
_LINE, _PARTY = "edit-line", "edit-party"
_MAY_BE_NEGATIVE = frozenset({"ac", "touch", "flat_footed", "thac0", "bab", "fort", "ref", "will", "init"})
# Shown at once too: the scores that AD&D's checks assume, and the class that holds a d20 character's level.
_ALSO_MAIN = {"adnd": ("str", "dex"), "d20": ("class",)}


def _name(key: str) -> str:
    return f"edit-{key}"


@dataclass(frozen=True)
class Editor:
    system: str
    title: str
    save: Saver
    as_line: bool
    asks_party: bool

    def view(self, app: "App") -> Node:
        modes = {"line": "One line", "fields": "Fields"}
        parties = datalist(id="parties")[
            (option(value=name) for name in app.table.value.parties(self.system))
        ]
        party = text_field(app, _PARTY, "Party, if in one", suggestions="parties")
        return [
            page_header(self.title, segments(modes, "line" if self.as_line else "fields", "editor.mode")),
            form(".fill", data_submit="editor.save", novalidate=True)[
                div(".card.stack")[
                    self._line(app) if self.as_line else self._fields(app),
                    self.asks_party and [party, parties],
                    p(".hint")["Only the name is required. What is left out is asked for at the table."],
                ],
                dock(secondary("Cancel", "app.back"), submit("Save")),
            ],
        ]

    def _line(self, app: "App") -> Node:
        return [text_field(app, _LINE, "Line", rows=4), p(".hint")[f"Like this: {_EXAMPLES[self.system]}"]]

    def _fields(self, app: "App") -> Node:
        def box(field: Field) -> Node:
            return text_field(
                app,
                _name(field.key),
                field.label,
                f"e.g. {field.example}",
                rows=2 if field.key in {"gear", "attacks"} else 0,
                numeric=field.numeric,
                signed=field.key in _MAY_BE_NEGATIVE,
                wide=field.key == "name",
            )

        fields = FIELDS[self.system]
        shown = [field for field in fields if field.main or field.key in _ALSO_MAIN[self.system]]
        more = [field for field in fields if field not in shown]
        return [div(".fields")[map(box, shown)], details[summary["More"], div(".fields")[map(box, more)]]]

    def read(self, app: "App") -> Sheet:
        if not self.as_line:
            return read_parts(
                self.system, {each.key: app.typed.get(_name(each.key), "") for each in FIELDS[self.system]}
            )
        sheets = read_combatants(app.typed.get(_LINE, ""), self.system)
        if len(sheets) != 1:
            raise InputError(
                f"That is {len(sheets)} combatants. To add several at once, paste them on the Roster."
            )
        return sheets[0]

    def is_blank(self, app: "App") -> bool:
        names = [_LINE] if self.as_line else [_name(each.key) for each in FIELDS[self.system]]
        return not any(app.typed.get(name, "").strip() for name in names)


def _fill(app: "App", system: str, sheet: Sheet | None) -> None:
    parts = write_parts(sheet) if sheet else {}
    app.retype(**{_name(field.key): parts.get(field.key, "") for field in FIELDS[system]})
    app.retype(**{_LINE: write_line(sheet) if sheet else ""})


def open_editor(
    app: "App", system: str, sheet: Sheet | None, save: Saver, *, party: str | None = None
) -> None:
    """With no sheet, it starts as a blank line. With no party, it does not ask for one."""
    _fill(app, system, sheet)
    app.retype(**{_PARTY: party or ""})
    title = f"Edit {sheet.name}" if sheet else "New combatant"
    app.open(Editor(system, title, save, as_line=sheet is None, asks_party=party is not None))


def edit_entry(app: "App", entry: Entry, then: Callable[["App"], None] = lambda _app: None) -> None:
    def keep(app: "App", sheet: Sheet, party: str) -> None:
        table = app.table.value
        latest = table.find(entry.id)  # Another tab may have changed or deleted it meanwhile.
        app.table.set(
            table.changing(replace(latest, sheet=sheet, party=party))
            if latest
            else table.adding(sheet, party)
        )
        app.device.ask_to_persist()
        if app.in_fight:
            app.say("Saved for later fights. To change the one under way, use ⋯ on its board.")
        then(app)

    open_editor(app, entry.sheet.system, entry.sheet, keep, party=entry.party)


def add_entry(app: "App", then: Callable[["App", Entry], None], party: str = "") -> None:
    def keep(app: "App", sheet: Sheet, party: str) -> None:
        app.table.set(app.table.value.adding(sheet, party))
        app.device.ask_to_persist()
        then(app, app.table.value.entries[-1])

    open_editor(app, app.system, None, keep, party=party)


@action
def mode(app: "App", tap: Tap) -> None:
    if isinstance(editor := app.layer, Editor) and editor.as_line != (tap.arg == "line"):
        _fill(app, editor.system, None if editor.is_blank(app) else editor.read(app))
        app.layer = replace(editor, as_line=not editor.as_line)


@action
def save(app: "App", _tap: Tap) -> None:
    if isinstance(editor := app.layer, Editor):
        editor.save(app, editor.read(app), app.typed.get(_PARTY, "").strip())
        if app.layer is editor:
            app.layer = None
