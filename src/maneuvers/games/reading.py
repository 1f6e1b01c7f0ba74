"""Text in, combatants out, and back again, for both games."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from maneuvers.engine.sheet import Sheet
from maneuvers.errors import InputError
from maneuvers.games.adnd import sheet as adnd
from maneuvers.games.adnd.statblock import NOTATION as ADND
from maneuvers.games.adnd.tables import ASCENDING_BASE
from maneuvers.games.d20 import sheet as d20
from maneuvers.games.d20.statblock import NOTATION as D20
from maneuvers.statblocks import line, remarks
from maneuvers.statblocks.draft import Draft
from maneuvers.statblocks.names import members
from maneuvers.statblocks.notation import Field, Notation, write_number
from maneuvers.statblocks.parts import Vocabulary
from maneuvers.statblocks.paste import block_drafts
from maneuvers.statblocks.scanning import MAX_COMBATANTS, MAX_TEXT, plain, quoted, require_at_most, tidy

Combatant = d20.Combatant | adnd.Combatant

_WORDS = Vocabulary((D20, ADND))
NOTATIONS = _WORDS.games
FIELDS = {system: game.fields for system, game in NOTATIONS.items()}
_ASCENDING_FIELDS: dict[str, dict[str, Any]] = {
    "ac": {"example": "16"},
    "thac0": {"label": "Attack bonus", "example": "6"},
}


@dataclass(frozen=True)
class Reading:
    combatant: Combatant
    layout: str
    assumed: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()


def read_combatants(text: str, system: str | None = None) -> list[Combatant]:
    """Every combatant in the text. `system`, "d20" or "adnd", is needed only where the text does not tell."""
    return [reading.combatant for reading in read(text, system)]


def read(
    text: str, system: str | None = None, *, fallback: str | None = None, ascending: bool = False
) -> list[Reading]:
    """Every combatant, with what was assumed and ignored.

    Text for another game than `system` is refused, while `fallback` yields to whatever the text says.
    """
    choice = line.GameChoice(*(None if each is None else _game(each) for each in (system, fallback)))
    if not isinstance(text, str):
        raise InputError(f"Combatants are read from text, not from {type(text).__name__}.")
    require_at_most("The text", len(text), MAX_TEXT)
    readings: list[Reading] = []
    text = tidy(text)
    blocks = block_drafts(text, _WORDS, choice)
    for draft in blocks or (line.draft_of(entry, _WORDS, choice) for entry in line.entries(text, _WORDS)):
        draft.ascending = ascending
        readings += _readings(draft)
        require_at_most("The text", len(readings), MAX_COMBATANTS, "or more combatants")
    if not readings:
        raise InputError("There is nothing to read. Type a name, or paste a stat block.")
    return readings


def read_parts(system: str, parts: Mapping[str, str]) -> Combatant:
    """One combatant from values keyed as in `FIELDS`. Blank is unknown, and the name is taken as it is."""
    game = _game(system)
    if unknown := parts.keys() - {field.key for field in game.fields}:
        raise InputError(f"{game.name} has no field {quoted(min(unknown))}.")
    draft = Draft(parts.get("name", "").strip(), "Form", system, game.labels)
    for key, value in parts.items():
        if key != "name" and value.strip():
            draft.put(key, value)
    return game.build(draft)


def _written(combatant: Sheet, *, as_typed: bool) -> dict[str, str]:
    game = NOTATIONS[combatant.system]
    shared = {"ac": combatant.ac, "str": combatant.strength, "dex": combatant.dexterity}
    values = {key: write_number(value) for key, value in shared.items()} | game.write(combatant, as_typed)
    values |= remarks.write(combatant)
    values |= {"name": combatant.name, **dict.fromkeys(combatant.worked_out if as_typed else (), "")}
    return {field.key: values[field.key] for field in game.fields}


def write_parts(combatant: Sheet) -> dict[str, str]:
    """A value for every key of the game's `FIELDS`, blank where there is nothing to say."""
    return _written(combatant, as_typed=False)


def typed_parts(combatant: Sheet) -> dict[str, str]:
    """Without the numbers that were worked out, unless reading would now work them out differently."""
    parts = _written(combatant, as_typed=True)
    with suppress(InputError):
        if read_parts(combatant.system, parts) == combatant:
            return parts
    return write_parts(combatant)


def write_line(combatant: Sheet, parts: Mapping[str, str] | None = None) -> str:
    """One line that reads back equal, with no `system`."""
    return line.line_of(parts or write_parts(combatant), NOTATIONS[combatant.system], _WORDS)


def with_edit(sheet: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """The sheet with just those fields changed that an edit changed from `before` to `after`."""
    if sheet == before:
        return after
    old, new = typed_parts(before), typed_parts(after)
    return read_parts(
        sheet.system, typed_parts(sheet) | {key: new[key] for key in new if new[key] != old[key]}
    )


def without_edit(sheet: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """The sheet with that edit taken back, but for the fields that have been changed again."""
    if after in (before, sheet):
        return before if sheet == after else sheet
    old, new, now = map(typed_parts, (before, after, sheet))
    return read_parts(sheet.system, now | {key: old[key] for key in now if now[key] == new[key]})


def fields_of(system: str, *, ascending: bool) -> tuple[Field, ...]:
    """As they are called at a table whose AD&D AC counts up, or at any other."""
    renamed = _ASCENDING_FIELDS if ascending and system == ADND.system else {}
    return tuple(replace(each, **renamed.get(each.key, {})) for each in FIELDS[system])


def turned_parts(system: str, parts: Mapping[str, str]) -> dict[str, str]:
    """From descending AC and THAC0 to ascending AC and an attack bonus, or back again."""
    turning = (key for key in _ASCENDING_FIELDS if system == ADND.system)
    numbers = {
        key: found for key in turning if (found := re.fullmatch(r"[+-]?\d{1,9}", plain(parts.get(key, ""))))
    }
    return {**parts, **{key: str(ASCENDING_BASE - int(found[0])) for key, found in numbers.items()}}


def ascending_line(combatant: Sheet, parts: Mapping[str, str]) -> str:
    """For reading with `ascending`, which takes an AC under 10 for a published one unless it is marked."""
    ac = turned_parts(combatant.system, parts)["ac"]
    is_low = ac != parts["ac"] and int(ac) < ASCENDING_BASE // 2
    return write_line(combatant, {**parts, "ac": f"{ac} ascending" if is_low else ac})


def has_statistics(text: str) -> bool:
    """Whether the text is more than names and counts."""
    return line.has_statistics(text, _WORDS)


def _game(system: str) -> Notation[Combatant]:
    if system not in NOTATIONS:
        raise InputError(f"{quoted(str(system))} is not a system. Use “d20” or “adnd”.")
    return NOTATIONS[system]


def _readings(draft: Draft) -> list[Reading]:
    try:
        group = members(draft)
        sheet = NOTATIONS[draft.system].build(draft)
        sheets = [replace(sheet, name=name, hp=sheet.hp if hp is None else hp) for name, hp in group]
    except InputError as error:
        raise error.reworded(f"{quoted(draft.name)}: {error}") from None
    assumed, ignored = tuple(dict.fromkeys(draft.assumed)), tuple(dict.fromkeys(draft.ignored))
    return [Reading(each, draft.layout, assumed, ignored) for each in sheets]
