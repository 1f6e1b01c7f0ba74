"""The interface that a game plugs into the reader and the writer: `Notation`."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from typing import Generic

from maneuvers.dice.expression import Dice
from maneuvers.engine.sheet import S
from maneuvers.statblocks.blocks import Layouts
from maneuvers.statblocks.draft import Draft
from maneuvers.text import plain_signs

# The keys of parts that fill no field.
GAME = "game"
ARMS = "arms"
"""Attacks or gear, whichever the game calls them. Any part that is nothing else is taken for these."""
UNUSED = "unused"
PROSE = "prose"
"""Free text, which runs on over commas and is kept as a note."""

UNKNOWN = "?"
"""Written where a blank would be filled in from the rest of the sheet."""


@dataclass(frozen=True)
class Field:
    """One value of a sheet, as the form shows it and the one-line form writes it."""

    key: str
    label: str
    example: str
    numeric: bool = False
    signed: bool = False
    """The number may be negative."""
    main: bool = False
    """Shown at once, rather than under "More"."""
    multiline: bool = False
    prefix: str = ""
    """What goes before the value in a line; nothing where the value speaks for itself."""


@dataclass(frozen=True)
class Label:
    """The ways in which a typed line may introduce the value for `key`, the usual one first."""

    key: str
    spellings: str
    takes_words: bool = False
    """The value may begin with a letter."""
    continued_by: str = ""
    """A pattern for text after a comma that is more of the same value."""


@dataclass(frozen=True)
class Keywords:
    """Patterns for labels that are noticed amid other text. Each kind also counts as those below it."""

    first: tuple[str, ...] = ()  # Usually comes straight after the name, so it marks a new combatant.
    statistic: tuple[str, ...] = ()  # With a number, it is never part of a name or a title.
    numeric: tuple[str, ...] = ()  # Without a number, it is a slip and not a weapon.
    unseparated: tuple[str, ...] = ()  # Starts a new part even if the comma was left out.


@dataclass(frozen=True)
class Part:
    """A piece of a typed line, such as "AC 5". `text` is all of it as it was written."""

    key: str
    value: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Notation(Generic[S]):
    """How one game's combatants are read and written."""

    system: str
    name: str
    # The sheet. `labels` is what messages call each key, and `arms_key` is the field that takes `ARMS`.
    fields: tuple[Field, ...]
    labels: Mapping[str, str]
    arms_key: str
    build: Callable[[Draft], S]
    write: Callable[
        [S, bool], dict[str, str]
    ]  # With True, a list leaves out the numbers that were worked out.
    # Its words in a typed line. `classify` is offered each part, and what a label made of it, if anything.
    example_line: str
    aliases: Set[str]
    line_labels: tuple[Label, ...]
    keywords: Keywords
    classes: Set[str]
    classify: Callable[[str, Part | None], list[Part] | None] = lambda _text, _labelled: None
    is_gear: Callable[[str], bool] = lambda _text: False
    # Offered for a misspelt word before a bonus, and, with the usual labels, before a plain number.
    bonus_suggestions: tuple[str, ...] = ()
    number_suggestions: tuple[str, ...] = ()
    # Telling the game. Only this game has a part that proves it; another could have one that hints at it.
    proves: Callable[[Part], bool]
    hints: Callable[[Part], bool]
    hints_by_ac: Callable[[int], bool]
    # What it prints. A typed line with unused parts is said to be in `printed_line`, if there is one.
    printed_line: str = ""
    may_hold_block: Callable[[str, str], bool] = lambda _lower_case, _unspaced: False
    load_layouts: Callable[[], Layouts]


def write_number(value: int | None) -> str:
    return "" if value is None else str(value)


def write_bonus(value: int | None) -> str:
    return "" if value is None else f"{value:+}"


def write_dice(dice: Dice) -> str:
    return plain_signs(str(dice))
