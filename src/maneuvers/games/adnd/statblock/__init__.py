"""How AD&D combatants are read and written: `NOTATION` plugs into `maneuvers.statblocks`."""

import re

from maneuvers.games.adnd.sheet import Combatant
from maneuvers.games.adnd.statblock.gear import is_listed
from maneuvers.games.adnd.statblock.sheet import CLASSES, FIELDS, LABELS, build, write
from maneuvers.statblocks.draft import Part
from maneuvers.statblocks.notation import Notation
from maneuvers.statblocks.terms import is_natural


def _proves(part: Part) -> bool:
    """Exceptional strength, or a descending AC with its ascending one."""
    return bool(re.match(r"str 18 ?[/(] ?\d\d|ac -?\d+ ?\[\d+\]", f"{part.key} {part.value}"))


def _hints(part: Part) -> bool:
    text = part.text.lower()
    has_blows = re.search(r"\d/\d|\d x ", text) and is_natural(text) and not re.search(r" [+-]\d+ ?\(", text)
    return bool(has_blows or part.key == "damage" or re.match(r"mv|ml|hit dice:? [^d]*$", text))


NOTATION = Notation(
    system=Combatant.system,
    name=Combatant.game_name,
    fields=FIELDS,
    labels=LABELS,
    build=build,
    write=write,
    example_line="Brann: fighter 7, AC 4, hp 48, STR 17, DEX 15, halberd",
    aliases={"add", "adnd"},
    classes=CLASSES.keys(),
    is_listed=is_listed,
    proves=_proves,
    hints=_hints,
    hints_by_ac=lambda ac: ac < 8,  # Rare where AC counts up from 10.
)
