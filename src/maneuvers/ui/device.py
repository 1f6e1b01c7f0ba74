"""What the page needs from the phone. `browser.py` is the real one; tests bring their own."""

from typing import Protocol


class StorageError(Exception):
    """The browser's storage is full or blocked."""


class Device(Protocol):
    def load(self, key: str) -> str | None: ...

    def save(self, key: str, text: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def keys(self) -> list[str]: ...

    def replace_address(self, fragment: str) -> None:
        """Change the address without adding to the history."""

    def site_url(self) -> str: ...

    def copy(self, text: str) -> None: ...

    def download(self, filename: str, text: str) -> None: ...

    def share(self, title: str, url: str) -> bool:
        """Open the share sheet, or say that there is none."""

    def print_page(self) -> None: ...

    def ask_to_persist(self) -> None: ...

    def may_be_erased(self) -> bool:
        """Whether this is Safari outside the home screen, which clears sites that are not visited."""
