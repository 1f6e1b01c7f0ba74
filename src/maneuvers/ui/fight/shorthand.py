"""Reads who joins a fight, as a game master would jot it down: "orc × 6", "two ogres and a troll"."""

import re

from maneuvers.errors import InputError, require_between
from maneuvers.fight.state import MAX_MEMBERS
from maneuvers.text import squashed
from maneuvers.ui.fight.session import Foe
from maneuvers.ui.table import Entry

_LONGEST = 200
_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNTS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(_WORDS, 1)}
_COUNT_AFTER = r"(.+?)(?:\s*[×*(]|\s+x)\s*(\d{1,9})\)?"
_COUNT_BEFORE = rf"(\d{{1,9}}|{'|'.join(_COUNTS)})\s*[x×*]?\s+(.+)"


def _in_roster(entries: list[Entry], name: str) -> Entry | None:
    from maneuvers.statblocks.names import singular

    spellings = filter(None, (squashed(name), squashed(singular(name))))
    return next(
        (each for wanted in spellings for each in entries if squashed(each.sheet.name) == wanted), None
    )


def _counted(entries: list[Entry], text: str) -> tuple[str, int]:
    if match := re.fullmatch(_COUNT_AFTER, text, re.IGNORECASE):
        return match[1], int(match[2])
    if match := re.fullmatch(_COUNT_BEFORE, text, re.IGNORECASE):
        return match[2], _COUNTS.get(match[1].lower()) or int(match[1])
    match = re.fullmatch(r"(.+?)\s+(\d{1,9})", text)  # "orc 6" is a count, but "Room 6" is a name.
    return (match[1], int(match[2])) if match and _in_roster(entries, match[1]) else (text, 1)


def read_foes(entries: list[Entry], system: str, text: str) -> list[Foe]:
    """Names are looked up among `entries`. Anything with statistics is read as combatants."""
    from maneuvers.statblocks import read_combatants
    from maneuvers.statblocks.entries import has_statistics
    from maneuvers.statblocks.names import singular

    text = text.strip()
    if not text:
        raise InputError("Type who joins, such as “orc × 6”.")
    if entry := _in_roster(entries, text):
        return [Foe(entry.sheet, 1, entry.id)]
    if ":" in text or len(text) > _LONGEST or has_statistics(text):
        return [Foe(sheet) for sheet in read_combatants(text, system)]
    foes = []
    for part in filter(None, map(str.strip, re.split(r"[,;]| and ", text))):
        name, count = _counted(entries, part)
        require_between("The number of foes", count, 1, MAX_MEMBERS)
        if entry := _in_roster(entries, name):
            foes.append(Foe(entry.sheet, count, entry.id))
        else:
            foes += [
                Foe(sheet, count) for sheet in read_combatants(singular(name) if count > 1 else name, system)
            ]
    return foes
