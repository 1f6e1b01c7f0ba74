"""The parts of Pyodide, PyScript and idiomorph that the page loads."""

import json
import re
from pathlib import Path

from maneuvers.site import files
from maneuvers.site.errors import SiteError
from maneuvers.site.files import Files

# The core, its TOML reader, and the plugins that it always loads. Their editors and terminals stay behind.
_PYSCRIPT_CHUNKS = (
    *("core.js", "core-*.js", "toml-V4*.js"),
    *(
        f"{plugin}-*.js"
        for plugin in ("deprecations", "donkey", "error", "py-editor", "py-game", "py-terminal")
    ),
)

_PYSCRIPT_PATCHES = {
    # It opens two databases, for packages and mounted folders. The page has neither, and where storage is
    # blocked they stop it from starting.
    rb'("@pyscript\.fs",\w+="[^"]*",\w+=)new \w+\(\w+\)': rb"\1new Map",
    rb"new \w+\(`\$\{\w+\}@\$\{\w+\}`\)": b"Object.assign(new Map,{sync(){},close(){}})",
    # It writes out its Python sources, to be compiled at every start. library.pack has their bytecode.
    rb'\w+\((?="\.",\{pyscript:)': b"void(",
}
_PATCH_NOTICE = b"// Changed by the Maneuvers build: see maneuvers/site/runtime.py.\n"


def runtime_files(node_modules: Path) -> Files:
    pyodide = files.read(node_modules / "pyodide", "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    lock = json.loads((node_modules / "pyodide/pyodide-lock.json").read_bytes())
    pyodide["pyodide-lock.json"] = json.dumps(lock | {"packages": {}}).encode()
    pyscript = files.read(node_modules / "@pyscript/core/dist", *_PYSCRIPT_CHUNKS)
    [core] = (name for name in pyscript if name.startswith("core-"))
    pyscript[core] = _patched(pyscript[core])
    return {
        **files.under("pyodide", pyodide),
        **files.under("pyscript", pyscript),
        **files.read(node_modules / "idiomorph/dist", "idiomorph.min.js"),
    }


def _patched(core: bytes) -> bytes:
    for pattern, replacement in _PYSCRIPT_PATCHES.items():
        core, count = re.subn(pattern, replacement, core)
        if not count:
            raise SiteError(f"This PyScript no longer has {pattern!r}. Update the patches in {__file__}.")
    return _PATCH_NOTICE + core
