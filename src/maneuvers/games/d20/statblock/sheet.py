"""The fields of a d20 sheet: building a sheet from their values, and writing them from one."""

import re
from dataclasses import replace
from functools import partial

from maneuvers.dice.expression import Dice
from maneuvers.errors import InputError
from maneuvers.games.d20.sheet import CREATURE_TYPES, FEATS, SIZES, Attack, Combatant, Reduction
from maneuvers.games.d20.statblock.attacks import read_attacks, write_attacks
from maneuvers.games.d20.statblock.printed import FEAT_SPELLINGS, UNARMED, settle
from maneuvers.statblocks import remarks
from maneuvers.statblocks.draft import Draft
from maneuvers.statblocks.notation import UNKNOWN, Field, write_bonus, write_dice, write_number
from maneuvers.statblocks.scanning import pieces, suggestion
from maneuvers.statblocks.terms import read_classes
from maneuvers.text import listed, squashed

SYSTEM = Combatant.system
FIELDS = (
    Field("name", "Name", "Mara", main=True),
    Field("class", "Class", "fighter 11", main=True),
    Field("level", "Level", "11", numeric=True, main=True, prefix="level"),
    Field("hd", "Hit Dice", "4d8+11", prefix="HD"),
    Field("ac", "AC", "22", numeric=True, signed=True, main=True, prefix="AC"),
    Field("touch", "Touch AC", "12", numeric=True, signed=True, prefix="touch"),
    Field("flat_footed", "Flat-footed AC", "19", numeric=True, signed=True, prefix="flat-footed"),
    Field("dodge", "Dodge bonus", "+1", numeric=True, prefix="dodge"),
    Field("hp", "Hit points", "90", numeric=True, main=True, prefix="hp"),
    Field("bab", "BAB", "+11", numeric=True, signed=True, main=True, prefix="BAB"),
    Field("fort", "Fort", "+9", numeric=True, signed=True, main=True, prefix="Fort"),
    Field("ref", "Ref", "+5", numeric=True, signed=True, prefix="Ref"),
    Field("will", "Will", "+4", numeric=True, signed=True, prefix="Will"),
    Field("init", "Init", "+2", numeric=True, signed=True, prefix="Init"),
    Field("str", "STR", "18", numeric=True, prefix="STR"),
    Field("dex", "DEX", "14", numeric=True, prefix="DEX"),
    Field("con", "CON", "14", numeric=True, prefix="CON"),
    Field("dr", "Damage reduction", "5/magic", prefix="DR"),
    Field("size", "Size", "Large", prefix="size"),
    Field("type", "Creature type", "undead"),
    Field("feats", "Feats", "Power Attack, Evasion", multiline=True),
    Field("sneak", "Sneak attack", "+4d6", prefix="sneak attack"),
    Field("attacks", "Attacks", "longsword +16/+11 (1d8+6/19-20)", main=True, multiline=True),
    *remarks.FIELDS,
)
# `printed.settle` empties those that the form has no field for, but Pathfinder's two lists of attacks.
LABELS = {field.key: field.label for field in FIELDS} | {
    key: key.capitalize()
    for key in ("melee", "ranged", "gear", "bonus", "damage", "critical", "full_attack", "kind")
}

_SNEAK_ATTACK = re.compile(r"(?i)sneak attack \(?\+?(\d\d?)d6\)?[,;]? ?")
_SIZES = {spelling.lower(): size for size in SIZES for spelling in (size, size[0])}
_SWARM = re.compile(r"\bswarm\b")
_HIT_DICE = re.compile(r"(\d{1,9}|1/[2-8])(?: ?d(\d{1,9}))?((?: ?[+-] ?\d{1,9}){0,9})")


def build(draft: Draft) -> Combatant:
    settle(draft)
    classes = draft.read("class", read_classes) or []
    hit_dice = draft.read("hd", lambda text: _hit_dice(text, draft)) or ()
    level = draft.number("level")
    if level is None:
        level = sum(dice.count for dice in hit_dice) or None
    if level is None and any(each is not None for _, each in classes):
        level = sum(each or 0 for _, each in classes)
    feats = draft.read("feats", lambda text: _feats(text, draft)) or set()
    if told := _SNEAK_ATTACK.search(draft.values.get("special", "")):  # It needs no reminder on a hit.
        draft.values["special"] = draft.values["special"].replace(told[0], "").rstrip(",; ")
        draft.values.setdefault("sneak", f"{told[1]}d6")
    sheet = Combatant(
        name=draft.name,
        hp=draft.hit_points(hit_dice),
        ac=draft.number("ac"),
        strength=draft.number("str"),
        dexterity=draft.number("dex"),
        constitution=draft.number("con"),
        level=level,
        character_class="/".join(name for name, _ in classes),
        hit_dice=hit_dice,
        bab=draft.number("bab"),
        fort=draft.number("fort"),
        ref=draft.number("ref"),
        will=draft.number("will"),
        initiative=draft.number("init"),
        flat_footed=draft.number("flat_footed"),
        touch=draft.number("touch"),
        dodge=draft.number("dodge") or 0,
        reduction=draft.read("dr", _reduction),
        size=draft.read("size", _size) or "Medium",
        creature_type=draft.read("type", lambda text: _creature_type(text, draft)) or "",
        swarm=bool(draft.read("type", _SWARM.search)),
        improved_unarmed=UNARMED in feats,
        feats=tuple(each for each in FEATS if each in feats),
        sneak_attack=draft.read("sneak", _sneak_attack) or 0,
        **remarks.read(draft),
    )
    attacks: tuple[Attack, ...] = ()
    for key, ranged in ("attacks", None), ("melee", False), ("ranged", True):
        attacks += draft.read(key, partial(read_attacks, owner=sheet, draft=draft, ranged=ranged)) or ()
    if not attacks and (draft.is_printed or draft.has("attacks")):
        draft.doubts.append("it is left with no attack")
    return replace(sheet, attacks=attacks, notes=tuple(draft.notes), worked_out=tuple(draft.worked_out))


