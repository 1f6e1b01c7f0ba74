"""Keeps the journal on the device: a small head and one key for each entry, so a tap writes only its own."""

import os
from dataclasses import dataclass

from maneuvers.core.records import decode, dump, encode, parse, seal, unseal
from maneuvers.errors import InputError, require_between
from maneuvers.fight.journal import MAX_ENTRIES, VERSION, Entry, Journal
from maneuvers.ui.device import Device, StorageError
from maneuvers.ui.storage import DIVERGED, Unreadable, peek

KEY = "fight"


def _token() -> str:
    return os.urandom(4).hex()


@dataclass(frozen=True)
class Head:
    id: str
    system: str
    count: int
    cursor: int
    stamp: str
    """New with every write, so that another tab notices even an entry replaced in place."""

    def __post_init__(self) -> None:
        require_between("The length of the log", self.count, 1, MAX_ENTRIES + 1)


class JournalStore:
    key = KEY

    def __init__(self, device: Device) -> None:
        self.journal: Journal | None = None
        self.unreadable: Unreadable | None = None
        self.unsaved = False
        self._device = device
        self._id = _token()
        self._written: list[Entry] = []
        self._seen = peek(device, KEY)
        self._read()

    def replace(self, journal: Journal | None) -> None:
        """The old fight stays in storage until the new one is safely there."""
        if journal is None and not self.unreadable:
            self._erase()
        self.journal, self._id, self._written = journal, _token(), []
        self.changed()

    def changed(self) -> None:
        self.unsaved = self.journal is not None
        self.flush()

    def flush(self) -> None:
        if not (self.unsaved and self.journal) or self.unreadable:
            return
        is_first = not self._written
        try:
            self._write(self.journal)
        except StorageError:
            return
        self.unsaved = False
        if is_first:
            self._erase(sparing=f"{KEY}/{self._id}/")

    def refresh(self) -> bool:
        text = peek(self._device, KEY)
        if text == self._seen:
            return False
        self._seen = text
        if text is None:  # Storage was cleared under us, and what is in memory is all there is.
            self.unreadable, self._written, self.unsaved = None, [], self.journal is not None
            return False
        if self.unsaved:
            self._set_aside(DIVERGED)
        else:
            self._read()
        return True

    def discard_unreadable(self) -> None:
        self.unreadable = None
        self._erase()
        self.replace(self.journal)

    def _write(self, journal: Journal) -> None:
        """At every step the head names only entries that are there, so a kill or full disk loses nothing."""
        entries, kept = journal.entries, min(len(journal.entries), len(self._written))
        while kept and entries[kept - 1] is not self._written[kept - 1]:
            kept -= 1
        if kept < len(self._written):  # An undone future is being written over.
            self._write_head(journal, kept)
            for place in range(kept, len(self._written)):
                self._device.remove(self._entry_key(self._id, place))
            del self._written[kept:]
        for place in range(kept, len(entries)):
            self._device.save(self._entry_key(self._id, place), dump(entries[place].record()))
        self._write_head(journal, len(entries))
        self._written += entries[kept:]

    def _write_head(self, journal: Journal, count: int) -> None:
        head = Head(self._id, journal.fight.system, count, min(count, journal.cursor), _token())
        text = seal(KEY, VERSION, encode(head))
        self._device.save(KEY, text)
        self._seen = text

    def _read(self) -> None:
        self.journal, self.unreadable = None, None
        if self._seen is None:
            return
        try:
            head = decode(Head, unseal(KEY, VERSION, self._seen))
            texts = (peek(self._device, self._entry_key(head.id, place)) for place in range(head.count))
            entries = [parse(text or "null") for text in texts]
            self.journal = Journal.from_record(
                {"system": head.system, "cursor": head.cursor, "entries": entries}
            )
        except InputError as error:
            self._set_aside(str(error))
        else:
            self._id, self._written = head.id, list(self.journal.entries)

    def _set_aside(self, reason: str) -> None:
        raw = {key: peek(self._device, key) for key in self._keys()}
        self.unreadable = Unreadable("fight", reason, dump(raw))

    def _keys(self) -> list[str]:
        try:
            return [key for key in self._device.keys() if key.partition("/")[0] == KEY]  # noqa: SIM118 - no dict
        except StorageError:
            return []

    def _erase(self, sparing: str = "") -> None:
        for key in self._keys():
            if not (sparing and (key == KEY or key.startswith(sparing))):
                self._device.remove(key)
        self._seen = peek(self._device, KEY)

    @staticmethod
    def _entry_key(fight_id: str, place: int) -> str:
        return f"{KEY}/{fight_id}/{place}"
