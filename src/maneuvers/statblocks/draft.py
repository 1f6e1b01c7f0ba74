"""A combatant between its text and its sheet: labelled values, and what a person should be told."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from maneuvers.errors import InputError
from maneuvers.statblocks.fields import LABELS
from maneuvers.statblocks.limits import MAX_VALUE, require_at_most
from maneuvers.statblocks.scanning import is_balanced, plain, quoted

T = TypeVar("T")

NO_NAME = "Unnamed"

_NO_VALUE = frozenset({"", "?", "-", "--", "nil", "none", "n/a", "unknown"})
_NUMBER = re.compile(r"([+-]?) ?(\d{1,9})(?!\d)(.*)")


@dataclass
class Draft:
    name: str
    layout: str
    system: str = ""
    count: int | None = None
    """How many alike, if the text says."""
    pasted: bool = False
    """A published block may hold anything, so what has no use is listed where a typed line is refused."""
    values: dict[str, str] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def put(self, key: str, value: str) -> None:
        require_at_most(LABELS[key], len(value), MAX_VALUE)
        if key in self.values:
            raise InputError(
                f"{LABELS[key]} is given twice, as {quoted(self.values[key])} and {quoted(value)}. "
                "Start each combatant on a new line, with its name."
            )
        self.values[key] = plain(value)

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
        except InputError as error:
            is_quoted = quoted(value).lower() in str(error).lower()
            where = LABELS[key] if is_quoted else f"{LABELS[key]} {quoted(value)}"
            raise type(error)(f"{where}: {error}") from None

    def number(self, key: str) -> int | None:
        return self.read(key, lambda text: self.leading_number(key, text))

    def leading_number(self, key: str, text: str) -> int:
        """The 5 of "5 (3 with shield)"."""
        match = _NUMBER.fullmatch(text)
        if not match or re.match(r" ?(?:[-+.d]|to)? ?\d| ?(?:hd|hit dice)\b", match[3]):
            raise InputError("This should be one whole number.")
        self.set_aside(key, match[3])
        return int(match[1] + match[2])

    def set_aside(self, key: str, remark: str) -> None:
        """Account for whatever follows a value."""
        remark = remark.strip()
        if not remark:
            return
        if not self.pasted and not re.fullmatch(
            r"\([^()]*\)|\[[^\[\]]*\]|(?:/ ?|or )[+-]?\d[\d/+ -]*", remark
        ):
            raise InputError(f"{quoted(remark)} is not understood. Is a comma missing before it?")
        self.ignored.append(f"{quoted(remark)} after {LABELS[key]}")