def _hit_dice(text: str, draft: Draft) -> tuple[Dice, ...]:
    hit_dice = []
    text = re.sub(r" plus (?=\d+$)", "+", text)  # Hit points, not more dice.
    if remark := re.search(r"(?: plus \d+)? (?!plus |and |d\d)[a-z(].*|[;,].*", text):
        draft.set_aside("hd", remark[0])
        text = text[: remark.start()]
    for term in pieces(text, r" plus | and |\+ ?(?=\d+d\d)"):
        match = _HIT_DICE.fullmatch(term)
        if not match or not int(match[1][0] if "/" in match[1] else match[1]):
            raise InputError("Write Hit Dice like 4d8+11.")
        count, sides = match[1], int(match[2] or 8)
        if not match[2]:
            draft.assumed.append("Hit Dice are d8s")
        if "/" in count:
            draft.assumed.append(f"{count} of a Hit Die counts as level 1")
            count, sides = "1", max(1, sides // int(count[-1]))
        hit_dice.append(Dice.parse(f"{count}d{sides}{match[3]}"))
    return tuple(hit_dice)


def _reduction(text: str) -> Reduction:
    match = re.fullmatch(r"(\d{1,9})(?: ?/ ?(-+|\+\d|[a-z]+(?:[ -][a-z]+){0,8}))?", text)
    if not match:
        raise InputError("Write damage reduction like 5/magic or 3/-.")
    return Reduction(int(match[1]), (match[2] or "").strip("-") or "-")


def _size(text: str) -> str:
    if text not in _SIZES:
        raise InputError(f"The sizes are {listed(SIZES)}.")
    return _SIZES[text]


def _creature_type(text: str, draft: Draft) -> str:
    if text == "swarm":
        return ""
    kind, bracket, subtypes = text.partition("(")
    if kind.strip() not in CREATURE_TYPES:
        raise InputError(f"This is not a creature type.{suggestion(kind, CREATURE_TYPES)}")
    if bracket and subtypes != "swarm)":
        draft.note(text)
    return kind.strip()


def _feats(text: str, draft: Draft) -> set[str]:
    # A block marks a bonus feat with a raised B, which is pasted as a plain one.
    feats = {it: FEAT_SPELLINGS.get(squashed(it).removesuffix("b")) for it in pieces(text, "[,;]")}
    if others := [each for each, known in feats.items() if not known]:
        draft.note(f"Feats {', '.join(others)}")
    return set(filter(None, feats.values()))


def _sneak_attack(text: str) -> int:
    if not (match := re.fullmatch(r"\(?\+? ?(\d{1,3}) ?d6\)?(?:,.*)?", text)):
        raise InputError("Write it in d6s, like +4d6.")
    return int(match[1])


def write(sheet: Combatant, as_typed: bool) -> dict[str, str]:
    dice_count = sum(dice.count for dice in sheet.hit_dice)
    is_single_class = sheet.character_class.isalpha() and sheet.level is not None and not dice_count
    return {
        "class": f"{sheet.character_class} {sheet.level}" if is_single_class else sheet.character_class,
        "level": "" if is_single_class or dice_count == sheet.level != 0 else write_number(sheet.level),
        "hp": write_number(sheet.hp) or (UNKNOWN if sheet.hit_dice else ""),
        "hd": " plus ".join(map(write_dice, sheet.hit_dice)),
        "touch": write_number(sheet.touch),
        "flat_footed": write_number(sheet.flat_footed),
        "dodge": write_bonus(sheet.dodge or None),
        "bab": write_bonus(sheet.bab),
        "fort": write_bonus(sheet.fort),
        "ref": write_bonus(sheet.ref),
        "will": write_bonus(sheet.will),
        "init": write_bonus(sheet.initiative),
        "con": write_number(sheet.constitution),
        "dr": f"{sheet.reduction.amount}/{sheet.reduction.bypass}" if sheet.reduction else "",
        "size": "" if sheet.size == "Medium" else sheet.size,
        "type": _write_type(sheet),
        "feats": ", ".join([UNARMED] * sheet.improved_unarmed + [*sheet.feats]),
        "sneak": f"+{sheet.sneak_attack}d6" if sheet.sneak_attack else "",
        "attacks": write_attacks(sheet.attacks, as_typed=as_typed),
    }


def _write_type(sheet: Combatant) -> str:
    if not sheet.swarm:
        return sheet.creature_type
    return f"{sheet.creature_type} (swarm)" if sheet.creature_type else "swarm"
