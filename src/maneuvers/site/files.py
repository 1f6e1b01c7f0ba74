"""Sets of files held in memory, and where the page's sources are."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""

PACKAGE = Path(__file__).resolve().parents[1]

_BUNDLED = PACKAGE / "site" / "page"
PAGE = _BUNDLED if _BUNDLED.is_dir() else PACKAGE.parents[1]
"""The folder of index.html: inside the package when installed from a wheel, else the checkout."""


def read(folder: Path, *patterns: str) -> Files:
    """The files under `folder` that match any of the glob patterns, in name order."""
    paths = sorted({path for pattern in patterns for path in folder.glob(pattern) if path.is_file()})
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def under(folder: str, files: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def fingerprint(files: Mapping[str, bytes]) -> str:
    """A short name that changes whenever a path or a byte does."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name}\0{len(content)}\0".encode())
        digest.update(content)
    return digest.hexdigest()[:12]
