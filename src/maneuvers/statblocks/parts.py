"""Cutting the statistics of a line into parts, and telling which field each part fills."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from maneuvers.statblocks.notation import ARMS, GAME, PROSE, UNUSED, Label, Notation, Part
from maneuvers.statblocks.scanning import MAX_ITEM, MAX_VALUE, cut, plain, quoted, require_at_most
from maneuvers.statblocks.terms import RACE, class_names
from maneuvers.text import squashed

_SHARED_LABELS = (
    Label("ac", "AC, armor class, armour class"),
    Label("hp", "hp, hit points, hps"),
    Label("hd", "HD, hit dice"),
    Label("level", "level, lvl, lv"),
    Label("class", "class", takes_words=True),
    Label("size", "size, SZ", takes_words=True),
    Label("str", "STR, strength, S"),
    Label("dex", "DEX, dexterity"),
    Label("con", "CON, constitution"),
    Label(ARMS, "gear, attacks, attack, weapons", takes_words=True),
    Label(UNUSED, "move, movement, speed, spd, AL, alignment, save", takes_words=True),
    Label(UNUSED, "Int, intelligence, Wis, wisdom, Cha, Ch, charisma"),
    Label("xp", "XP, EXP, XPV, XP value", takes_words=True),
    Label("regeneration", "regeneration, regenerates"),
    Label("special", "SA, special attack, special attacks", takes_words=True),
    Label("notes", "notes, note", takes_words=True),
    Label(PROSE, "SD, SW, spells, skills, treasure, special defenses", takes_words=True),
)
IN_WORDS = (PROSE, "special", "notes")
LENIENT = ("xp", "morale", "regeneration")
"""Blocks write these in many ways, and none of those is worth refusing a creature for."""
_MOST_WORDS_IN_A_LABEL = 4
# In a row of ability scores, D is not damage and C is not a cleric.
_INITIALS = re.compile(
    r"\bs ?([\d/]{1,6})[,;]? i ?(\d\d?)[,;]? w ?(\d\d?)[,;]? d ?(\d\d?)[,;]? co? ?(?=\d)", re.IGNORECASE
)


class Vocabulary:
    """The words of all the games together, since a line is cut up before its game is known."""

    def __init__(self, games: Sequence[Notation[Any]]) -> None:
        self.games = {game.system: game for game in games}
        self.aliases = {alias: game.system for game in games for alias in game.aliases}
        self.classes = {name for game in games for name in game.classes}
        # Punctuation is dropped from spellings, and the last wins, so "#attacks" reads as "attacks".
        labels = [*(label for game in games for label in game.line_labels), *_SHARED_LABELS]
        spellings = {each: label.key for label in labels for each in label.spellings.split(", ")}
        self.keys = {squashed(each): key for each, key in spellings.items()}
        self.worded_keys = {label.key for label in labels if label.takes_words}
        self.continued_by = {label.key: label.continued_by for label in labels if label.continued_by}
        usual = [
            label.spellings.partition(",")[0]
            for label in labels
            if label.key not in (UNUSED, *IN_WORDS, *LENIENT)
        ]
        self.bonus_suggestions = [word for game in games for word in game.bonus_suggestions]
        self.number_suggestions = usual + [word for game in games for word in game.number_suggestions]

        # The patterns that notice a label amid other text. `Keywords` says what each kind is for.
        kinds = [game.keywords for game in games]
        own_firsts = [word for each in kinds for word in each.first]
        first = "|".join(["ac", "hd", *own_firsts])
        statistic = "|".join([first, "hp", *(word for each in kinds for word in each.statistic)])
        numeric = "|".join([statistic, "str", "dex", *(word for each in kinds for word in each.numeric)])
        unseparated = "|".join([numeric, "cha?", *(word for each in kinds for word in each.unseparated)])
        classes = "|".join(sorted(name for name in self.classes if len(name) > 2))
        well_spelt = "|".join(["ac", "hd", "hp", *(word for word in own_firsts if word.upper() in usual)])
        self.word = re.compile(rf"(?i)#? ?(?:{'|'.join([*own_firsts, '[a-z]+'])})")
        self.first_label = re.compile(rf"(?i)\b(?:{first}|hp)\b")
        self.first_statistic = re.compile(rf"(?i)(?:{first}) ?[−–-]?\d")
        self.next_on_same_line = re.compile(rf"(?i)[.;] (?=([^.,;:]{{1,80}}): ?(?:{first}) ?[−–-]?\d)")
        self.statistic = re.compile(rf"(?i)(?<![^\s(,;])(?:{statistic}|level|{classes}) ?[:=]? ?[+−–-]?\d")
        self.stray_statistic = re.compile(rf"(?i)\b(?:{well_spelt}) ?[+−–-]?\d|\dd\d")
        self.lacks_number = re.compile(rf"(?i)(?:{numeric})\b[^(]*$")
        # A separator, or the space before a label where one was left out. There is none within a label
        # that ends in "AC", nor in the attack "axe of str +3 (1d8)".
        within_label = "".join(f"(?<!{re.split('[ -]', each)[-2]})" for each in spellings if " AC" in each)
        self.separator = (
            rf"[,;|]|{within_label} (?=(?:{unseparated})"
            r"(?! [+-][\d/+-]+[a-z ]{0,20} \([\d?-])[ :]{0,2}[+-]?\d)"
        )

    def is_label(self, text: str) -> bool:
        return squashed(text) in self.keys

    def is_gear(self, text: str) -> bool:
        return any(game.is_gear(text.lower()) for game in self.games.values())


def labelled(text: str, words: Vocabulary) -> Part | None:
    """The part, if it begins with a label. The longest label wins, so "hit points 12" is read whole."""
    found = None
    position = 0
    for _ in range(_MOST_WORDS_IN_A_LABEL):
        word = words.word.match(text, position)
        if not word:
            break
        key = words.keys.get(squashed(text[: word.end()]))
        rest = text[word.end() :]
        value = rest.lstrip(" .:=")
        ends_word = not re.match(r"['/]|-[a-z]", rest, re.IGNORECASE)
        is_blank = value.lower() in ("nil", "none", "unknown")
        fits = key in words.worded_keys or not value[:1].isalpha() or is_blank
        if key and ends_word and fits:
            found = Part(key, value, text)
        position = len(text) - len(rest.lstrip(" ./-"))
    return found


def classify(text: str, words: Vocabulary) -> list[Part]:
    """Most parts fill one field, but "Large undead" fills two."""
    lower = text.lower()
    if (system := words.aliases.get(squashed(lower))) and not lower.isdecimal():
        return [Part(GAME, system, text)]
    is_short = len(lower) <= MAX_ITEM
    if is_short and class_names(lower, words.classes):
        return [Part("class", text, text)]
    if is_short and (race := RACE.match(text)) and class_names(lower[race.end() :], words.classes):
        return [Part("race", race[0], race[0]), Part("class", text[race.end() :], text)]
    if is_short and RACE.fullmatch(f"{text} "):
        return [Part("race", text, text)]
    part = labelled(text, words)
    for game in words.games.values():
        if parts := game.classify(text, part):
            return parts
    if part:
        return [part]
    if match := re.fullmatch(r"(\d[\d+/-]*) ?(hp|hd)", lower):
        return [Part(match[2], match[1], text)]
    if match := re.fullmatch(r"(\d+)(?:st|nd|rd|th)[ -]level", lower):
        return [Part("level", match[1], text)]
    return [Part(ARMS, text, text)]


def read_parts_of(statistics: str, words: Vocabulary) -> Iterator[Part]:
    last: Part | None = None
    statistics = _INITIALS.sub(r"STR \1, Int \2, Wis \3, DEX \4, CON ", plain(statistics))
    for separator, text in cut(statistics.removesuffix("."), words.separator):
        require_at_most(quoted(text[:MAX_ITEM]), len(text), MAX_VALUE)
        for part in classify(text, words) if text else ():
            if last and _runs_on(last, separator, part, words):
                is_thousands = (
                    last.key in (UNUSED, "xp") and separator == "," and re.fullmatch(r"\d{3}", text)
                )
                tail = f",{text}" if is_thousands else f"{separator.strip()} {text}"
                last = replace(last, value=last.value + tail, text=last.text + tail)
                require_at_most(quoted(last.text[:MAX_ITEM]), len(last.text), MAX_VALUE)
                continue
            if last:
                yield last
            last = part
    if last:
        yield last


def _runs_on(last: Part, separator: str, part: Part, words: Vocabulary) -> bool:
    """Whether a part continues the one before, as in "hp 12, 9, 7" and "SA poison, webs"."""
    if (
        last.key in IN_WORDS
        and not last.value.endswith("]")
        and (separator == " " or (separator == "," and part.key == ARMS))
    ):
        return True
    if part.key != ARMS:
        return False
    if last.key == "hp":
        return bool(re.fullmatch(r"(?:and )?\d+(?: and \d+)?(?: each| ?x ?\d+| ?\(x ?\d+\))?", part.text))
    if more := words.continued_by.get(last.key):
        return separator == "," and bool(re.match(more, part.text, re.IGNORECASE))
    more_movement = r"\d+\W*(?:ft\.?)?$|(?:fl|sw|br|cl|jp|wb|fly|swim) ?\d"
    return last.key in (UNUSED, "xp") and bool(re.match(more_movement, part.text, re.IGNORECASE))
