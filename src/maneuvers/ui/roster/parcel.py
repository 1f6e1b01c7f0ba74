"""What one phone hands to another, in a link or a file. The format is a lasting promise (docs/roster.md)."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from maneuvers.catalog import GAMES
from maneuvers.core.records import DamagedError, decode, encode, seal, unseal
from maneuvers.core.settings import DEFAULTS, Settings
from maneuvers.core.sheet import Sheet
from maneuvers.errors import InputError, require_between
from maneuvers.ui.table import MAX_ENTRIES, Entry

if TYPE_CHECKING:
    from maneuvers.fight.journal import Journal

FORMAT, VERSION = "share", 1


@dataclass(frozen=True)
class Newcomer:
    """A roster entry on its way to a roster, where it will get an id."""

    sheet: Sheet
    party: str = ""
    wounds: int = 0

    def __post_init__(self) -> None:
        self.as_entry(0)  # Whatever an entry would refuse is refused now, before anything has changed.

    @classmethod
    def of(cls, entry: Entry) -> "Newcomer":
        return cls(entry.sheet, entry.party, entry.wounds)

    def as_entry(self, entry_id: int) -> Entry:
        return Entry(entry_id, self.sheet, self.party, self.wounds)


@dataclass(frozen=True)
class GameRulings:
    """Every switch of one game. Those not named are at their defaults."""

    system: str
    switches: Settings = DEFAULTS

    def __post_init__(self) -> None:
        if self.system not in GAMES:
            raise InputError(f"There is no game {self.system[:40]!r}.")
        Settings.checked(self.switches.as_dict(), GAMES[self.system].switches, "a table ruling")

    @classmethod
    def of(cls, system: str, rulings: Settings) -> "GameRulings":
        return cls(system, rulings.fitted(GAMES[system].switches))

    def applied_to(self, rulings: Settings) -> Settings:
        """The other game's switches stay as they are."""
        switches = GAMES[self.system].switches
        return rulings.without(*switches).updated(self.switches.fitted(switches))


@dataclass(frozen=True)
class Parcel:
    combatants: tuple[Newcomer, ...] = ()
    rulings: GameRulings | None = None
    fight: "Journal | None" = None

    def __post_init__(self) -> None:
        require_between("The number of combatants", len(self.combatants), 0, MAX_ENTRIES)

    def in_party(self, party: str) -> "Parcel":
        return replace(self, combatants=tuple(replace(each, party=party) for each in self.combatants))

    def text(self) -> str:
        parts = {
            "combatants": encode(self.combatants),
            "rulings": encode(self.rulings),
            "fight": self.fight.record() if self.fight else None,
        }
        return seal(FORMAT, VERSION, {name: part for name, part in parts.items() if part})

    @classmethod
    def from_text(cls, text: str) -> "Parcel":
        parts = parts_of(unseal(FORMAT, VERSION, text), {"combatants", "rulings", "fight"})
        parcel = cls(
            decode(tuple[Newcomer, ...], parts.get("combatants", [])),
            decode(GameRulings, parts["rulings"]) if "rulings" in parts else None,
            fight_in(parts),
        )
        if parcel == cls():
            raise DamagedError("It holds nothing.")
        return parcel


def parts_of(data: object, known: set[str]) -> dict[str, Any]:
    """An unknown part is refused, since leaving it out would lose it unseen."""
    if not isinstance(data, dict):
        raise DamagedError("It holds nothing.")
    if unknown := data.keys() - known:
        raise DamagedError(f"Found an unknown part, {min(unknown)[:40]!r}.")
    return data


def fight_in(parts: dict[str, Any]) -> "Journal | None":
    if "fight" not in parts:
        return None
    from maneuvers.fight.journal import Journal

    return Journal.from_record(parts["fight"])
