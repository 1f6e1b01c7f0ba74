"""What is kept on the device, and the three ways that goes wrong: no room, a bad save, another tab."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from maneuvers.core.records import decode, encode, seal, unseal
from maneuvers.errors import InputError
from maneuvers.ui.device import Device, StorageError

T = TypeVar("T")

VERSION = 1
DIVERGED = "Another tab saved it while this one could not, so the two differ."


@dataclass(frozen=True)
class Unreadable:
    """A save that is damaged or from a newer release. It is left as it is until the user discards it."""

    what: str
    reason: str
    text: str


class Kept(Protocol):
    """Something that lives in storage."""

    key: str
    unreadable: Unreadable | None
    unsaved: bool
    """Storage refused the last write, so the newest state is only in memory."""

    def refresh(self) -> bool:
        """Take in what another tab has saved, and say whether there was any."""

    def flush(self) -> None:
        """Write what is unsaved, if storage allows."""

    def discard_unreadable(self) -> None: ...


def peek(device: Device, key: str) -> str | None:
    try:
        return device.load(key)
    except StorageError:  # The first write will fail too, and that is when the user is told.
        return None


class Document(Generic[T]):
    """One frozen value under one key."""

    def __init__(self, device: Device, key: str, what: str, kind: type[T], fresh: Callable[[], T]) -> None:
        self.key = key
        self.unreadable: Unreadable | None = None
        self.unsaved = False
        self._device, self._what, self._kind, self._fresh = device, what, kind, fresh
        self._seen = peek(device, key)
        self.value = self._read()

    @property
    def is_new(self) -> bool:
        return self._seen is None

    def set(self, value: T) -> None:
        if value != self.value or self.is_new:
            self.value, self.unsaved = value, True
            self.flush()

    def flush(self) -> None:
        if not self.unsaved or self.unreadable:
            return
        text = seal(self.key, VERSION, encode(self.value))
        try:
            self._device.save(self.key, text)
        except StorageError:
            return
        self._seen, self.unsaved = text, False

    def refresh(self) -> bool:
        text = peek(self._device, self.key)
        if text == self._seen:
            return False
        self._seen = text
        if text is None:  # Storage was cleared under us, and what is in memory is all there is.
            self.unreadable, self.unsaved = None, True
            return False
        if self.unsaved:
            self.unreadable = Unreadable(self._what, DIVERGED, text)
        else:
            self.value = self._read()
        return True

    def discard_unreadable(self) -> None:
        self.unreadable, self.unsaved = None, True
        self.flush()

    def _read(self) -> T:
        self.unreadable = None
        if self._seen is None:
            return self._fresh()
        try:
            return decode(self._kind, unseal(self.key, VERSION, self._seen))
        except InputError as error:
            self.unreadable = Unreadable(self._what, str(error), self._seen)
            return self._fresh()
