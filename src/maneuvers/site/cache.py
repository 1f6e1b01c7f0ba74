"""Keeps the slow parts of a build, keyed by everything that went into them."""

import os
import shutil
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from maneuvers.site import files

ENTRIES_KEPT = 12


def cached(kind: str, inputs: Mapping[str, bytes], make: Callable[[Path], None]) -> Path:
    """A folder that holds `inputs` and whatever `make` has added to them."""
    shelf = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "maneuvers" / kind
    entry = shelf / files.fingerprint(inputs)
    if entry.is_dir():
        entry.touch()
        return entry

    shelf.mkdir(parents=True, exist_ok=True)
    # Made aside and then renamed, so that an interrupted or concurrent build never sees half an entry.
    with tempfile.TemporaryDirectory(dir=shelf, prefix=".") as scratch:
        draft = Path(scratch) / "entry"
        draft.mkdir()
        files.write(draft, inputs)
        make(draft)
        try:
            draft.rename(entry)
        except OSError:
            if not entry.is_dir():
                raise
    _drop_oldest(shelf)
    return entry


def _drop_oldest(shelf: Path) -> None:
    newest_first = sorted(shelf.glob("[!.]*"), key=lambda entry: entry.stat().st_mtime, reverse=True)
    for entry in newest_first[ENTRIES_KEPT:]:
        shutil.rmtree(entry, ignore_errors=True)
