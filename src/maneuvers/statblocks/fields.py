"""The parts of a sheet, as the form shows them and the one-line form writes them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    example: str
    numeric: bool = False
    """A plain whole number, which may be negative."""
    main: bool = False
    """Shown at once, rather than under "More"."""
    prefix: str = ""
    """What goes before the value in a line; nothing where the value speaks for itself."""


FIELDS: dict[str, tuple[Field, ...]] = {
    "d20": (
        Field("name", "Name", "Mara", main=True),
        Field("class", "Class", "fighter 11"),
        Field("level", "Level", "11", numeric=True, main=True, prefix="level"),
        Field("hd", "Hit Dice", "4d8+11", prefix="HD"),
        Field("ac", "AC", "22", numeric=True, main=True, prefix="AC"),
        Field("touch", "Touch AC", "12", numeric=True, prefix="touch"),
        Field("flat_footed", "Flat-footed AC", "19", numeric=True, prefix="flat-footed"),
        Field("dodge", "Dodge bonus", "+1", numeric=True, prefix="dodge"),
        Field("hp", "Hit points", "90", numeric=True, main=True, prefix="hp"),
        Field("bab", "BAB", "+11", numeric=True, main=True, prefix="BAB"),
        Field("fort", "Fort", "+9", numeric=True, main=True, prefix="Fort"),
        Field("ref", "Ref", "+5", numeric=True, prefix="Ref"),
        Field("will", "Will", "+4", numeric=True, prefix="Will"),
        Field("init", "Init", "+2", numeric=True, prefix="Init"),
        Field("str", "STR", "18", numeric=True, prefix="STR"),
        Field("dex", "DEX", "14", numeric=True, prefix="DEX"),
        Field("con", "CON", "14", numeric=True, prefix="CON"),
        Field("dr", "Damage reduction", "5/magic", prefix="DR"),
        Field("size", "Size", "Large", prefix="size"),
        Field("type", "Creature type", "undead"),
        Field("feats", "Feats", "Improved Unarmed Strike"),
        Field("attacks", "Attacks", "longsword +16/+11 (1d8+6/19-20)", main=True),
    ),
    "adnd": (
        Field("name", "Name", "Brann", main=True),
        Field("class", "Class", "fighter 7", main=True),
        Field("hd", "Hit Dice", "4+1", main=True, prefix="HD"),
        Field("thac0", "THAC0", "14", numeric=True, main=True, prefix="THAC0"),
        Field("ac", "AC", "4", numeric=True, main=True, prefix="AC"),
        Field("hp", "Hit points", "48", numeric=True, main=True, prefix="hp"),
        Field("str", "STR", "18/80", prefix="STR"),
        Field("dex", "DEX", "15", numeric=True, prefix="DEX"),
        Field("size", "Size", "L", prefix="size"),
        Field("breath", "Save against breath", "12", numeric=True, prefix="breath"),
        Field("rate", "Attacks a round", "3/2", prefix="#AT"),
        Field("damage", "Damage", "1-3/1-3/1-6", prefix="Dmg"),
        Field("gear", "Weapons and armor", "halberd, medium shield +1", main=True),
    ),
}

LABELS = {field.key: field.label for fields in FIELDS.values() for field in fields}
LABELS |= {"melee": "Melee", "ranged": "Ranged"}  # Pathfinder lists its attacks in two fields.
