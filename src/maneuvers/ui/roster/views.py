"""The pieces that the list, the preview and the offers share."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from htpy import Node, datalist, dd, div, dl, dt, fragment, input, label, li, option, p, span, strong, ul  # noqa: A004
from markupsafe import Markup

from maneuvers.catalog import GAMES
from maneuvers.core.settings import Pick, Setting, Settings, Switch
from maneuvers.core.sheet import Sheet
from maneuvers.text import counted, listed, number
from maneuvers.ui.app import App
from maneuvers.ui.roster.merging import Arrival
from maneuvers.ui.table import MAX_ENTRIES, Entry
from maneuvers.ui.views.controls import option_button, text_field

if TYPE_CHECKING:
    from maneuvers.fight.journal import Journal

_LONG_VALUE = 18
_NAMES_LISTED = 8


def some_of(names: Sequence[str]) -> str:
    rest = len(names) - _NAMES_LISTED
    return listed([*names[:_NAMES_LISTED], f"{rest} more"] if rest > 1 else names)


@lru_cache(maxsize=MAX_ENTRIES)
def nameplate(entry: Entry) -> Markup:
    """A name with a few words, and the two numbers that are looked up most."""
    sheet = entry.sheet
    left = f"{number(entry.hp)}/" if entry.wounds and entry.hp is not None else ""
    return Markup(
        fragment[
            span(class_="named")[
                strong[sheet.name], " ", span(class_="hint")[GAMES[sheet.system].describe(sheet)]
            ],
            " ",
            span(class_="vitals")[
                span[f"AC {'?' if sheet.ac is None else number(sheet.ac)}"],
                " ",
                span[f"{left}{'?' if sheet.hp is None else sheet.hp} hp"],
            ],
        ]
    )


@lru_cache(maxsize=256)
def facts(sheet: Sheet) -> Markup:
    """All that a sheet says. It comes from the writer, so nothing that was read can be missing."""
    from maneuvers.statblocks import FIELDS, write_parts

    parts = write_parts(sheet)
    shown = [(field.label, parts.get(field.key)) for field in FIELDS[sheet.system] if field.key != "name"]
    rows = [
        div(class_="long" if len(value) > _LONG_VALUE else None)[dt[caption], dd[value]]
        for caption, value in shown
        if value
    ]
    return Markup(dl(class_="facts")[rows] if rows else p(class_="hint")["Only the name is known."])


def fate(arrival: Arrival) -> Node:
    """What a namesake in the roster means for a newcomer."""
    if arrival.is_known:
        return p(class_="fate hint")["Already in your roster."]
    if arrival.replaces:
        return p(class_="fate warning")[f"Replaces your {arrival.entry.sheet.name}."]
    return arrival.clashes and p(class_="fate")["Added beside the one that you have."]


def clash_choice(planned: Sequence[Arrival], do: str, *, replacing: bool) -> Node:
    names = [each.namesake.sheet.name for each in planned if each.clashes and each.namesake]
    return (
        bool(names)
        and div(class_="card stack", role="group", aria_labelledby="clash")[
            p(id="clash")[f"You already have {some_of(names)}, with other numbers."],
            div(class_="bar")[
                option_button("Keep both", do, "both", chosen=not replacing),
                option_button("Replace mine", do, "replace", chosen=replacing),
            ],
        ]
    )


def outcome(planned: Sequence[Arrival]) -> str:
    added = [each.entry.sheet.name for each in planned if each.is_new]
    replaced = [each.entry.sheet.name for each in planned if each.replaces]
    told = (("Added", added), ("Replaced", replaced))
    return " ".join(f"{verb} {some_of(names)}." for verb, names in told if names)


def party_field(app: App, name: str, system: str) -> Node:
    return [
        text_field(app, name, "Party, if in one", live="roster.redraw", suggestions="parties"),
        datalist(id="parties")[(option(value=each) for each in app.table.value.parties(system))],
    ]


def file_button(text: str) -> Node:
    """Any file will do: what it holds is told from its text, and phones disagree about types."""
    return label(class_="chip file")[text, input(type="file", name="file", data_change="roster.open_file")]


def _meaning(switch: Setting[Any], rulings: Settings) -> str:
    if isinstance(switch, Switch):
        return switch.meaning(on=rulings[switch])
    return switch.choices[rulings[switch]] if isinstance(switch, Pick) else str(rulings[switch])


def ruling_changes(mine: Settings, theirs: Settings) -> Node:
    """None if there are none."""
    changes = [
        li[
            strong[f"{switch.label}: "],
            _meaning(switch, theirs),
            p(class_="hint")[f"Yours now: {_meaning(switch, mine)}"],
        ]
        for game in GAMES.values()
        for switch in game.switches
        if mine[switch] != theirs[switch]
    ]
    return ul(class_="points")[changes] if changes else None


def fight_summary(journal: "Journal") -> str:
    fight = journal.fight
    when = "finished" if fight.over else fight.title.lower()
    who = some_of([member.name for member in fight.present]) or "nobody"
    return f"{GAMES[fight.system].name}, {when}, with {who}"


def headcount(entries: Sequence[Entry]) -> str:
    counts = {game.name: sum(each.sheet.system == game.id for each in entries) for game in GAMES.values()}
    by_game = listed(f"{count} for {name}" for name, count in counts.items() if count)
    return counted(len(entries), "combatant") + (f" ({by_game})" if entries else "")
