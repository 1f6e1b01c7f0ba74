"""What a group keeps between fights: its roster and its rulings."""

from dataclasses import dataclass, replace

from maneuvers.core.settings import DEFAULTS, Settings
from maneuvers.core.sheet import MAX_HP, Sheet, require_name
from maneuvers.errors import InputError, TooLargeError, require_between
from maneuvers.exchange.staging import read_rulings

MAX_ENTRIES = 1000
FIRST_PARTY = "Party"


@dataclass(frozen=True)
class Entry:
    id: int
    sheet: Sheet
    party: str = ""
    wounds: int = 0
    """Damage carried from the last fight."""

    def __post_init__(self) -> None:
        require_between("Wounds", self.wounds, 0, 2 * MAX_HP)
        if self.party:
            require_name("A party", self.party)

    @property
    def hp(self) -> int | None:
        return None if self.sheet.hp is None else self.sheet.hp - self.wounds

    @property
    def shelf(self) -> str:
        """The heading that it is listed under."""
        return self.party or ("Characters" if self.sheet.has_class else "Monsters")


@dataclass(frozen=True)
class Table:
    entries: tuple[Entry, ...] = ()
    rulings: Settings = DEFAULTS

    def __post_init__(self) -> None:
        read_rulings(self.rulings.as_dict())
        if len(self.entries) > MAX_ENTRIES:
            raise TooLargeError(f"The roster holds {MAX_ENTRIES} combatants at most.")
        if len({entry.id for entry in self.entries}) < len(self.entries):
            raise InputError("Two combatants in the roster share an id.")

    def find(self, entry_id: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.id == entry_id), None)

    def of_game(self, system: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.sheet.system == system]

    def parties(self, system: str) -> list[str]:
        return list(dict.fromkeys(entry.party for entry in self.of_game(system) if entry.party))

    def shelves(self, system: str) -> dict[str, list[Entry]]:
        """Parties first, then monsters, then the other characters."""
        shelves: dict[str, list[Entry]] = {
            name: [] for name in (*self.parties(system), "Monsters", "Characters")
        }
        for entry in self.of_game(system):
            shelves[entry.shelf].append(entry)
        return {name: entries for name, entries in shelves.items() if entries}

    def adding(self, sheet: Sheet, party: str = "", wounds: int = 0) -> "Table":
        """The new entry comes last."""
        entry = Entry(max((each.id for each in self.entries), default=0) + 1, sheet, party, wounds)
        return replace(self, entries=(*self.entries, entry))

    def changing(self, *changed: Entry) -> "Table":
        by_id = {entry.id: entry for entry in changed}
        return replace(self, entries=tuple(by_id.get(entry.id, entry) for entry in self.entries))
