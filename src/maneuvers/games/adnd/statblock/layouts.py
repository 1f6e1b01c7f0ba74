"""The layout of AD&D's monster manuals, and OSRIC's."""

import re

from maneuvers.games.adnd.statblock.sheet import LABELS, SYSTEM
from maneuvers.statblocks import blocks
from maneuvers.statblocks.blocks import Layouts, Mark, Run, Span, Table
from maneuvers.statblocks.draft import Draft
from maneuvers.statblocks.scanning import MAX_VALUE, pieces, plain, quoted

MANUAL = "Monster manual"
OSRIC = "OSRIC"

_NUMBERS = {
    "Armor Class": "ac",
    "Hit Dice": "hd",
    "Hit Points": "hp",
    "THAC0": "thac0",
    "No. of Attacks": "rate",
    "Attacks": "rate",
}
_REMARKS = {"Morale": "morale", "XP Value": "xp", "Special Attacks": "special", "Special Defenses": "notes"}
_NEEDED = (*_NUMBERS, *_REMARKS, "Size", "Damage/Attack", "Damage", "Melee Attacks")
_COUNTED_ATTACKS = re.compile(r"(\d+)(?: attacks?)? ?\(((?:[^()]|\([^()]*\))*)\)(.*)|(\d+) (weapons?)")


def read_table(text: str, table: Table, floor: int) -> Span:
    creatures = blocks.columns(table, _NEEDED)
    start, heading = blocks.line_before(text, table.start, floor)
    layout = OSRIC if table.rows.keys() & {"Melee Attacks", "No. Encountered"} else MANUAL
    drafts = []
    for name, rows in zip(blocks.names(heading, len(creatures)), creatures, strict=True):
        draft = blocks.block_draft(name, layout, SYSTEM, LABELS)
        _fill(draft, {label: plain(row).lower() for label, row in rows.items()})
        draft.ignored += (label for label in table.rows if label not in _NEEDED)
        drafts.append(draft)
    return Span(start, table.end, drafts)


def _fill(draft: Draft, rows: dict[str, str]) -> None:
    if worded := re.fullmatch(r"(?:usually|overall|body|base):? (-?\d.*)", rows.get("Armor Class", "")):
        draft.assumed.append(f"the first AC in {quoted(worded[0])}")
        rows["Armor Class"] = worded[1]
    for label, key in _NUMBERS.items():
        if re.search(r"\d", rows.get(label, "")):
            draft.put(key, rows[label])
        elif label in rows:
            draft.assumed.append(f"{label} {quoted(rows[label])} has no number, so it is left unknown")
        elif key in ("ac", "hd"):
            draft.assumed.append(f"no {label} in the block")
    for label, key in _REMARKS.items():
        text = rows.get(label, "")[:MAX_VALUE]
        draft.put(key, re.sub(r"^\w{1,4} ?/ ?(?=\d)", "", text) if key == "xp" else text)  # OSRIC's "3/65+2".
    total = re.search(r" ?\((\d+) (?:hp|hit points)\)", draft.values.get("hd", ""))
    if total and not draft.has("hp"):
        draft.values["hd"] = draft.values["hd"].replace(total[0], "")
        draft.put("hp", total[1])
    if re.match(r"(?:[tsmlhg]|tiny|small|medium|man-sized|large|huge|gargantuan)\b", rows.get("Size", "")):
        draft.put("size", rows["Size"])
    else:
        draft.assumed.append("size M, since the block gives none")
    damage = rows.get("Damage/Attack") or rows.get("Damage")
    damage = damage or _melee_attacks(draft, rows.get("Melee Attacks", ""))
    draft.put("damage", damage)
    if not re.search(r"\d|weapon", damage):
        draft.assumed.append("no damage in the block")
    if draft.has("hd") and not draft.has("thac0"):
        draft.assumed.append("THAC0 follows from Hit Dice, by the 2nd edition's table")


def _melee_attacks(draft: Draft, text: str) -> str:
    """OSRIC puts the number of attacks before their damage: "2 (1d6)", "1 (2d4 or by weapon)"."""
    choices = []
    for choice in pieces(text, r"\bor\b"):
        if counted := _COUNTED_ATTACKS.fullmatch(choice):
            if not draft.has("rate"):
                draft.put("rate", counted[1] or counted[4])
            elif counted[1] not in (None, "1"):
                draft.ignored.append(f"the number of attacks in {quoted(choice)}")
            choices.append(counted[5] or counted[2] + counted[3])
        elif re.search(r"\dd\d|\d-\d|weapon|\(\d", choice):
            choices.append(choice)
        else:
            draft.ignored.append(f"{quoted(choice)} in Melee Attacks")
    return " or ".join(choices)


def _opens_block(mark: Mark, run: Run, _text: str) -> bool:
    if mark.label == "Frequency":
        return run.labels != ["Climate/Terrain"]
    return mark.label == "Climate/Terrain"


LAYOUTS = Layouts(
    system=SYSTEM,
    labels="Frequency, Activity Cycle, Diet, Intelligence, No. Appearing, No. Encountered, Movement, THAC0, "
    "Size, No. of Attacks, Damage/Attack, Melee Attacks, Ranged Attacks, Special Defenses, "
    "Magic Resistance, Morale, XP Value, Senses, Lair Chance, % in Lair, Loot, Treasure Type, "
    "Psionic Ability, Hit Points",
    aliases=dict.fromkeys(("Experience", "Level/XP", "Level/XP Value"), "XP Value")
    | {"Damage/Attacks": "Damage/Attack", "No. Attacks": "No. of Attacks", "THACO": "THAC0"}
    | {"Move": "Movement", "Special Defences": "Special Defenses"},
    last_label="XP Value",
    opens_block=_opens_block,
    claims=lambda run, _rows: SYSTEM in run.games,
    read_table=read_table,
)
