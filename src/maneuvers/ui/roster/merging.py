"""Brings newcomers into a roster that may already have someone of the same name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from maneuvers.core.sheet import MAX_NAME
from maneuvers.ui.roster.parcel import Newcomer
from maneuvers.ui.table import Entry, Table

_Place = tuple[str, str, str]


def _place(who: Entry | Newcomer) -> _Place:
    """Namesakes clash only within one game and one party."""
    return who.sheet.system, who.party, who.sheet.name.casefold()


def _set_apart(newcomer: Newcomer, word: str, taken: set[_Place]) -> Newcomer:
    """A second Orc is "Orc (new)", and a third "Orc (new 2)". A bare number would read as a count."""
    renamed = newcomer
    for number in count(1):
        if _place(renamed) not in taken:
            break
        suffix = f" ({word})" if number == 1 else f" ({word} {number})"
        name = newcomer.sheet.name[: MAX_NAME - len(suffix)] + suffix
        renamed = replace(newcomer, sheet=replace(newcomer.sheet, name=name))
    return renamed


def _next_id(table: Table) -> int:
    return max((entry.id for entry in table.entries), default=0) + 1


@dataclass(frozen=True)
class Arrival:
    """What would become of one newcomer."""

    entry: Entry
    namesake: Entry | None = None
    is_known: bool = False
    """The roster has it already, number for number."""

    @property
    def clashes(self) -> bool:
        return self.namesake is not None and not self.is_known

    @property
    def is_new(self) -> bool:
        return not (self.is_known or self.replaces)

    @property
    def replaces(self) -> bool:
        return self.clashes and self.namesake is not None and self.namesake.id == self.entry.id


def arrivals(table: Table, newcomers: Sequence[Newcomer], *, replacing: bool) -> list[Arrival]:
    unmatched = {_place(entry): entry for entry in reversed(table.entries)}
    taken, ids, planned = set(unmatched), count(_next_id(table)), []
    for newcomer in newcomers:
        namesake = unmatched.pop(_place(newcomer), None)
        if namesake and Newcomer.of(namesake) == newcomer:
            planned.append(Arrival(namesake, namesake, is_known=True))
        elif namesake and replacing:
            planned.append(Arrival(newcomer.as_entry(namesake.id), namesake))
        else:
            entry = _set_apart(newcomer, "new", taken).as_entry(next(ids))
            taken.add(_place(entry))
            planned.append(Arrival(entry, namesake))
    return planned


def merged(table: Table, planned: Sequence[Arrival]) -> Table:
    entries = {entry.id: entry for entry in (*table.entries, *(each.entry for each in planned))}
    return replace(table, entries=tuple(entries.values()))


def with_copy(table: Table, entry: Entry) -> Table:
    """The copy comes last, unhurt."""
    copy = _set_apart(Newcomer(entry.sheet, entry.party), "copy", set(map(_place, table.entries)))
    return table.adding(copy.sheet, copy.party)


def with_restored(table: Table, removed: Sequence[tuple[int, Entry]]) -> Table:
    """Each goes back to its place in the list, and keeps its id unless that has been given away."""
    entries, taken = list(table.entries), {entry.id for entry in table.entries}
    spare_ids = count(max(_next_id(table), *(entry.id + 1 for _, entry in removed)))
    for place, entry in removed:
        entries.insert(place, replace(entry, id=next(spare_ids)) if entry.id in taken else entry)
    return replace(table, entries=tuple(entries))
