"""The one-line form: finding each combatant in typed lines, reading it, and writing one that reads back."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from maneuvers.engine.sheet import MAX_NAME
from maneuvers.errors import InputError
from maneuvers.statblocks.draft import NO_NAME, Draft
from maneuvers.statblocks.names import QUOTED_NAME, in_quotes, read_name
from maneuvers.statblocks.notation import ARMS, GAME, PROSE, UNUSED, Notation, Part
from maneuvers.statblocks.parts import IN_WORDS, LENIENT, Vocabulary, classify, labelled, read_parts_of
from maneuvers.statblocks.remarks import WORDED, enclosed
from maneuvers.statblocks.scanning import MAX_ITEM, cut, is_balanced, plain, quoted, suggestion, tidy
from maneuvers.statblocks.terms import class_names
from maneuvers.text import listed

LAYOUT = "One line"
_MOST_WORDS_IN_A_NAME = 8


@dataclass
class Entry:
    name: str
    lines: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    """Lines around it that belong to no combatant."""


def entries(text: str, words: Vocabulary) -> list[Entry]:
    """One for each combatant, however its lines were broken or run together.

    Lines with no statistics are titles, unless the text has nothing else, when each is a name.
    """
    found: list[Entry] = []
    loose: list[str] = []
    for line, after_blank in _lines(text, words):
        current = found[-1] if found and not loose else None
        start = name_and_rest(line, words)
        if current and _joins(current, line, start is not None, after_blank, words):
            current.lines.append(line)
        elif start:
            if current and current.lines == [""]:  # "Room 4:" above a combatant is a title.
                loose = [*found.pop().titles, current.name]
            found.append(Entry(start[0], [start[1]], loose))
            loose = []
        elif _lacks_only_a_name(line, words, has_line_above=bool(loose)):
            found.append(Entry(loose.pop() if loose else "", [line], loose))
            loose = []
        elif words.stray_statistic.search(line):
            raise _unreadable(line)
        else:
            loose.append(line)
    if not found:
        return [Entry(_require_name(line)) for line in loose]
    found[-1].titles += loose
    return found


def name_and_rest(line: str, words: Vocabulary) -> tuple[str, str] | None:
    """The name and the statistics, if the line starts a combatant."""
    if match := re.match(rf"({QUOTED_NAME}[^:]{{0,12}}):", line):
        return match[1], line[match.end() :]
    name, *rest = re.split("[:\N{FULLWIDTH COLON}]", line, maxsplit=1)
    if rest and _is_a_name(name, rest[0], words):
        return name, rest[0]
    if sentence := re.match(r"([^:;]{1,80})\. (AL [LNC][GNE]?;.*)", line):  # "Ogre. AL CE; MV 9; …"
        return sentence[1], sentence[2]
    statistic = words.statistic.search(line)
    if not statistic or not statistic.start() or _reads_as_statistics(line, words):
        return None
    name, statistics = line[: statistic.start()].rstrip(), line[statistic.start() :]
    if len(name.split()) > _MOST_WORDS_IN_A_NAME or re.search(r"\dd\d|;|^[\W\d]*$", name):
        return None
    if name.endswith("("):  # "Orc (AC 6; HD 1)"
        statistics = statistics.rstrip(" .").removesuffix(")")
    elif re.fullmatch(r"(?i)[a-z-]{4,} ?\d+", statistics) and not words.first_statistic.match(statistics):
        return None  # "Goblin warrior 2" is a name.
    return name.rstrip("(,;.-–— "), statistics


def has_statistics(text: str, words: Vocabulary) -> bool:
    """Whether some part of the text begins with what only a combatant has."""
    parts = (part.strip() for part in re.split("[,;]", text))
    game_names = [game.name for game in words.games.values()]
    return any(words.statistic.match(part) or part in game_names for part in parts)


def _lines(text: str, words: Vocabulary) -> Iterator[tuple[str, bool]]:
    """Each line that has anything on it, and whether a blank one came before."""
    after_blank = True
    for line in map(str.strip, text.split("\n")):
        if line:
            start = name_and_rest(line, words)
            position = 0
            for end in words.next_on_same_line.finditer(line, len(line) - len(start[1])) if start else ():
                if not _reads_as_statistics(end[1], words):
                    yield line[position : end.start()], after_blank
                    position = end.end()
            yield line[position:], after_blank
        after_blank = not line


def _joins(entry: Entry, line: str, could_start: bool, after_blank: bool, words: Vocabulary) -> bool:
    """Whether a line carries on the entry before it."""
    previous = entry.lines[-1]
    is_broken = previous.endswith((",", ";", "/", " and", " or")) or not is_balanced(previous)
    if could_start:
        return is_broken and ":" not in line
    return is_broken or not after_blank or not line[0].isalpha() or _reads_as_statistics(line, words)


def _is_a_name(text: str, rest: str, words: Vocabulary) -> bool:
    """Whether the text before a line's first colon is a name, rather than a label or statistics."""
    if words.is_label(text):
        # Will, Dex and Al are names too, where a statistic follows the colon instead of a value.
        part = labelled(plain(f"{text}: 1"), words)
        takes_words = part is not None and part.key in ("class", "level", PROSE)
        return not takes_words and bool(words.statistic.match(rest.strip()))
    # The colon may belong to a later label, as in "Orc AC: 6" or "HD 1; SA: poison".
    ends_in_label = words.is_label(re.split("[,; ]", text.strip())[-1])
    if words.first_label.search(text):
        return not ends_in_label and ";" not in text
    return not (ends_in_label and re.search("[,;]", text))


