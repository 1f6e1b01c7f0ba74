"""Numbers that explain themselves. The sum shown is the sum used."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum

from maneuvers.text import number, signed


class Origin(Enum):
    HOUSE = "house rule"
    RULING = "our ruling"
    BASE = "base game"
    USER = "your own"


@dataclass(frozen=True)
class Modifier:
    value: int
    label: str
    origin: Origin
    counts: bool = True
    """False for one that lost to another, which is still shown."""

    def struck_out(self) -> "Modifier":
        return replace(self, counts=False)

    def __str__(self) -> str:
        return f"{self.label} {signed(self.value)}{'' if self.counts else ' (not counted)'}"


def total(modifiers: Iterable[Modifier]) -> int:
    return sum([modifier.value for modifier in modifiers if modifier.counts])


def nonzero(*modifiers: Modifier) -> tuple[Modifier, ...]:
    return tuple([modifier for modifier in modifiers if modifier.value])


@dataclass(frozen=True)
class Armor:
    """AC against one kind of attack: the sheet's figure, and what is added to it."""

    sheet: int | None
    changes: tuple[Modifier, ...] = ()
    descending: bool = False
    shown_from: int | None = field(default=None, compare=False)
    """Where a table writes a descending AC the other way up, it takes it from this."""

    def shown(self, ac: int) -> int:
        return ac if self.shown_from is None else self.shown_from - ac

    @property
    def figure(self) -> str:
        """Such as "4 → 8". The sheet's figure has to be known."""
        assert self.sheet is not None
        ends = dict.fromkeys((self.sheet, self.sheet + total(self.changes)))
        return " → ".join(number(self.shown(each)) for each in ends)

    @property
    def value(self) -> int | None:
        return None if self.sheet is None else self.sheet + total(self.changes)

    def describe(self, change: Modifier) -> str:
        """A bare "+3" misleads where AC descends, so a change is "better" or "worse"."""
        return f"{change.label} {self._shift(change.value)}{'' if change.counts else ' (not counted)'}"

    @property
    def changes_in_words(self) -> str:
        return ", ".join(map(self.describe, self.changes))

    def _shift(self, value: int) -> str:
        return f"{abs(value)} {'better' if (value < 0) == self.descending else 'worse'}"

    def __str__(self) -> str:
        shift = total(self.changes)
        if self.sheet is None:
            return f"AC {self._shift(shift)}" if shift else "AC unknown"
        return f"AC {self.figure}"


@dataclass(frozen=True)
class ArmorClass:
    against_melee: Armor
    against_missiles: Armor

    @property
    def melee(self) -> int | None:
        return self.against_melee.value

    @property
    def missile(self) -> int | None:
        return self.against_missiles.value

    def against(self, *, ranged: bool) -> Armor:
        return self.against_missiles if ranged else self.against_melee

    @property
    def reasons(self) -> list[str]:
        melee, missiles = self.against_melee, self.against_missiles
        return [
            *(
                melee.describe(each) + ("" if each in missiles.changes else " in melee")
                for each in melee.changes
            ),
            *(
                f"{melee.describe(each)} against missiles"
                for each in missiles.changes
                if each not in melee.changes
            ),
        ]

    def __str__(self) -> str:
        melee, missiles = str(self.against_melee), str(self.against_missiles)
        return melee if melee == missiles else f"{melee} in melee, {missiles} against missiles"
