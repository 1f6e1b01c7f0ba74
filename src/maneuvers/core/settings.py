"""A maneuver's options and the table's switches: declared once, checked once, read with their types."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from maneuvers.errors import InputError, require_between
from maneuvers.text import listed

if TYPE_CHECKING:
    from maneuvers.core.scene import Scene

T = TypeVar("T")
Value = bool | int | str | tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    name: str
    label: str
    default: T
    relevant: "Callable[[Scene[Any]], bool] | None" = None
    """Whether the form should offer it. One that is not relevant is still accepted."""
    tracked: bool = False
    """A fight knows this for itself, and does not ask."""

    def parse(self, value: object) -> T:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Flag(Setting[bool]):
    default: bool = False

    def parse(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise InputError(f"“{self.name}” must be True or False, not {value!r}.")
        return value


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Setting[int]):
    low: int
    high: int
    choices: "Callable[[Scene[Any]], Mapping[int, str]] | None" = None
    """Names for the values, where a list reads better than a counter."""

    def parse(self, value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, int):
            raise InputError(f"“{self.name}” must be a whole number, not {value!r}.")
        require_between(f"“{self.name}”", value, self.low, self.high)
        return value


@dataclass(frozen=True, eq=False, kw_only=True)
class Pick(Setting[str]):
    choices: Mapping[str, str]
    """Each value with its label."""

    def parse(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.choices:
            raise InputError(
                f"“{self.name}” must be {listed(filter(None, self.choices), 'or')}, not {value!r}."
            )
        return value


@dataclass(frozen=True, eq=False, kw_only=True)
class Name(Setting[str]):
    """One of the names that the scene offers, such as a weapon's. The rules look it up."""

    choices: "Callable[[Scene[Any]], Iterable[str]]"
    chosen: "Callable[[Scene[Any]], str]"

    def parse(self, value: object) -> str:
        if not isinstance(value, str):
            raise InputError(f"“{self.name}” must be a name, not {value!r}.")
        return value


@dataclass(frozen=True, eq=False, kw_only=True)
class Row(Setting[tuple[str, ...]]):
    """One pick for each of the scene's cells."""

    each: Pick
    cells: "Callable[[Scene[Any]], list[str]]"

    def parse(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, list | tuple):
            raise InputError(f"“{self.name}” must be a list, not {value!r}.")
        return tuple(map(self.each.parse, value))


@dataclass(frozen=True)
class Settings:
    """Values by name, in a hashable form. Whatever is not here has its default."""

    pairs: tuple[tuple[str, Value], ...] = ()

    @classmethod
    def checked(cls, given: Mapping[str, object], declared: Iterable[Setting[Any]], kind: str) -> "Settings":
        known = {setting.name: setting for setting in declared}
        for name in given:
            if name not in known:
                raise InputError(f"{name!r} is not {kind}. There are: {', '.join(known)}.")
        values = {name: known[name].parse(value) for name, value in given.items() if value is not None}
        return cls(tuple(sorted(pair for pair in values.items() if pair[1] != known[pair[0]].default)))

    def __getitem__(self, setting: Setting[T]) -> T:
        for name, value in self.pairs:
            if name == setting.name:
                return cast("T", value)
        return setting.default

    def as_dict(self) -> dict[str, Value]:
        return dict(self.pairs)

    def with_value(self, setting: Setting[Any], value: Value) -> "Settings":
        others = self.without(setting)
        return (
            others
            if value == setting.default
            else Settings(tuple(sorted((*others.pairs, (setting.name, value)))))
        )

    def updated(self, others: "Settings") -> "Settings":
        return Settings(tuple(sorted((self.as_dict() | others.as_dict()).items())))

    def without(self, *settings: Setting[Any]) -> "Settings":
        names = {setting.name for setting in settings}
        return Settings(tuple(pair for pair in self.pairs if pair[0] not in names))

    def fitted(self, declared: Iterable[Setting[Any]]) -> "Settings":
        """Only the values that these settings accept: what carries over to another maneuver."""
        given, kept = self.as_dict(), Settings()
        for setting in declared:
            if setting.name in given:
                try:
                    kept = kept.with_value(setting, setting.parse(given[setting.name]))
                except InputError:
                    continue
        return kept


DEFAULTS = Settings()


@dataclass(frozen=True, eq=False, kw_only=True)
class Switch(Flag):
    """A ruling that a table may turn the other way. `off` and `on` say what each position means."""

    off: str
    on: str

    def meaning(self, *, on: bool) -> str:
        return self.on if on else self.off
