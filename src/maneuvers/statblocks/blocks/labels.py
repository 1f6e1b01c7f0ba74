"""Finding runs of labelled rows, which is how the 3.5 SRD and the AD&D manuals lay a monster out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from maneuvers.statblocks.blocks.spans import value_end
from maneuvers.text import squashed

_SHARED = (
    "Hit Dice, Armor Class, Special Attacks, Organization, Treasure, Alignment, Climate/Terrain, Attacks, "
    "Damage"
)
_D20 = (
    "Size/Type, Initiative, Speed, Base Attack/Grapple, Attack, Full Attack, Space/Reach, Face/Reach, "
    "Special Qualities, Saves, Abilities, Skills, Feats, Environment, Challenge Rating, Advancement, "
    "Level Adjustment"
)
_ADND = (
    "Frequency, Activity Cycle, Diet, Intelligence, No. Appearing, No. Encountered, Movement, THAC0, Size, "
    "No. of Attacks, Damage/Attack, Melee Attacks, Ranged Attacks, Special Defenses, Magic Resistance, "
    "Morale, XP Value, Senses, Lair Chance, % in Lair, Loot, Treasure Type, Psionic Ability, Hit Points"
)
_ALIASES = {
    "Armour Class": "Armor Class",
    "AC": "Armor Class",
    "Base Atk/Grapple": "Base Attack/Grapple",
    "Base Attack": "Base Attack/Grapple",
    "Damage/Attacks": "Damage/Attack",
    "Experience": "XP Value",
    "Level/XP": "XP Value",
    "Level/XP Value": "XP Value",
    "Move": "Movement",
    "No. Attacks": "No. of Attacks",
    "Organisation": "Organization",
    "Special Defences": "Special Defenses",
    "THACO": "THAC0",
}
_GAMES = {
    label: games
    for labels, games in ((_SHARED, {"d20", "adnd"}), (_D20, {"d20"}), (_ADND, {"adnd"}))
    for label in labels.split(", ")
}
_SPELLINGS = {label: label for label in _GAMES} | _ALIASES
_BY_SPELLING = {squashed(spelling): label for spelling, label in _SPELLINGS.items()}
_LABEL = re.compile(
    "("
    + "|".join(
        spelling.replace(".", r"\.?").replace("/", " / ").replace(" ", r"\s{0,4}")
        for spelling in sorted(_SPELLINGS, key=len, reverse=True)
    )
    + r")(?![a-z])( {0,4}[:\t])?",
    re.IGNORECASE,
)
_D20_HIT_DICE = re.compile(r"\s{0,9}[\d/½¼ ]{1,9}d\d[^()\n]{0,60}\s{0,4}\([\d,]+\s{0,4}hp", re.IGNORECASE)
_COMMON_WORDS = ("damage", "attacks")
"""Too often met in a value to be labels without a colon."""
_LAST_LABELS = ("Level Adjustment", "XP Value")
_FEWEST_ROWS = 3
_LONGEST_ROW = 2_500
"""Further than this from one label to the next, and there is prose between them."""


@dataclass(frozen=True)
class Mark:
    label: str
    start: int
    end: int
    has_colon: bool
    in_capitals: bool
    starts_line: bool


@dataclass
class Run:
    marks: list[Mark] = field(default_factory=list)
    games: set[str] = field(default_factory=lambda: {"d20", "adnd"})

    @property
    def labels(self) -> list[str]:
        return [mark.label for mark in self.marks]


@dataclass(frozen=True)
class Table:
    """A run of rows. Each row's text may hold several columns."""

    start: int
    end: int
    system: str
    rows: dict[str, str]


def is_row_label(text: str) -> bool:
    return squashed(text) in _BY_SPELLING


def tables(text: str) -> Iterator[Table]:
    runs = list(_runs(text))
    ceilings = [run.marks[0].start for run in runs[1:]] + [len(text)]
    for run, ceiling in zip(runs, ceilings, strict=False):
        last = run.marks[-1]
        end = value_end(text, last.end, ceiling, is_attack=last.label in ("Attack", "Full Attack"))
        ends = [mark.start for mark in run.marks[1:]] + [end]
        rows = {mark.label: text[mark.end : stop] for mark, stop in zip(run.marks, ends, strict=True)}
        has_numbers = any(
            re.match(r"\W*[\d½¼]", rows.get(label, "")) for label in ("Hit Dice", "Armor Class")
        )
        if len(rows) >= _FEWEST_ROWS and has_numbers:
            is_d20 = run.games == {"d20"} or _D20_HIT_DICE.match(rows.get("Hit Dice", ""))
            yield Table(run.marks[0].start, end, "d20" if is_d20 else "adnd", rows)


def _marks(text: str) -> Iterator[Mark]:
    """Labels, told from the same words in a sentence by a colon, capitals or starting a line."""
    for match in _LABEL.finditer(text):
        words, has_colon = match[1], bool(match[2])
        before = text[max(0, match.start() - 9) : match.start()]
        starts_line = before.rstrip(" \t")[-1:] in ("", "\n")
        is_glued = before[-1:].isalpha()
        if has_colon and match[2].endswith("\t") and re.search(r"[a-z] $", before):
            has_colon = False  # The end of a cell, such as "Improved Initiative".
        if squashed(words) == "ac" and not (has_colon and starts_line):
            continue
        if has_colon:
            is_label = not is_glued or (before[-1].islower() and words[0].isupper())
        else:
            stands_out = starts_line or (words.isupper() and not is_glued)
            is_label = stands_out and squashed(words) not in _COMMON_WORDS
        if is_label:
            label = _BY_SPELLING[squashed(words)]
            yield Mark(label, match.start(), match.end(), has_colon, words.isupper(), starts_line)


def _runs(text: str) -> Iterator[Run]:
    run = Run()
    for mark in _marks(text):
        if run.marks and not _opens_block(mark, run, text):
            if _is_wrapped_text(mark, run):
                continue
            if _belongs(mark, run):
                run.marks.append(mark)
                run.games &= _GAMES[mark.label]
                continue
        if run.marks:
            yield run
        run = Run([mark], set(_GAMES[mark.label]))
    if run.marks:
        yield run


def _opens_block(mark: Mark, run: Run, text: str) -> bool:
    if mark.label == "Hit Dice":
        return (
            bool(_D20_HIT_DICE.match(text, mark.end)) and run.labels != ["Size/Type"] and not _is_manual(run)
        )
    if mark.label == "Frequency":
        return run.labels != ["Climate/Terrain"]
    return mark.label in ("Size/Type", "Climate/Terrain")


def _is_manual(run: Run) -> bool:
    return run.games == {"adnd"} and run.labels[-1] in ("Armor Class", "Movement")


def _is_wrapped_text(mark: Mark, run: Run) -> bool:
    """A line that happens to begin with "size" or "attack", in a block whose labels look otherwise."""
    first = run.marks[0]
    if first.has_colon:
        return not mark.has_colon and not (mark.starts_line and mark.in_capitals and first.in_capitals)
    return not mark.has_colon and first.in_capitals and not mark.in_capitals


def _belongs(mark: Mark, run: Run) -> bool:
    last = run.marks[-1]
    return (
        mark.label not in run.labels
        and last.label not in _LAST_LABELS
        and mark.start - last.end <= _LONGEST_ROW
        and bool(run.games & _GAMES[mark.label])
    )
