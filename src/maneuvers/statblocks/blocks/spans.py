"""Where a block lies in a paste, and what every layout needs to find its edges."""

import re
from dataclasses import dataclass
from string import capwords

from maneuvers.core.sheet import MAX_NAME
from maneuvers.statblocks.draft import NO_NAME, Draft
from maneuvers.statblocks.limits import MAX_VALUE
from maneuvers.statblocks.scanning import is_balanced, single_spaced

_LOOSE_END = re.compile(r"(?:[,;/+&−–-]|\b(?:and|or|plus|fort|ref|will|str|dex|con|touch))$", re.IGNORECASE)
_LOOSE_START = re.compile(r"[(/,;+−–-]|(?:and|or|plus|melee|ranged|touch|flat)\b")


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    drafts: list[Draft]


def new_draft(name: str, layout: str, system: str) -> Draft:
    """Books set their headings in capitals, which are no part of the name."""
    name = single_spaced(name).strip("#*:| ")
    if not name or len(name) > MAX_NAME:
        return Draft(NO_NAME, layout, system, pasted=True, assumed=["no name was found above the block"])
    return Draft(capwords(name) if name.isupper() and name.isascii() else name, layout, system, pasted=True)


def line_before(text: str, position: int, floor: int) -> tuple[int, str]:
    """Where the last line with anything on it starts, and that line, between `floor` and `position`."""
    above = text[floor:position].rstrip()
    start = above.rfind("\n") + 1
    return floor + start, above[start:]


def value_end(text: str, start: int, ceiling: int, *, is_attack: bool = False) -> int:
    """Where a value with no label after it stops: at its line's end, unless it plainly runs on."""
    end = start
    for line in re.finditer(r"\S[^\n]*", text[start : min(ceiling, start + MAX_VALUE + 1)]):
        so_far = text[start:end].strip()
        if so_far and not _runs_on(so_far, line[0], is_attack):
            break
        end = start + line.end()
    return end


def _runs_on(so_far: str, line: str, is_attack: bool) -> bool:
    if so_far in ("-", "–", "—"):
        return False
    if not is_balanced(so_far) or _LOOSE_END.search(so_far[-12:]) or _LOOSE_START.match(line):
        return True
    # An attack is whole once it has its damage, or at least its bonus.
    return is_attack and not re.search(
        r"(?:\)\W*|[+−–-]\d+(?: melee| ranged| touch)*)$", so_far[-40:].lower()
    )
