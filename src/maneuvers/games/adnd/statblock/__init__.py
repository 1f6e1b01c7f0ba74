"""How AD&D combatants are read and written: `NOTATION` plugs into `maneuvers.statblocks`."""

import re

from maneuvers.games.adnd.sheet import Combatant
from maneuvers.games.adnd.statblock.gear import is_gear
from maneuvers.games.adnd.statblock.sheet import CLASSES, FIELDS, LABELS, SYSTEM, build, write
from maneuvers.games.adnd.tables import SAVES
from maneuvers.statblocks.blocks import Layouts
from maneuvers.statblocks.notation import ARMS, UNUSED, Keywords, Label, Notation, Part
from maneuvers.statblocks.terms import is_natural

_LINE_LABELS = (
    Label("thac0", "THAC0, THACO"),
    Label("rate", "#AT, #ATT, #attacks, AT, ATT, no. of attacks"),
    Label("damage", "Dmg, damage, dam, D, damage/attack", takes_words=True, continued_by=r"\d+[d-]\d|or "),
    Label("bonus", "attack bonus, AB"),
    Label("breath", "breath, breath save, save vs. breath, save vs. breath weapon, save against breath"),
    *(Label(it, f"{it} save, save vs. {it}, save against {it}") for it in SAVES if it != "breath"),
    Label("saves", "saves"),
    Label("morale", "morale, ML", takes_words=True),
    Label("race", "race", takes_words=True),
    Label(UNUSED, "MV, MR, TT"),
)


def _proves(part: Part) -> bool:
    is_exceptional_strength = part.key == "str" and re.match(r"18 ?[/(] ?\d\d", part.value)
    return part.key in ("thac0", "rate", "damage", *SAVES) or bool(is_exceptional_strength)


def _hints(part: Part) -> bool:
    if part.key == ARMS:  # Damage for several blows, with no attack bonus: "claws (1d4/1d4)".
        has_bonus = re.search(r" [+-]\d+ ?\(", part.value)
        return bool(re.search(r"\d/\d", part.value)) and not has_bonus and is_natural(part.value.lower())
    return part.key in (UNUSED, "morale") and part.text.lower().startswith(("mv", "ml"))


def _load_layouts() -> Layouts:
    from maneuvers.games.adnd.statblock.layouts import LAYOUTS  # Only a pasted block needs them.

    return LAYOUTS


NOTATION = Notation(
    system=SYSTEM,
    name=Combatant.game_name,
    fields=FIELDS,
    labels=LABELS,
    build=build,
    write=write,
    arms_key="gear",
    example_line="Brann: fighter 7, AC 4, hp 48, STR 17, DEX 15, halberd",
    aliases={"add", "adnd"},
    line_labels=_LINE_LABELS,
    keywords=Keywords(first=("thac0", "thaco"), unseparated=("mv", "# ?at", "dmg")),
    classes=CLASSES.keys(),
    is_gear=is_gear,
    number_suggestions=("MV", "SA", *CLASSES),
    proves=_proves,
    hints=_hints,
    hints_by_ac=lambda ac: ac < 8,  # Rare where AC counts up from 10.
    printed_line="Adventure line",
    load_layouts=_load_layouts,
)
