"""The name position of a line: a name, perhaps in quotes, perhaps with a count."""

import json
import re

from maneuvers.errors import InputError, require_between
from maneuvers.statblocks.limits import MAX_COMBATANTS
from maneuvers.statblocks.scanning import quoted, single_spaced, tidy

QUOTED_NAME = r'"(?:[^"\\]|\\.)*"'

_COUNT_AFTER = re.compile(r"\((?:[x×] ?)?(\d{1,9})\)$|(?:×| x) ?(\d{1,9})$", re.IGNORECASE)
_COUNT_BEFORE = re.compile(
    r"(\d{1,9})(?: ?[x×] | ?×| (?=.*(?:s|men)(?: [(\[][^()\[\]]*[)\]])?$))", re.IGNORECASE
)

# Plural ending: singular ending. The first that fits is used.
_ENDINGS = (
    {"wolves": "wolf", "elves": "elf", "dwarves": "dwarf", "thieves": "thief", "knives": "knife"}
    | {"hooves": "hoof", "staves": "staff", "teeth": "tooth", "feet": "foot", "mice": "mouse"}
    | {"zombies": "zombie", "pixies": "pixie", "nixies": "nixie", "brownies": "brownie", "ies": "y"}
    | {"cyclops": "cyclops", "men": "man", "fungi": "fungus", "antennae": "antenna"}
    | {"sses": "ss", "ches": "ch", "shes": "sh", "nxes": "nx", "oxes": "ox", "uses": "us"}
    | {"ss": "ss", "us": "us", "is": "is", "s": ""}
)


def singular(name: str) -> str:
    qualifier = re.search(r" of |[ -]at[ -]| [(\[]|,", name, re.IGNORECASE)
    end = qualifier.start() if qualifier else len(name)
    for plural, ending in _ENDINGS.items():
        start = end - len(plural)
        if end > 2 and start >= 0 and name[start:end].lower() == plural:
            old = name[start:end]
            new = ending.upper() if old.isupper() else ending.capitalize() if old.istitle() else ending
            return name[:start] + new + name[end:]
    return name


def read_name(text: str) -> tuple[str, int | None]:
    """The name, and the count if there is one. Quotes keep a name exactly as it is."""
    text = text.strip()
    if match := re.match(QUOTED_NAME, text):
        rest = single_spaced(text[match.end() :])
        after = _COUNT_AFTER.fullmatch(rest) or _COUNT_AFTER.fullmatch(" " + rest)
        if after or not rest:
            return _unquoted(match[0]), _count(after) if after else None
    text = single_spaced(text)
    if match := _COUNT_AFTER.search(text) or _COUNT_BEFORE.match(text):
        name, count = (text[: match.start()] + text[match.end() :]).strip(), _count(match)
        return singular(name) if count > 1 else name, count
    return text, None


def in_quotes(name: str) -> str:
    """With an escape for each character that would not survive being pasted."""
    return "".join(
        character if character.isprintable() and tidy(character) == character else _escaped(character)
        for character in json.dumps(name, ensure_ascii=False)
    )


def _escaped(character: str) -> str:
    return json.dumps(character)[1:-1] if ord(character) > 0xFFFF else f"\\u{ord(character):04x}"


def _unquoted(text: str) -> str:
    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        raise InputError(f"In the quoted name {quoted(text)}, write a backslash twice.") from None


def _count(match: re.Match[str]) -> int:
    count = int(match[match.lastindex or 1])
    require_between(f"The count in {quoted(match.string)}", count, 1, MAX_COMBATANTS)
    return count
