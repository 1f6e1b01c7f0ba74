"""The one-line form, which takes in the line that AD&D adventures print."""

import re

from maneuvers.errors import InputError
from maneuvers.statblocks.adnd_gear import is_gear
from maneuvers.statblocks.classes import ADND_CLASSES
from maneuvers.statblocks.draft import NO_NAME, Draft
from maneuvers.statblocks.entries import Entry
from maneuvers.statblocks.fields import FIELDS
from maneuvers.statblocks.games import choose_game
from maneuvers.statblocks.limits import MAX_ITEM
from maneuvers.statblocks.names import read_name
from maneuvers.statblocks.parts import ARMS, GAME, LABEL_SPELLINGS, PROSE, UNUSED, Part, read_parts_of
from maneuvers.statblocks.scanning import quoted, suggestion

OWN_LINE = "One line"
ADVENTURE_LINE = "AD&D adventure line"

_KEYS = {system: {each.key for each in fields} | {"level"} for system, fields in FIELDS.items()}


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
    if part.key == ARMS and re.match(
        r"(?:ac|hd|hp|thac[0o]|bab|str|dex|fort)\b[^(]*$", part.text, re.IGNORECASE
    ):
        raise InputError(f"{quoted(part.text)} needs a number.")
    match = re.fullmatch(r"(#?[a-z][a-z0 -]*?):? (\+?)-?\d[\d/]*", part.text[:MAX_ITEM], re.IGNORECASE)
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
