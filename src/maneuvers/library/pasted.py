"""What a paste holds, as its preview shows it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, starmap

from maneuvers.errors import InputError
from maneuvers.games.reading import Reading, read
from maneuvers.library.foes import Names, alike, rooms
from maneuvers.library.roster import Roster
from maneuvers.statblocks.scanning import MAX_TEXT, require_at_most
from maneuvers.text import fingerprint


@dataclass(frozen=True)
class Found:
    """A combatant in the text, or a group. It keeps its correction while the text around it changes."""

    reading: Reading
    count: int = 1
    entry: int = 0
    """In the roster, for one that the text only names."""
    key: str = ""
    """From its name, and from how many of that name come before it."""


@dataclass(frozen=True)
class Section:
    """A room, or the whole of a paste for the roster."""

    found: tuple[Found, ...]
    name: str = ""
    notes: str = ""


def sections(
    text: str, system: str, roster: Roster, answers: dict[str, str], *, as_rooms: bool
) -> list[Section]:
    def readings(text: str) -> list[Reading]:
        return read(text, fallback=system, ascending=roster.is_ascending, answers=answers)

    def with_numbers(text: str) -> list[Reading]:
        """A room's prose is nobody."""
        return read(text, fallback=system, ascending=roster.is_ascending, answers=answers, bare_names=False)

    def keyed(found: list[Found]) -> tuple[Found, ...]:
        names = (
            fingerprint(it.reading.combatant.name if it.reading.combatant else it.reading.name)
            for it in found
        )
        return tuple(
            replace(it, key=f"{name}-{next(seen[name])}") for it, name in zip(found, names, strict=True)
        )

    seen: defaultdict[str, Iterator[int]] = defaultdict(count)
    if not as_rooms:
        return [Section(keyed([*map(Found, readings(text))]))]
    require_at_most("The text", len(text), MAX_TEXT)
    found = []
    for room in rooms(text, Names(roster, system), (each.name for each in with_numbers(text))):
        named = [Found(Reading(it.sheet.name, it.sheet), it.count, it.entry) for it in room.named]
        unnoted = (
            replace(it, left_out=tuple(line for line in it.left_out if line.strip() not in room.notes))
            for it in with_numbers(room.text)
        )
        if foes := [*starmap(Found, alike(unnoted)), *named]:
            found.append(Section(keyed(foes), room.name, room.notes))
    if not found:
        raise InputError("No foes were found. Give their statistics, or name them on lines like “orc × 6”.")
    return found
