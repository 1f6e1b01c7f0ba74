"""The parts of Pyodide, PyScript and idiomorph that the page loads."""

import json
from pathlib import Path

from maneuvers.site import files
from maneuvers.site.files import Files

# The core, its TOML reader, and the plugins that it always loads. Their editors and terminals stay behind.
_PYSCRIPT_CHUNKS = (
    *("core.js", "core-*.js", "toml-V4*.js"),
    *(
        f"{plugin}-*.js"
        for plugin in ("deprecations", "donkey", "error", "py-editor", "py-game", "py-terminal")
    ),
)


def runtime_files(node_modules: Path) -> Files:
    pyodide = files.read(node_modules / "pyodide", "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    lock = json.loads((node_modules / "pyodide/pyodide-lock.json").read_bytes())
    pyodide["pyodide-lock.json"] = json.dumps(lock | {"packages": {}}).encode()
    return {
        **files.under("pyodide", pyodide),
        **files.under("pyscript", files.read(node_modules / "@pyscript/core/dist", *_PYSCRIPT_CHUNKS)),
        **files.read(node_modules / "idiomorph/dist", "idiomorph.min.js"),
    }