def _reads_as_statistics(line: str, words: Vocabulary) -> bool:
    """Whether the line is statistics from its first word on, with no name before them."""
    if line.startswith("("):
        return False
    first, *others = re.split("[,;]", plain(line[:MAX_ITEM]), maxsplit=1)
    part = labelled(first, words)
    if part and part.key not in (ARMS, UNUSED, *IN_WORDS, *LENIENT):
        return bool(part.value or others)
    if part:
        return first[:2].isupper() or ":" in first or bool(others)
    is_attack = re.search(r"\(\d*d\d|\+\d", first) and not words.statistic.search(first)
    # A class counts only with more after it, since a lone "Fighter 2" is somebody's name.
    return bool(is_attack or words.is_gear(first) or (others and classify(first, words)[0].key == "class"))


def _lacks_only_a_name(line: str, words: Vocabulary, *, has_line_above: bool) -> bool:
    is_whole = has_line_above or bool(re.search("[,;]", line))
    return _reads_as_statistics(line, words) and (
        has_statistics(line, words) or (is_whole and bool(re.search(r"\d", line)))
    )


def _require_name(line: str) -> str:
    is_too_long = len(line) > MAX_NAME or len(line.split()) > _MOST_WORDS_IN_A_NAME
    if is_too_long or re.search(r"\dd\d|[+;]", line):
        raise _unreadable(line)
    return line


def _unreadable(line: str) -> InputError:
    return InputError(
        f"{quoted(line)} is not in a layout that can be read. "
        "Write a name, a colon and its statistics, like “Orc: AC 6, HD 1, Dmg 1-8”."
    )


@dataclass(frozen=True)
class GameChoice:
    """Text for another game than `required` is refused, while `fallback` yields to whatever the text says."""

    required: Notation[Any] | None
    fallback: Notation[Any] | None

    def check(self, game: Notation[Any], proof: str) -> None:
        if self.required and game is not self.required:
            raise InputError(f"This is for {game.name}, not {self.required.name}, going by {proof}.")


def draft_of(entry: Entry, words: Vocabulary, choice: GameChoice) -> Draft:
    name, count = read_name(entry.name)
    assumed = [] if name else ["no name is given"]
    try:
        parts = list(read_parts_of(" ".join(entry.lines), words))
        for part in parts:
            _refuse_misspelt_label(part, words)
        game = _game_of(parts, words, choice, assumed)
        draft = Draft(name or NO_NAME, LAYOUT, game.system, game.labels, count, assumed=assumed)
        draft.ignored += map(quoted, entry.titles)
        _fill(draft, parts, game)
    except InputError as error:
        raise error.reworded(f"{quoted(name or NO_NAME)}: {error}") from None
    return draft


def _refuse_misspelt_label(part: Part, words: Vocabulary) -> None:
    """Words and then a bare number, as in "levle 4", can be no weapon."""
    if part.key == ARMS and words.lacks_number.match(part.text):
        raise InputError(f"{quoted(part.text)} needs a number.")
    match = re.fullmatch(r"(#?[a-z][a-z0 -]*?):? (\+?)-?\d[\d/]*", part.text[:MAX_ITEM], re.IGNORECASE)
    if part.key != ARMS or not match or part.value != part.text or words.is_gear(part.text):
        return
    is_bonus = bool(match[2]) or " -" in part.text
    near = suggestion(match[1], words.bonus_suggestions if is_bonus else words.number_suggestions)
    if near or not is_bonus:
        raise InputError(f"{quoted(part.text)} is not understood.{near}")


