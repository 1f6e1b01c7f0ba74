"""The fields of both games that are read leniently: XP, regeneration, special attacks and notes."""

import re
from typing import Any

from maneuvers.engine.sheet import MAX_XP, Sheet
from maneuvers.statblocks.draft import Draft
from maneuvers.statblocks.notation import Field, write_number
from maneuvers.statblocks.scanning import quoted, remarks

FIELDS = (
    Field("xp", "XP", "120", numeric=True, prefix="XP"),
    Field("regeneration", "Regeneration", "3", numeric=True, prefix="regeneration"),
    Field("special", "Special attacks", "paralysis for 1d6+2 rounds", multiline=True, prefix="SA"),
    Field("notes", "Notes", "flees from fire", multiline=True, prefix="notes"),
)


def first_number(draft: Draft, key: str, low: int, high: int) -> int | None:
    """A block may say "Steady (11-12)" or "65 + 2/hp". Only the form insists on one plain number."""
    if draft.is_form or not draft.has(key):
        return draft.number(key)
    text = draft.values[key]
    if key == "xp":  # A level or a challenge may come first, as in "3/65+2".
        text = re.sub(r"^[\w<-]{1,4} ?/ ?(?=\d)", "", text)
    found = re.search(r"(?<![\d/])(\d{1,3}(?:[,. ]\d{3}){1,2}(?!\d)|\d{1,9})(?![\d%/])", text)
    value = int(re.sub(r"\D", "", found[1])) if found else None
    if value is None or not low <= value <= high:
        draft.note(f"{draft.labels[key]} {text}")
        return None
    if found and found[0] != text:
        draft.assumed.append(f"{draft.labels[key]} {value}, from {quoted(text)}")
    return value


def read(draft: Draft) -> dict[str, Any]:
    """Its notes are still being gathered. Regeneration may be mentioned among the others."""
    special = "; ".join(remarks(draft.values["special"])) if draft.has("special") else ""
    regeneration = first_number(draft, "regeneration", 0, 99)
    if regeneration is None and (
        told := re.search(
            r"(?i)regenerat\w* (\d\d?)(?![\dd-])",
            " ".join((special, *(each.text for each in draft.told), *draft.notes)),
        )
    ):
        regeneration = int(told[1])
    xp = first_number(draft, "xp", 0, MAX_XP)
    if xp is not None and (more := re.search(r"(?i)\d ?\+ ?(\d\d?) ?(?:/|per) ?h", draft.values["xp"])):
        draft.xp_per_hp = int(more[1])
    return {"xp": xp, "regeneration": regeneration or 0, "special": special}


def write(sheet: Sheet) -> dict[str, str]:
    return {
        "xp": write_number(sheet.xp),
        "regeneration": write_number(sheet.regeneration or None),
        "special": sheet.special,
        "notes": "; ".join(sheet.notes),
    }
