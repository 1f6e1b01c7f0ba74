"""The one-line form, which takes in the line that AD&D adventures print."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from maneuvers.core.sheet import MAX_NAME
from maneuvers.errors import InputError
from maneuvers.statblocks.adnd_gear import is_gear
from maneuvers.statblocks.classes import ADND_CLASSES, D20_CLASSES
from maneuvers.statblocks.draft import Draft
from maneuvers.statblocks.fields import FIELDS
from maneuvers.statblocks.games import choose_game
from maneuvers.statblocks.limits import MAX_ITEM
from maneuvers.statblocks.names import QUOTED_NAME, read_name
from maneuvers.statblocks.parts import (
    ARMS,
    GAME,
    LABEL_SPELLINGS,
    PROSE,
    UNUSED,
    Part,
    classify,
    is_label,
    labelled,
    read_parts_of,
)
from maneuvers.statblocks.scanning import is_balanced, plain, quoted, suggestion

OWN_LINE = "One line"
ADVENTURE_LINE = "AD&D adventure line"
NO_NAME = "Unnamed"

_FIRST_STATISTIC = re.compile(
    r"(?<![^\s(,;])(?:ac|hd|hp|thac[0o]|bab|level|"
    + "|".join(sorted(name for name in D20_CLASSES | ADND_CLASSES.keys() if len(name) > 2))
    + r") ?[:=]? ?[+−–-]?\d",
    re.IGNORECASE,
)
_NEXT_ON_SAME_LINE = re.compile(r"[.;] +(?=[^.,;:]{1,80}: *(?:ac|hd|thac[0o]) ?[−–-]?\d)", re.IGNORECASE)
_KEYS = {system: {each.key for each in fields} | {"level"} for system, fields in FIELDS.items()}


@dataclass
class Entry:
    """One combatant's text, gathered from however many lines it was broken over."""

    name: str
    lines: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)


def head(line: str) -> tuple[str, str] | None:
    """The name and the statistics, if the line starts a combatant."""
    if match := re.match(rf"({QUOTED_NAME}[^:]{{0,12}}):", line):
        return match[1], line[match.end() :]
    name, *rest = re.split("[:：]", line, maxsplit=1)
    statistic = _FIRST_STATISTIC.search(line)
    if rest and not is_label(name) and not _runs_into_statistics(name):
        return name, rest[0]
    if not statistic or not statistic.start() or _continues(line):
        return None
    name, statistics = line[: statistic.start()].rstrip(), line[statistic.start() :]
    if name.endswith("("):  # "Orc (AC 6; HD 1)"
        statistics = statistics.rstrip(" .").removesuffix(")")
    return name.rstrip("(,;.-–— "), statistics


def _runs_into_statistics(name: str) -> bool:
    """Whether the first colon belongs to a label, as in "Orc AC: 6" or "HD 1; SA: poison"."""
    words = re.split(r"[,;] ?| ", name.strip())
    if re.search(r"\b(?:ac|hd|hp|thac[0o])\b", name, re.IGNORECASE):
        return is_label(words[-1]) or ";" in name
    return is_label(words[-1]) and bool(re.search("[,;]", name))


def _continues(line: str) -> bool:
    """Whether a line reads as statistics from its first word."""
    first = re.split("[,;]", plain(line[:MAX_ITEM]), maxsplit=1)[0]
    part = labelled(first)
    if part and part.key not in (ARMS, UNUSED, PROSE):
        return bool(part.value) or first != line.strip()
    return bool(part and (first[:2].isupper() or ":" in first)) or is_gear(first.lower())


