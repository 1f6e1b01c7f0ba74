"""A draft: the labelled values found for one combatant, and what was assumed or ignored on the way."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from maneuvers.dice.expression import Dice
from maneuvers.errors import InputError
from maneuvers.statblocks.scanning import MAX_VALUE, is_balanced, plain, quoted, require_at_most

T = TypeVar("T")

NO_NAME = "Unnamed"

_NO_VALUE = frozenset({"", "?", "-", "--", "nil", "none", "n/a", "unknown"})
_NUMBER = re.compile(r"([+-]?) ?(\d{1,9})(?!\d)(.*)")
_BRACKET_OR_FIGURE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?:/ ?|or )[+-]?\d[\d/+ -]*")


class QuotingError(InputError):
    """An error that quotes the text at fault, so that `Draft.read` need not quote it again."""

    def __init__(self, template: str, *quotes: str) -> None:
        super().__init__(template.format(*quotes))
        self.quotes = [each.lower() for each in quotes]


@dataclass
class Draft:
    name: str
    layout: str
    system: str
    labels: Mapping[str, str]
    """What messages call each key of `values`."""
    count: int | None = None
    """How many alike, if the text says."""
    pasted: bool = False
    """A published block may hold anything, so what has no use is listed where a typed line is refused."""
    ascending: bool = False
    """The table counts AC upward, where the game's own counts down."""
    values: dict[str, str] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    worked_out: list[str] = field(default_factory=list)
    """The keys whose values came from the rest of the sheet."""

    def put(self, key: str, value: str) -> None:
        require_at_most(self.labels[key], len(value), MAX_VALUE)
        if key in self.values:
            raise InputError(
                f"{self.labels[key]} is given twice, as {quoted(self.values[key])} and {quoted(value)}. "
                "Start each combatant on a new line, with its name."
            )
        self.values[key] = plain(value)

    def add(self, key: str, value: str) -> None:
        """For a field that may be given in several parts."""
        self.put(key, "; ".join(filter(None, (self.values.pop(key, ""), value))))

    def has(self, key: str) -> bool:
        return self.values.get(key, "").lower() not in _NO_VALUE

    def read(self, key: str, parse: Callable[[str], T]) -> T | None:
        """Parse a value, in lower case, so that any error names its field and quotes it."""
        if not self.has(key):
            return None
        value = self.values[key]
        try:
            if not is_balanced(value):
                raise InputError("A bracket has no partner.")
            return parse(value.lower())
        except QuotingError as error:
            quote = "" if quoted(value).lower() in error.quotes else f" {quoted(value)}"
            raise InputError(f"{self.labels[key]}{quote}: {error}") from None
        except InputError as error:
            raise error.reworded(f"{self.labels[key]} {quoted(value)}: {error}") from None

    def number(self, key: str) -> int | None:
        return self.read(key, lambda text: self.leading_number(key, text))

    def leading_number(self, key: str, text: str) -> int:
        """The 5 of "5 (3 with shield)"."""
        match = _NUMBER.fullmatch(text)
        if not match or re.match(r" ?(?:[-+.d]|to)? ?\d| ?(?:hd|hit dice)\b", match[3]):
            raise InputError("This should be one whole number.")
        self.set_aside(key, match[3])
        return int(match[1] + match[2])

    def hit_points(self, hit_dice: Sequence[Dice]) -> int | None:
        """As given, or else the average for the Hit Dice."""
        if "hp" in self.values or not hit_dice:
            return self.number("hp")
        hp = max(1, sum(dice.lowest + dice.highest for dice in hit_dice) // 2)
        self.assumed.append(f"hp {hp}, the average for its Hit Dice")
        self.worked_out.append("hp")
        return hp

    def set_aside(self, key: str, remark: str) -> None:
        """List what follows a value as ignored. A typed line may only have a bracket or a second figure."""
        remark = remark.strip()
        if not remark:
            return
        if not self.pasted and not _BRACKET_OR_FIGURE.fullmatch(remark):
            raise QuotingError("{} is not understood. Is a comma missing before it?", quoted(remark))
        self.ignored.append(f"{quoted(remark)} after {self.labels[key]}")