def _fill(draft: Draft, parts: list[Part], game: Notation[Any]) -> None:
    lists: dict[str, list[str]] = {"class": [], ARMS: []}
    for part in parts:
        if part.key in lists:
            lists[part.key].append(part.value)
        elif part.key == PROSE:
            draft.add("notes", part.text)
        elif part.key in game.labels and part.key in (*IN_WORDS, *LENIENT, "feats"):
            draft.add(part.key, part.value)
        elif part.key in game.labels:
            if not part.value:
                raise InputError(f"{quoted(part.text)} needs a value after it.")
            draft.put(part.key, part.value)
        elif part.key != GAME:
            draft.ignored.append(quoted(part.text))
    draft.put("class", "/".join(lists["class"]))
    draft.put(game.arms_key, ", ".join(lists[ARMS]))
    if game.printed_line and any(part.key in (UNUSED, PROSE, "special", "xp", "morale") for part in parts):
        draft.layout = game.printed_line


def _game_of(parts: list[Part], words: Vocabulary, choice: GameChoice, assumed: list[str]) -> Notation[Any]:
    """By proof, or else as required, or else by hints, or else the fallback."""
    proven = [(game, proof) for game in words.games.values() if (proof := _proof(parts, game))]
    if len(proven) > 1:
        mix = listed(f"{proof} is {game.name}" for game, proof in proven)
        raise InputError(f"This mixes two games: {mix}.")
    if proven:
        choice.check(*proven[0])
        return proven[0][0]
    if choice.required:
        return choice.required
    if len(hints := _hints(parts, words)) == 1:
        system, hint = hints.popitem()
        assumed.append(f"{words.games[system].name}, going by {quoted(hint)}")
        return words.games[system]
    if choice.fallback:
        assumed.append(f"{choice.fallback.name}, since the text does not say which game")
        return choice.fallback
    names = listed((quoted(game.name) for game in words.games.values()), "or")
    raise InputError(
        "The text does not say which game this is for. "
        f"Choose the system, or add {names} after the name and a colon."
    )


def _proof(parts: Sequence[Part], game: Notation[Any]) -> str:
    """The first part that only this game has, in quotes, or nothing."""
    for part in parts:
        if (part.key, part.value) == (GAME, game.system) or game.proves(part):
            return quoted(part.text)
    return ""


def _hints(parts: Sequence[Part], words: Vocabulary) -> dict[str, str]:
    """For each game that the parts hint at, the text of one that does. An AC hints only in company."""
    games = words.games.values()
    hints = {}
    has_more_than_ac = any(part.key in ("class", "hd", "level", ARMS) for part in parts)
    for part in parts:
        if part.key == "class":
            names = class_names(part.value.lower(), words.classes)
            rare = {name for name in names if not all(name in game.classes for game in games)}
            hinted = [game for game in games if rare & game.classes]
        else:
            hinted = [game for game in games if game.hints(part)]
        if hinted:
            hints[hinted[-1].system] = part.text
        if part.key == "ac" and has_more_than_ac and (ac := re.match(r"-?\d{1,9}", part.value)):
            hints = {game.system: part.text for game in games if game.hints_by_ac(int(ac[0]))} | hints
    return hints


def line_of(values: Mapping[str, str], game: Notation[Any], words: Vocabulary) -> str:
    """`values` has one for each of the game's fields. The game is named if no part proves it."""
    parts = [
        f"{field.prefix} {enclosed(value) if field.key in WORDED else value}"
        if field.prefix
        else _unlabelled(field.key, value, game, words)
        for field in game.fields
        if field.key != "name" and (value := values[field.key])
    ]
    as_read = list(read_parts_of(", ".join(parts), words))
    if not any(_proof(as_read, each) for each in words.games.values()):
        parts.insert(0, game.name)
    return f"{_write_name(values['name'], words)}: {', '.join(parts)}"


def _write_name(name: str, words: Vocabulary) -> str:
    """Quoted if any of it could be taken for a count, a label or a separator."""
    is_plain = (
        name.isprintable()
        and tidy(name) == name
        and all(name.split(" "))
        and not re.search(r'[:\N{FULLWIDTH COLON};"×]|\d\)$|x ?\d+$|^\d', name, re.IGNORECASE)
        and not words.is_label(name)
        and not words.is_label(re.split("[, ]", name)[-1])
    )
    return name if is_plain else in_quotes(name)


def _unlabelled(key: str, value: str, game: Notation[Any], words: Vocabulary) -> str:
    """A value with no label, unless it would then be taken for something else."""
    if key != game.arms_key:
        is_plain = all(classify(each, words)[0].key == key for _, each in cut(value, ","))
        return value if is_plain else f"{key} {value}"
    return ", ".join(
        item if classify(item, words) == [Part(ARMS, item, item)] else f"{key} {item}"
        for _, item in cut(value, ",")
    )
