"""A fight's history. Undo and redo move a cursor; loading folds the events and runs no rules."""

from dataclasses import dataclass, replace
from typing import Any

from maneuvers.core.records import DamagedError, decode, encode
from maneuvers.core.settings import Settings
from maneuvers.dice.prompts import Answer
from maneuvers.dice.script import Line, Script
from maneuvers.dice.sources import Source
from maneuvers.errors import InputError, TooLargeError
from maneuvers.exchange.attempt import Attempt, attempt, cite
from maneuvers.exchange.result import Citation
from maneuvers.fight.commands import Attack, Command, End, Opportunity, Volley, encode_command, execute
from maneuvers.fight.events import Event, applied, events_between
from maneuvers.fight.state import Fight

MAX_ENTRIES = 5000
VERSION = 1

Tried = Attempt[tuple[Fight, str]]


@dataclass(frozen=True)
class Account:
    """What the log says of one command, and the dice that it took."""

    verdict: str = ""
    lines: tuple[Line, ...] = ()
    answers: tuple[Answer, ...] = ()
    cited: tuple[str, ...] = ()
    """The names of the switches that mattered."""


@dataclass(frozen=True)
class Entry:
    command: Any
    """As it was encoded. Only "keep the dice and change a ruling" reads it again."""
    account: Account
    events: list[Event]

    def record(self) -> dict[str, Any]:
        return {"command": self.command, **encode(self.account), "events": self.events}

    @classmethod
    def from_record(cls, record: object) -> "Entry":
        if not isinstance(record, dict) or not {"command", "events"} <= record.keys():
            raise DamagedError("An entry of its log is missing or incomplete.")
        account = {name: value for name, value in record.items() if name not in {"command", "events"}}
        return cls(record["command"], decode(Account, account), record["events"])


def try_command(fight: Fight, command: Command, source: Source) -> Tried:
    return attempt(lambda script: execute(fight, command, script), source)


def citations(fight: Fight, command: Command, tried: Tried) -> tuple[Citation, ...]:
    def run(rulings: Settings, script: Script) -> tuple[Fight, str]:
        return execute(replace(fight, rulings=rulings), command, script)

    if not isinstance(command, Attack | Opportunity | Volley) or not tried.answers:
        return ()
    return cite(fight.system, fight.rulings, tried, run, lambda outcome: (outcome[0].members, outcome[1]))


class Journal:
    """Every state is kept. They share what a command left alone, so a tap costs the same at any length."""

    def __init__(self, system: str) -> None:
        self.entries: list[Entry] = []
        self.states = [Fight(system)]
        self.cursor = 0
        """How many of the entries are in force."""

    @property
    def fight(self) -> Fight:
        return self.states[self.cursor]

    @property
    def latest(self) -> Entry | None:
        return self.entries[self.cursor - 1] if self.cursor else None

    @property
    def can_undo(self) -> bool:
        """The first entry is the start of the fight."""
        return self.cursor > 1

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.entries)

    def undo(self) -> None:
        self.cursor -= self.can_undo

    def redo(self) -> None:
        self.cursor += self.can_redo

    def do(self, command: Command, source: Source) -> Tried:
        """Runs the command, and writes it down if the source could answer all that it asked."""
        if self.fight.over:
            raise InputError("This fight is over. Reopen it to go on.")
        if self.cursor >= MAX_ENTRIES and not isinstance(command, End):
            raise TooLargeError(
                f"A fight's log holds {MAX_ENTRIES:,} entries at most. End this fight and start another."
            )
        tried = try_command(self.fight, command, source)
        if tried.outcome:
            after, verdict = tried.outcome
            cited = tuple(each.switch.name for each in citations(self.fight, command, tried))
            account = Account(verdict, tried.lines, tried.answers, cited)
            self._append(Entry(encode_command(command), account, events_between(self.fight, after)), after)
        return tried

    def _append(self, entry: Entry, after: Fight) -> None:
        del self.entries[self.cursor :], self.states[self.cursor + 1 :]
        self.entries.append(entry)
        self.states.append(after)
        self.cursor += 1

    def record(self) -> dict[str, Any]:
        """The whole fight, for a file or a link."""
        entries = [entry.record() for entry in self.entries]
        return {"system": self.fight.system, "cursor": self.cursor, "entries": entries}

    @classmethod
    def from_record(cls, record: object) -> "Journal":
        match record:
            case {"system": str(system), "cursor": int(cursor), "entries": list(entries)} if (
                0 < cursor <= len(entries)
            ):
                if len(entries) > MAX_ENTRIES + 1:
                    raise TooLargeError(f"A fight's log holds {MAX_ENTRIES:,} entries at most.")
                try:
                    journal = cls(system)
                    for entry in map(Entry.from_record, entries):
                        journal._append(entry, applied(journal.fight, entry.events))
                except InputError as error:
                    raise DamagedError(str(error)) from error
                journal.cursor = cursor
                return journal
        raise DamagedError("It is not a fight.")

    def as_it_stands(self) -> "Journal":
        """The same fight without its history, which is far smaller."""
        fresh = Journal(self.fight.system)
        account = Account(f"{self.fight.title}, as it was shared.")
        fresh._append(
            Entry({"command": "Shared"}, account, events_between(fresh.fight, self.fight)), self.fight
        )
        return fresh

    def text(self) -> str:
        """The log, to be copied."""
        lines = []
        for entry in self.entries[: self.cursor]:
            lines += [entry.account.verdict, *(f"    {line}" for line in entry.account.lines)]
        return "\n".join(lines)
