"""Assembles the whole site in memory.

Nearly every file sits in one of three folders that are named after their contents: the runtime, the Python
libraries and the app. So one release can never load another's files, and an update skips what it already has.
"""

import base64
import hashlib
import json
from string import Template

from maneuvers.site import bytecode, files, node
from maneuvers.site.files import PAGE, Files
from maneuvers.site.licences import licences
from maneuvers.site.runtime import runtime_files
from maneuvers.ui import prerender


def build() -> Files:
    node_modules = node.install_packages()
    sources = bytecode.app_sources()

    runtime = runtime_files(node_modules)
    library = {"library.pack": bytecode.library_pack(sources, node_modules)}
    app = {
        "app.pack": bytecode.app_pack(sources, node_modules),
        # These two block the first paint, so each is one request.
        "styles.css": _joined("static/css/*.css"),
        "js/early.js": _joined("static/js/early/*.js"),
        **files.read(PAGE / "static", "js/*.js"),
        **files.read(PAGE / "src", "main.py"),
    }
    # These keep their addresses, as an installed app is known by them.
    fixed = files.read(PAGE / "static", "manifest.webmanifest", "icons/*")
    fixed["licences.txt"] = licences(node_modules)
    templates = files.read(PAGE, "index.html", "pyscript.toml", "sw.js")
    slots = prerender.slots()

    folders = {"runtime": _folder_name("runtime", runtime), "library": _folder_name("library", library)}
    # The app's folder names the release, so it depends on everything.
    context = {"context": json.dumps([folders, slots]).encode()}
    folders["app"] = _folder_name("app", app | fixed | templates | context)

    site = files.under(folders["runtime"], runtime) | files.under(folders["library"], library)
    app["pyscript.toml"] = _fill(templates["pyscript.toml"], folders)
    site |= files.under(folders["app"], app) | fixed
    site[f"{folders['app']}/js/release.js"] = _release_module(folders, site, bytecode.preloaded(sources))
    site["sw.js"] = _service_worker(templates["sw.js"], folders, site)
    site["index.html"] = _fill(templates["index.html"], folders | slots)
    return site


def _joined(pattern: str) -> bytes:
    return b"\n".join(files.read(PAGE, pattern).values())


def _folder_name(kind: str, contents: Files) -> str:
    return f"{kind}-{files.fingerprint(contents)}"


def _fill(template: bytes, values: dict[str, str]) -> bytes:
    return Template(template.decode()).substitute(values).encode()


def _release_module(folders: dict[str, str], site: Files, preload: list[str]) -> bytes:
    """Tells the page's scripts where the folders are, what to download, and what the snapshot imports."""
    sizes = {path: len(content) for path, content in site.items() if path.endswith((".wasm", ".pack"))}
    return (
        f"export default {json.dumps(folders | {'sizes': sizes, 'preload': preload}, indent=2)};\n".encode()
    )


def _service_worker(script: bytes, folders: dict[str, str], site: Files) -> bytes:
    release = {
        "id": folders["app"],
        "folders": list(folders.values()),
        "integrity": {path: _integrity(content) for path, content in site.items()},
    }
    return f"const RELEASE = {json.dumps(release, indent=2)};\n\n".encode() + script


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