def entries(text: str) -> Iterator[Entry]:
    """Lines with no statistics are titles, unless the text has nothing else, when each is a name."""
    lines = [piece.strip() for line in text.split("\n") for piece in _split_run_together(line)]
    entry: Entry | None = None
    loose: list[str] = []
    after_blank = True
    for line in lines:
        if not line:
            after_blank = True
            continue
        is_open = entry is not None and not loose
        is_mid_sentence = is_open and entry is not None and _is_unfinished(entry.lines[-1], line)
        start = None if is_mid_sentence and ":" not in line else head(line)
        if start or (not is_open and _FIRST_STATISTIC.match(line) and (loose or not _is_name(line))):
            if entry and (entry.lines != [""] or not start):
                yield entry
            elif entry:
                loose.insert(0, entry.name)  # "Room 4:" above a combatant is a title.
            name, statistics = start or (loose.pop() if loose else "", line)
            entry, loose = Entry(name, [statistics], loose), []
        elif entry and is_open and (is_mid_sentence or not after_blank or _continues(line)):
            entry.lines.append(line)
        elif not entry and not loose and _continues(line) and re.search(r"\d.*[,;]", line[:MAX_ITEM]):
            entry = Entry("", [line])
        else:
            loose.append(line)
        after_blank = False
    if entry:
        entry.titles += loose
        yield entry
    else:
        yield from (Entry(_require_name(line)) for line in loose)


def _split_run_together(line: str) -> list[str]:
    start = head(line.strip())
    if not start:
        return [line]
    first, *others = _NEXT_ON_SAME_LINE.split(start[1])
    return [line.strip().removesuffix(start[1]) + first, *others] if others else [line]


def _is_unfinished(previous: str, line: str) -> bool:
    """Whether a line break fell inside a combatant's statistics."""
    is_broken = previous.endswith((",", ";", "/", " and", " or")) or not is_balanced(previous)
    return is_broken or not line[0].isalpha() and not re.match(r'\d+ ?[^\W\d]{3}|"|<', line)


def _is_name(line: str) -> bool:
    """A lone "Fighter 2" is somebody's name."""
    return classify(plain(line[:MAX_ITEM]))[0].key == "class"


def _require_name(line: str) -> str:
    if len(line) > MAX_NAME or re.search(r"\dd\d|[+;]", line):
        raise InputError(
            f"{quoted(line)} is not a stat block that can be read. "
            "Write a name, a colon and its statistics, like “Orc: AC 6, HD 1, Dmg 1-8”."
        )
    return line


def draft_of(entry: Entry, system: str | None, fallback: str | None) -> Draft:
    name, count = read_name(entry.name)
    draft = Draft(name or NO_NAME, OWN_LINE, count=count)
    if not name:
        draft.assumed.append("no name is given")
    draft.ignored += map(quoted, entry.titles)
    try:
        parts = list(read_parts_of(" ".join(entry.lines)))
        for part in parts:
            _refuse_misspelt_label(part)
        draft.system = choose_game(parts, draft, system, fallback)
        _fill(draft, parts)
    except InputError as error:
        raise type(error)(f"{quoted(draft.name)}: {error}") from None
    return draft


def _refuse_misspelt_label(part: Part) -> None:
    """Words and then a bare number, as in "THAC 14", can be no weapon."""
    match = re.fullmatch(r"(#?[a-z][a-z0 -]*?):? (\+?)-?\d[\d/]*", part.text, re.IGNORECASE)
    if part.key != ARMS or not match or part.value != part.text or is_gear(part.text.lower()):
        return
    is_bonus = bool(match[2]) or " -" in part.text
    near = suggestion(match[1], ("BAB", "Fort", "Init") if is_bonus else [*LABEL_SPELLINGS, *ADND_CLASSES])
    if near or not is_bonus:
        raise InputError(f"{quoted(part.text)} is not understood.{near}")


def _fill(draft: Draft, parts: list[Part]) -> None:
    lists: dict[str, list[str]] = {"class": [], ARMS: []}
    for part in parts:
        if part.key in lists:
            lists[part.key].append(part.value)
        elif part.key in _KEYS[draft.system]:
            if not part.value:
                raise InputError(f"{quoted(part.text)} needs a value after it.")
            draft.put(part.key, part.value)
        elif part.key != GAME:
            draft.ignored.append(quoted(part.text))
    draft.put("class", "/".join(lists["class"]))
    draft.put("attacks" if draft.system == "d20" else "gear", ", ".join(lists[ARMS]))
    if draft.system == "adnd" and any(part.key in (UNUSED, PROSE) for part in parts):
        draft.layout = ADVENTURE_LINE
