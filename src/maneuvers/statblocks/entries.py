"""Gathering typed lines into one entry for each combatant, however they were broken or run together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from maneuvers.core.sheet import MAX_NAME
from maneuvers.errors import InputError
from maneuvers.statblocks.adnd_gear import is_gear
from maneuvers.statblocks.classes import ADND_CLASSES, D20_CLASSES
from maneuvers.statblocks.limits import MAX_ITEM
from maneuvers.statblocks.names import QUOTED_NAME
from maneuvers.statblocks.parts import ARMS, PROSE, UNUSED, classify, is_label, labelled
from maneuvers.statblocks.scanning import is_balanced, plain, quoted

_CLASSES = sorted(name for name in D20_CLASSES | ADND_CLASSES.keys() if len(name) > 2)
_STATISTIC = re.compile(
    rf"(?<![^\s(,;])(?:ac|hd|hp|thac[0o]|bab|level|{'|'.join(_CLASSES)}) ?[:=]? ?[+−–-]?\d", re.IGNORECASE
)
_NEXT_ON_SAME_LINE = re.compile(r"[.;] (?=([^.,;:]{1,80}): ?(?:ac|hd|thac[0o]) ?[−–-]?\d)", re.IGNORECASE)
_MOST_WORDS_IN_A_NAME = 8


@dataclass
class Entry:
    name: str
    lines: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    """Lines around it that belong to no combatant."""


def entries(text: str) -> list[Entry]:
    """Lines with no statistics are titles, unless the text has nothing else, when each is a name."""
    found: list[Entry] = []
    loose: list[str] = []
    for line, after_blank in _lines(text):
        current = found[-1] if found and not loose else None
        start = head(line)
        if current and _joins(current, line, start is not None, after_blank):
            current.lines.append(line)
        elif start:
            if current and current.lines == [""]:  # "Room 4:" above a combatant is a title.
                loose = [*found.pop().titles, current.name]
            found.append(Entry(start[0], [start[1]], loose))
            loose = []
        elif _lacks_only_a_name(line, has_line_above=bool(loose)):
            found.append(Entry(loose.pop() if loose else "", [line], loose))
            loose = []
        else:
            _refuse_stray_statistics(line)
            loose.append(line)
    if not found:
        return [Entry(_require_name(line)) for line in loose]
    found[-1].titles += loose
    return found


def head(line: str) -> tuple[str, str] | None:
    """The name and the statistics, if the line starts a combatant."""
    if match := re.match(rf"({QUOTED_NAME}[^:]{{0,12}}):", line):
        return match[1], line[match.end() :]
    name, *rest = re.split("[:\N{FULLWIDTH COLON}]", line, maxsplit=1)
    if rest and (_is_a_person(name, rest[0]) if is_label(name) else not _runs_into_statistics(name)):
        return name, rest[0]
    if sentence := re.match(r"([^:;]{1,80})\. (AL [LNC][GNE]?;.*)", line):  # "Ogre. AL CE; MV 9; …"
        return sentence[1], sentence[2]
    statistic = _STATISTIC.search(line)
    if not statistic or not statistic.start() or _reads_as_statistics(line):
        return None
    name, statistics = line[: statistic.start()].rstrip(), line[statistic.start() :]
    if len(name.split()) > _MOST_WORDS_IN_A_NAME or re.search(r"\dd\d|;|^[\W\d]*$", name):
        return None
    if name.endswith("("):  # "Orc (AC 6; HD 1)"
        statistics = statistics.rstrip(" .").removesuffix(")")
    elif re.fullmatch(r"[a-z-]{4,} ?\d+", statistics, re.IGNORECASE) and statistics[:4].lower() != "thac":
        return None  # "Goblin warrior 2" is a name.
    return name.rstrip("(,;.-–— "), statistics


def has_statistics(text: str) -> bool:
    """Whether some part of the text begins with what only a combatant has."""
    parts = (part.strip() for part in re.split("[,;]", text))
    return any(_STATISTIC.match(part) or part in ("d20", "AD&D") for part in parts)


def _lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each line that has anything on it, and whether a blank one came before."""
    after_blank = True
    for line in map(str.strip, text.split("\n")):
        if line:
            start = head(line)
            position = 0
            for end in _NEXT_ON_SAME_LINE.finditer(line, len(line) - len(start[1])) if start else ():
                if not _reads_as_statistics(end[1]):
                    yield line[position : end.start()], after_blank
                    position = end.end()
            yield line[position:], after_blank
        after_blank = not line


def _joins(entry: Entry, line: str, could_start: bool, after_blank: bool) -> bool:
    """Whether a line carries on the entry before it."""
    previous = entry.lines[-1]
    is_broken = previous.endswith((",", ";", "/", " and", " or")) or not is_balanced(previous)
    if could_start:
        return is_broken and ":" not in line
    return is_broken or not after_blank or not line[0].isalpha() or _reads_as_statistics(line)


def _is_a_person(label: str, rest: str) -> bool:
    """Will, Dex and Al are names too, where a statistic follows the colon instead of a value."""
    part = labelled(plain(f"{label}: 1"))
    takes_words = part is not None and part.key in ("class", "level", PROSE)
    return not takes_words and bool(_STATISTIC.match(rest.strip()))


def _runs_into_statistics(name: str) -> bool:
    """Whether the first colon belongs to a label, as in "Orc AC: 6" or "HD 1; SA: poison"."""
    ends_in_label = is_label(re.split("[,; ]", name.strip())[-1])
    if re.search(r"\b(?:ac|hd|hp|thac[0o])\b", name, re.IGNORECASE):
        return ends_in_label or ";" in name
    return ends_in_label and bool(re.search("[,;]", name))


def _reads_as_statistics(line: str) -> bool:
    """Whether it does so from its first word."""
    if line.startswith("("):
        return False
    first, *others = re.split("[,;]", plain(line[:MAX_ITEM]), maxsplit=1)
    part = labelled(first)
    if part and part.key not in (ARMS, UNUSED, PROSE):
        return bool(part.value or others)
    if part:
        return first[:2].isupper() or ":" in first or bool(others)
    is_attack = re.search(r"\(\d*d\d|\+\d", first) and not _STATISTIC.search(first)
    return bool(is_attack) or is_gear(first.lower()) or _is_class(first, bool(others))


def _is_class(part: str, has_more: bool) -> bool:
    """A lone "Fighter 2" is somebody's name."""
    return has_more and classify(part)[0].key == "class"


def _lacks_only_a_name(line: str, *, has_line_above: bool) -> bool:
    is_whole = has_line_above or bool(re.search("[,;]", line))
    return _reads_as_statistics(line) and (
        has_statistics(line) or (is_whole and bool(re.search(r"\d", line)))
    )


def _require_name(line: str) -> str:
    is_too_long = len(line) > MAX_NAME or len(line.split()) > _MOST_WORDS_IN_A_NAME
    if is_too_long or re.search(r"\dd\d|[+;]", line):
        raise _unreadable(line)
    return line


def _refuse_stray_statistics(line: str) -> None:
    if re.search(r"(?i)\b(?:ac|hd|hp|thac0) ?[+−–-]?\d|\dd\d", line):
        raise _unreadable(line)


def _unreadable(line: str) -> InputError:
    return InputError(
        f"{quoted(line)} is not in a layout that can be read. "
        "Write a name, a colon and its statistics, like “Orc: AC 6, HD 1, Dmg 1-8”."
    )
