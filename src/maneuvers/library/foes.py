"""Foes from text: "orc × 6" among the roster's, whole stat lines, and a module's rooms."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from maneuvers.engine.sheet import MAX_NAME, MAX_NOTES
from maneuvers.errors import InputError
from maneuvers.games.reading import Reading, has_statistics, read, read_combatants, sheets_of
from maneuvers.library.prepared import Group
from maneuvers.library.roster import Roster, RosterEntry
from maneuvers.library.samples import is_sample
from maneuvers.statblocks.markup import HEADING, plain_lines
from maneuvers.statblocks.names import NUMBER_WORDS, has_count, singular
from maneuvers.statblocks.scanning import tidy
from maneuvers.text import squashed

_LONGEST = 200
_COUNTS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(NUMBER_WORDS, 1)}
_COUNT_AFTER = r"(.+?)(?:\s*[×*(]|\s+x)\s*(\d{1,9})\)?"
_COUNT_BEFORE = rf"(\d{{1,9}}|{'|'.join(_COUNTS)})\s*[x×*]?\s+(.+)"
_ROOM = re.compile(
    r"(?i)(?:#{1,6} +|\W{0,4}(?=(?:room|area|encounter) +#?[a-z]?\d|[a-z]?\d{1,3}[a-z]?[.)] +\W{0,2}[^\W\d]))"
    r"((?:\w+ +#?)?[a-z]?\d{1,3}[a-z]?(?:[.):]| [-–—])? *)?([^.:(]*)[.:]?(.*)"
)


class Names:
    """One game's roster, by name. The user's own come before samples, and later ones before earlier."""

    def __init__(self, roster: Roster, system: str) -> None:
        self.system, self._ascending = system, roster.is_ascending
        own_last = sorted(roster.of_game(system), key=lambda each: (not is_sample(each), -each.id))
        self._entries = {squashed(each.sheet.name): each for each in own_last}
        # A creature that was added beside a sample of its name is marked as new.
        samples = {name for name, each in self._entries.items() if is_sample(each)}
        marked = (
            (squashed(it.sheet.name.removesuffix(" (new)")), it) for it in own_last if not is_sample(it)
        )
        self._entries |= {name: each for name, each in marked if name in samples}

    def find(self, name: str) -> RosterEntry | None:
        return next(
            filter(None, (self._entries.get(squashed(it)) for it in (name, singular(name)) if squashed(it))),
            None,
        )

    def _counted(self, text: str) -> tuple[str, int]:
        if self.find(text):
            return text, 1
        if match := re.fullmatch(_COUNT_AFTER, text, re.IGNORECASE):
            return match[1], int(match[2])
        if match := re.fullmatch(_COUNT_BEFORE, text, re.IGNORECASE):
            return match[2], _COUNTS.get(match[1].lower()) or int(match[1])
        match = re.fullmatch(r"(.+?)\s+(\d{1,9})", text)  # "orc 6" is a count, but "Room 6" is a name.
        return (match[1], int(match[2])) if match and self.find(match[1]) else (text, 1)

    def _listed(self, text: str) -> Iterator[tuple[str, int]]:
        """A comma parts two foes, unless it is within a name, such as "Orc, 1st-Level Warrior"."""
        parts = [*filter(None, map(str.strip, re.split(r"[,;\n]| and (?=\S)", text)))]
        while parts:
            sizes = range(min(3, len(parts)), 1, -1)
            size = next((it for it in sizes if self.find(self._counted(", ".join(parts[:it]))[0])), 1)
            size += size == 1 and bool(re.match(r"(?i)\d+(?:st|nd|rd|th)\b", "".join(parts[1:2])))
            yield self._counted(", ".join(parts[:size]))
            del parts[:size]

    def are_known(self, text: str) -> bool:
        return len(text) <= _LONGEST and all(
            self.find(name) for name, _ in [*self._listed(text)] or [("", 0)]
        )

    def foes(self, text: str) -> list[Group]:
        """Anything with statistics is read as combatants."""
        if not (text := text.strip()):
            raise InputError("Type who joins, such as “orc × 6”.")
        if not self.are_known(text) and (":" in text or len(text) > _LONGEST or has_statistics(text)):
            sheets_of(readings := read(text, self.system, ascending=self._ascending))
            return [Group(each.combatant, count) for each, count in alike(readings) if each.combatant]
        foes = []
        for name, count in self._listed(text):
            if entry := self.find(name):
                foes.append(Group(entry.sheet, count, entry.id))
            else:
                foes += [
                    Group(it, count)
                    for it in read_combatants(singular(name) if count > 1 else name, self.system)
                ]
        return foes


def alike(readings: Iterable[Reading]) -> Iterator[tuple[Reading, int]]:
    """Orc 1, Orc 2 and Orc 3 are three of Orc, unless their hit points differ."""
    for name, kind in groupby(readings, lambda each: each.name):
        first, *others = kind
        sheets = {each.combatant and replace(each.combatant, name=name) for each in (first, *others)}
        if len(sheets) == 1 and others and first.combatant:
            yield replace(first, combatant=sheets.pop()), 1 + len(others)
        else:
            yield from ((each, 1) for each in (first, *others))


@dataclass(frozen=True)
class Room:
    name: str
    text: str
    """What is to be read as stat blocks."""
    named: tuple[Group, ...]
    """Those that are only named, on lines of their own."""
    notes: str


def rooms(text: str, names: Names, creatures: Iterable[str]) -> list[Room]:
    """A heading, a number or "Room 4" starts one, unless it is the name of one of the `creatures`."""
    found, taken = [("", list[str]())], {squashed(singular(each)) for each in creatures}
    for line in tidy(text).split("\n"):
        title, plain = _ROOM.fullmatch(line.strip().replace("**", "")), plain_lines(line).strip()
        is_foe = has_statistics(plain) or has_count(plain) or names.are_known(plain)
        is_named = (
            title and squashed(singular(title[2])) in taken and not re.match("[A-Za-z]", title[1] or "")
        )
        if (
            title
            and not is_named
            and (plain.startswith(HEADING) or not is_foe or (title[3][:1] == " " and title[1]))
        ):
            is_short = len(title[2].split()) <= 5 and title[3][:1] != "("
            name = (title[1] or "") + title[2] * (is_short or not title[1])
            found.append(
                (plain_lines(name.replace(". ", ".\0")).replace("\0", " ").strip(" .:")[:MAX_NAME], [])
            )
            line = title[3] if is_short else title[2] + line.strip().replace("**", "")[title.end(2) :]  # noqa: PLW2901
        found[-1][1].append(line)
    return [_room(name, lines, names) for name, lines in found]


def _room(name: str, lines: list[str], names: Names) -> Room:
    """A line that only names foes is taken out, unless it may be the name above a block."""
    named, rest, notes = list[Group](), list[str](), list[str]()
    plain = [plain_lines(each).strip() for each in lines]
    has_blocks = any(has_statistics(each) and not each.partition(":")[2].count(" ") > 2 for each in plain)
    for line, text in zip(lines, plain, strict=True):
        is_bare = not (has_statistics(text) or text.startswith(HEADING) or ":" in text)
        is_known = names.are_known(text) and (not has_blocks or text[0].isdecimal())
        if is_bare and (is_known or (has_count(text) and not (has_blocks and text.endswith(")")))):
            named += names.foes(text)
            continue
        rest.append(line)
        notes += [text] * bool(not has_statistics(text) and re.search(r" .*[.!?]$|(?: [a-z]+){5}", text))
    return Room(name, "\n".join(rest), tuple(named), "\n".join(notes)[:MAX_NOTES])
