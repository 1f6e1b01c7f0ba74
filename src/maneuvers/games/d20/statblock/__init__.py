"""How d20 combatants are read and written: `NOTATION` plugs into `maneuvers.statblocks`."""

import re

from maneuvers.games.d20.sheet import CREATURE_TYPES, SIZES, Combatant
from maneuvers.games.d20.statblock.sheet import CLASSES, FEAT_SPELLINGS, FIELDS, LABELS, SYSTEM, build, write
from maneuvers.statblocks.blocks import Layouts
from maneuvers.statblocks.notation import ARMS, PROSE, UNUSED, Keywords, Label, Notation, Part
from maneuvers.statblocks.terms import is_natural
from maneuvers.text import squashed

_LINE_LABELS = (
    Label("bab", "BAB, base attack, base atk, base attack bonus"),
    Label("fort", "Fort, fortitude"),
    Label("ref", "Ref, reflex"),
    Label("will", "Will"),
    Label("init", "Init, initiative"),
    Label("flat_footed", "flat-footed, flat-footed AC, FF"),
    Label("touch", "touch, touch AC"),
    Label("dodge", "dodge"),
    Label("dr", "DR, damage reduction"),
    Label("type", "type", takes_words=True),
    Label("feats", "feats", takes_words=True),
    Label("sneak", "sneak attack, sneak"),
    Label(UNUSED, "CR, grapple, grp, CMB, CMD, SR"),
    Label(PROSE, "SQ"),
)
_OWN_KEYS = frozenset({"bab", "fort", "ref", "will", "flat_footed", "touch", "dodge", "dr", "feats", "sneak"})
_OWN_ATTACK = re.compile(r"[+-]\d+/[+-]\d|\d (?:melee|ranged)\b|/ ?(?:1\d-20|x ?\d)|\+\?| plus \d*d\d")
_SIZE_WORDS = frozenset(size.lower() for size in SIZES)
_OTHER_ARMOR = re.compile(
    r"(?P<ac>\d+) \(touch (?P<touch>\d+)[,;] (?:ff|flat[ -]?footed) (?P<flat_footed>\d+)\)", re.IGNORECASE
)


def _classify(text: str, labelled: Part | None) -> list[Part] | None:
    lower = text.lower()
    if labelled:
        if labelled.key == "ac" and (others := _OTHER_ARMOR.fullmatch(labelled.value)):
            return [Part(key, value, text) for key, value in others.groupdict().items()]
        is_attack = labelled.key == "touch" and re.search(r"\(|melee|ranged", lower)
        return [Part(ARMS, text, text)] if is_attack else None
    if squashed(lower) in FEAT_SPELLINGS:
        return [Part("feats", text, text)]
    first, _, rest = lower.partition(" ")
    if first in _SIZE_WORDS and (not rest or _is_type(rest)):
        return [Part("size", first, text), *([Part("type", rest, text)] if rest else [])]
    return [Part("type", text, text)] if _is_type(lower) else None


def _is_type(text: str) -> bool:
    return text.partition(" (")[0] in CREATURE_TYPES or text == "swarm"


def _proves(part: Part) -> bool:
    return part.key in _OWN_KEYS or (part.key == ARMS and bool(_OWN_ATTACK.search(part.value.lower())))


def _hints(part: Part) -> bool:
    if part.key == ARMS:
        return bool(re.search(r" [+-]\d+ ?\(", part.value)) and is_natural(part.value.lower())
    return part.key in ("type", "init")


def _may_hold_block(lower_case: str, unspaced: str) -> bool:
    is_pathfinder = "touch" in unspaced and ("defense" in unspaced or "\nac" in lower_case)
    return is_pathfinder or ";atk" in unspaced or ";fullatk" in unspaced


def _load_layouts() -> Layouts:
    from maneuvers.games.d20.statblock.layouts import LAYOUTS  # Its patterns are slow to compile.

    return LAYOUTS


NOTATION = Notation(
    system=SYSTEM,
    name=Combatant.game_name,
    fields=FIELDS,
    labels=LABELS,
    build=build,
    write=write,
    arms_key="attacks",
    example_line="Mara: level 11, AC 22, hp 94, BAB +11, Fort +9, longsword +16/+11/+6 (1d8+6/19-20)",
    aliases={"d20", "35", "35e", "pathfinder"},
    line_labels=_LINE_LABELS,
    keywords=Keywords(statistic=("bab",), numeric=("fort",), unseparated=("ref", "will")),
    classes=CLASSES,
    classify=_classify,
    bonus_suggestions=("BAB", "Fort", "Init"),
    proves=_proves,
    hints=_hints,
    hints_by_ac=lambda ac: ac > 12,  # Rare where AC counts down from 10.
    may_hold_block=_may_hold_block,
    load_layouts=_load_layouts,
)
