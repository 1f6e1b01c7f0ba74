"""Cutting the statistics of a line into parts, and telling which field each part fills."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from maneuvers.d20.combatant import CREATURE_TYPES, SIZES
from maneuvers.statblocks.classes import RACE, class_names
from maneuvers.statblocks.limits import MAX_ITEM, MAX_VALUE, require_at_most
from maneuvers.statblocks.scanning import cut, plain, quoted
from maneuvers.text import squashed

GAME = "game"
ARMS = "arms"
"""Attacks or gear, whichever the game calls them. Any part that is nothing else is taken for these."""
RACE_WORDS = "race"
"""No sheet has a field for these."""
UNUSED = "unused"
PROSE = "prose"
"""Unused too, and free text, so it runs on over commas."""

_SPELLINGS = {
    "ac": "AC, armor class, armour class",
    "hp": "hp, hit points, hps",
    "hd": "HD, hit dice",
    "level": "level, lvl, lv",
    "class": "class",
    "size": "size, SZ",
    "str": "STR, strength, S",
    "dex": "DEX, dexterity",
    "con": "CON, constitution",
    "bab": "BAB, base attack, base atk, base attack bonus",
    "fort": "Fort, fortitude",
    "ref": "Ref, reflex",
    "will": "Will",
    "init": "Init, initiative",
    "flat_footed": "flat-footed, flat-footed AC, FF",
    "touch": "touch, touch AC",
    "dodge": "dodge",
    "dr": "DR, damage reduction",
    "type": "type",
    "feats": "feats",
    "thac0": "THAC0, THACO",
    "rate": "#AT, #ATT, #attacks, AT, ATT, no. of attacks",
    "damage": "Dmg, damage, dam, D, damage/attack",
    "breath": "breath, breath save, save vs. breath, save vs. breath weapon, save against breath",
    ARMS: "gear, attacks, attack, weapons",
    UNUSED: "MV, move, movement, speed, spd, AL, alignment, ML, morale, XP, XPV, EXP, MR, CR, TT, Int, "
    "intelligence, Wis, wisdom, Cha, Ch, charisma, grapple, grp, CMB, CMD, SR, save",
    PROSE: "SA, SD, SQ, SW, spells, skills, treasure, notes, special attacks, special defenses",
}
LABEL_SPELLINGS = [spellings.partition(", ")[0] for spellings in _SPELLINGS.values()]
"""The usual one for each field."""
_KEYS = {squashed(each): key for key, spellings in _SPELLINGS.items() for each in spellings.split(", ")}
_LONGEST_LABEL = 4
_WORDY = frozenset({"class", "size", "type", "feats", "damage", ARMS, UNUSED, PROSE})
"""Fields whose value may begin with a letter."""
_GAMES = {"d20": "d20", "35": "d20", "35e": "d20", "pathfinder": "d20", "add": "adnd", "adnd": "adnd"}
_SIZE_WORDS = frozenset(size.lower() for size in SIZES)

_OTHER_ARMOR = re.compile(
    r"(?P<ac>\d+) \(touch (?P<touch>\d+)[,;] (?:ff|flat[ -]?footed) (?P<flat_footed>\d+)\)", re.IGNORECASE
)
_WORD = re.compile(r"#? ?thac[0o]|#? ?[a-z]+", re.IGNORECASE)
# In a row of ability scores, D is not damage and C is not a cleric.
_INITIALS = re.compile(
    r"\bs ?([\d/]{1,6})[,;]? i ?(\d\d?)[,;]? w ?(\d\d?)[,;]? d ?(\d\d?)[,;]? co? ?(?=\d)", re.IGNORECASE
)
# A separator, or the space before a label where one was left out. "Axe of will +3 (1d8)" has none.
_BREAK = (
    r"[,;|]|(?<!touch)(?<!footed) (?=(?:ac|hd|hp|mv|thac[0o]|# ?at|dmg|bab|str|dex|fort|ref|will|cha?)"
    r"(?! [+-][\d/+-]+[a-z ]{0,20} \([\d?-])[ :]{0,2}[+-]?\d)"
)


@dataclass(frozen=True)
class Part:
    key: str
    value: str
    text: str
    """As it was written, label and all."""


def labelled(text: str) -> Part | None:
    """The part, if it begins with a label. The longest label wins, so "touch AC 12" is not touch."""
    found = None
    position = 0
    for _ in range(_LONGEST_LABEL):
        word = _WORD.match(text, position)
        if not word:
            break
        key = _KEYS.get(squashed(text[: word.end()]))
        rest = text[word.end() :]
        value = rest.lstrip(" .:=")
        ends_word = not re.match(r"['/]|-[a-z]", rest, re.IGNORECASE)
        fits = key in _WORDY or not value[:1].isalpha() or value.lower() in ("nil", "none", "unknown")
        if key and ends_word and fits:
            found = Part(key, value, text)
        position = len(text) - len(rest.lstrip(" ./-"))
    return found


def is_label(text: str) -> bool:
    return squashed(text) in _KEYS


def classify(text: str) -> list[Part]:
    """Most parts fill one field, but "Large undead" fills two."""
    lower = text.lower()
    if squashed(lower) in _GAMES and not lower.isdecimal():
        return [Part(GAME, _GAMES[squashed(lower)], text)]
    if len(lower) <= MAX_ITEM and class_names(lower):
        return [Part("class", text, text)]
    if (race := RACE.match(text)) and len(lower) <= MAX_ITEM and class_names(lower[race.end() :]):
        return [Part(RACE_WORDS, race[0], race[0]), Part("class", text[race.end() :], text)]
    part = labelled(text)
    if part and part.key == "ac" and (others := _OTHER_ARMOR.fullmatch(part.value)):
        return [Part(key, value, text) for key, value in others.groupdict().items()]
    if part and not (part.key == "touch" and re.search(r"\(|melee|ranged", lower)):
        return [part]
    if match := re.fullmatch(r"(\d[\d+/-]*) ?(hp|hd)", lower):
        return [Part(match[2], match[1], text)]
    if match := re.fullmatch(r"(\d+)(?:st|nd|rd|th)[ -]level", lower):
        return [Part("level", match[1], text)]
    if squashed(lower) == "improvedunarmedstrike":
        return [Part("feats", text, text)]
    first, _, rest = lower.partition(" ")
    if first in _SIZE_WORDS and (not rest or _is_type(rest)):
        return [Part("size", first, text), *([Part("type", rest, text)] if rest else [])]
    return [Part("type" if _is_type(lower) else ARMS, text, text)]


def _is_type(text: str) -> bool:
    return text.partition(" (")[0] in CREATURE_TYPES or text == "swarm"


def read_parts_of(statistics: str) -> Iterator[Part]:
    last: Part | None = None
    statistics = _INITIALS.sub(r"STR \1, Int \2, Wis \3, DEX \4, CON ", plain(statistics))
    for separator, text in cut(statistics.removesuffix("."), _BREAK):
        require_at_most(quoted(text[:MAX_ITEM]), len(text), MAX_VALUE)
        for part in classify(text) if text else ():
            if last and _runs_on(last, separator, part):
                is_thousands = last.key == UNUSED and separator == "," and re.fullmatch(r"\d{3}", text)
                tail = f",{text}" if is_thousands else f"{separator.strip()} {text}"
                last = replace(last, value=last.value + tail, text=last.text + tail)
                require_at_most(quoted(last.text[:MAX_ITEM]), len(last.text), MAX_VALUE)
                continue
            if last:
                yield last
            last = part
    if last:
        yield last


def _runs_on(last: Part, separator: str, part: Part) -> bool:
    """Whether a part continues the one before, as in "hp 12, 9, 7" and "SA poison, webs"."""
    if last.key == PROSE and (separator == " " or (separator == "," and part.key == ARMS)):
        return True
    if part.key != ARMS:
        return False
    if last.key == "hp":
        return bool(re.fullmatch(r"(?:and )?\d+(?: and \d+)?(?: each| ?x ?\d+| ?\(x ?\d+\))?", part.text))
    if last.key == "damage":
        return separator == "," and bool(re.match(r"\d+[d-]\d|or ", part.text, re.IGNORECASE))
    is_more_movement = re.match(
        r"\d+\W*(?:ft\.?)?$|(?:fl|sw|br|cl|jp|wb|fly|swim) ?\d", part.text, re.IGNORECASE
    )
    return last.key == UNUSED and bool(is_more_movement)
