"""From a draft to a d20 sheet."""

import re
from dataclasses import replace
from functools import partial

from maneuvers.d20.combatant import CREATURE_TYPES, SIZES, Attack, Combatant, Reduction
from maneuvers.dice.expression import Dice
from maneuvers.errors import InputError
from maneuvers.statblocks.classes import read_classes
from maneuvers.statblocks.d20_attacks import read_attacks
from maneuvers.statblocks.draft import Draft
from maneuvers.statblocks.scanning import pieces, quoted, suggestion
from maneuvers.text import listed, squashed

_SIZES = {spelling.lower(): size for size in SIZES for spelling in (size, size[0])}
_SWARM = re.compile(r"\bswarm\b")
_HIT_DICE = re.compile(r"(\d{1,9}|1/[2-8])(?: ?d(\d{1,9}))?((?: ?[+-] ?\d{1,9}){0,9})")


def build(draft: Draft) -> Combatant:
    classes = draft.read("class", read_classes) or []
    hit_dice = draft.read("hd", lambda text: _hit_dice(text, draft)) or ()
    level = draft.number("level")
    if level is None:
        level = sum(dice.count for dice in hit_dice) or None
    if level is None and any(each is not None for _, each in classes):
        level = sum(each or 0 for _, each in classes)
    sheet = Combatant(
        name=draft.name,
        hp=draft.number("hp") if "hp" in draft.values else _average_hp(hit_dice, draft),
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
        improved_unarmed=bool(draft.read("feats", lambda text: _has_improved_unarmed(text, draft))),
    )
    attacks: tuple[Attack, ...] = ()
    for key, ranged in ("attacks", None), ("melee", False), ("ranged", True):
        attacks += draft.read(key, partial(read_attacks, owner=sheet, draft=draft, ranged=ranged)) or ()
    return replace(sheet, attacks=attacks)


def _hit_dice(text: str, draft: Draft) -> tuple[Dice, ...]:
    hit_dice = []
    text = re.sub(r" plus (?=\d+$)", "+", text)  # Hit points, not more dice.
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


def _average_hp(hit_dice: tuple[Dice, ...], draft: Draft) -> int | None:
    if not hit_dice:
        return None
    hp = max(1, sum(dice.lowest + dice.highest for dice in hit_dice) // 2)
    draft.assumed.append(f"hp {hp}, the average for its Hit Dice")
    return hp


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
    if subtypes != "swarm)":
        draft.set_aside("type", bracket + subtypes)
    return kind.strip()


def _has_improved_unarmed(text: str, draft: Draft) -> bool:
    feats = pieces(text, "[,;]")
    # A block marks a bonus feat with a raised B, which is pasted as a plain one.
    others = [feat for feat in feats if squashed(feat).removesuffix("b") != "improvedunarmedstrike"]
    if others:
        draft.ignored.append(f"Feats {quoted(', '.join(others))}")
    return len(others) < len(feats)
