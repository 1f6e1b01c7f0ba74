"""The ways in: a typed or pasted text, or the boxes of a form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from maneuvers.adnd import combatant as adnd
from maneuvers.core.sheet import SYSTEMS
from maneuvers.d20 import combatant as d20
from maneuvers.errors import InputError
from maneuvers.statblocks import adnd_sheet, d20_sheet, line
from maneuvers.statblocks.draft import Draft
from maneuvers.statblocks.entries import entries
from maneuvers.statblocks.fields import FIELDS
from maneuvers.statblocks.groups import members
from maneuvers.statblocks.limits import MAX_COMBATANTS, MAX_TEXT, require_at_most
from maneuvers.statblocks.scanning import quoted, tidy

Combatant = d20.Combatant | adnd.Combatant


@dataclass(frozen=True)
class Reading:
    combatant: Combatant
    layout: str
    assumed: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()


def read_combatants(text: str, system: str | None = None) -> list[Combatant]:
    """Every combatant in the text. `system`, "d20" or "adnd", is needed only where the text does not tell."""
    return [reading.combatant for reading in read(text, system)]


def read(text: str, system: str | None = None, *, fallback: str | None = None) -> list[Reading]:
    """Every combatant, with what was assumed and ignored.

    Text for another game than `system` is refused, while `fallback` yields to whatever the text says.
    """
    for game in system, fallback:
        if game is not None:
            _require_system(game)
    if not isinstance(text, str):
        raise InputError(f"Combatants are read from text, not from {type(text).__name__}.")
    require_at_most("The text", len(text), MAX_TEXT)
    readings: list[Reading] = []
    for draft in _drafts(tidy(text), system, fallback):
        readings += _readings(draft)
        require_at_most("The text", len(readings), MAX_COMBATANTS, "or more combatants")
    if not readings:
        raise InputError("There is nothing to read. Type a name, or paste a stat block.")
    return readings


def read_parts(system: str, parts: Mapping[str, str]) -> Combatant:
    """One combatant from values keyed as in `FIELDS`. Blank is unknown, and the name is taken as it is."""
    _require_system(system)
    if unknown := parts.keys() - {field.key for field in FIELDS[system]}:
        raise InputError(f"{SYSTEMS[system]} has no field {quoted(min(unknown))}.")
    draft = Draft(parts.get("name", "").strip(), "Form", system)
    for key, value in parts.items():
        if key != "name" and value.strip():
            draft.put(key, value)
    return _build(draft)


def _require_system(system: str) -> None:
    if system not in SYSTEMS:
        raise InputError(f"{quoted(str(system))} is not a system. Use “d20” or “adnd”.")


def _drafts(text: str, system: str | None, fallback: str | None) -> Iterable[Draft]:
    if _may_hold_a_block(text):
        from maneuvers.statblocks.blocks import paste

        if found := paste.drafts(text, system, fallback):
            return found
    return (line.draft_of(entry, system, fallback) for entry in entries(text))


def _may_hold_a_block(text: str) -> bool:
    """A quick look for words that every published layout has and a written line never does."""
    words = "".join(text.lower().split())
    is_pathfinder = "touch" in words and ("defense" in words or "\nac" in text.lower())
    signs = ("hitdice", "armorclass", "armourclass", ";atk", ";fullatk")
    return is_pathfinder or any(sign in words for sign in signs)


def _build(draft: Draft) -> Combatant:
    return d20_sheet.build(draft) if draft.system == "d20" else adnd_sheet.build(draft)


def _readings(draft: Draft) -> list[Reading]:
    try:
        group = members(draft)
        sheet = _build(draft)
        sheets = [replace(sheet, name=name, hp=sheet.hp if hp is None else hp) for name, hp in group]
    except InputError as error:
        raise type(error)(f"{quoted(draft.name)}: {error}") from None
    assumed, ignored = tuple(dict.fromkeys(draft.assumed)), tuple(dict.fromkeys(draft.ignored))
    return [Reading(each, draft.layout, assumed, ignored) for each in sheets]
