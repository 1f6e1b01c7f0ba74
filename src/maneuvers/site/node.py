"""Node.js, which fetches the browser's libraries and runs Pyodide at build time."""

import shutil
import subprocess
from pathlib import Path

from maneuvers.site import files
from maneuvers.site.cache import cached
from maneuvers.site.errors import SiteError

OLDEST_NODE = 20
_ADVICE = f"Building the site needs Node.js {OLDEST_NODE} or newer, with npm: https://nodejs.org"


def run(program: str, *arguments: str | Path, folder: Path | None = None) -> str:
    """Runs `node` or `npm` and returns its output."""
    executable = shutil.which(program)
    if executable is None:
        raise SiteError(f"{program} was not found on PATH. {_ADVICE}")
    done = subprocess.run(
        [executable, *arguments], cwd=folder, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        raise SiteError(f"{program} failed:\n{done.stderr.strip() or done.stdout.strip()}")
    return done.stdout


def install_packages() -> Path:
    """The node_modules folder that package-lock.json describes, downloaded on first use."""
    version = run("node", "--version").strip()
    if int(version.removeprefix("v").partition(".")[0]) < OLDEST_NODE:
        raise SiteError(f"Node.js {version} is too old. {_ADVICE}")

    def download(folder: Path) -> None:
        run("npm", "ci", "--omit=dev", "--ignore-scripts", folder=folder)

    manifests = files.read(files.PAGE, "package.json", "package-lock.json", ".npmrc")
    return cached("npm", manifests, download) / "node_modules"
