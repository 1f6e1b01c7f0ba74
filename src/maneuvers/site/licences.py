"""The notices that must travel with the libraries that the site carries."""

from importlib.metadata import distribution
from pathlib import Path

from maneuvers.site.bytecode import LIBRARIES

# Pyodide's npm package has no licence file.
_PYODIDE = b"""\
Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/. Source: https://github.com/pyodide/pyodide.
It contains CPython and part of its standard library: https://docs.python.org/3/license.html.
"""


def licences(node_modules: Path) -> bytes:
    notices = {"pyodide": _PYODIDE}
    for package in ("@pyscript/core", "idiomorph"):
        notices[package] = (node_modules / package / "LICENSE").read_bytes()
    for library in LIBRARIES:
        installed = distribution(library).files or []
        notices[library] = b"".join(file.read_binary() for file in installed if file.stem == "LICENSE")
    return b"\n\n".join(f"==== {name} ====\n\n".encode() + text for name, text in notices.items())
