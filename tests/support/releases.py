"""Real builds of the project with a change made, for tests of updates and of failures."""

import os
import shutil
import subprocess
import sys

from maneuvers.site import files

PAGE_FILES = ("index.html", "pyscript.toml", "sw.js", "package*.json", ".npmrc", "src/main.py", "static/**/*")


def build_with(folder, added_module, source):
    """Builds a copy of the project in `folder`, with one more module in the package."""
    files.write(folder, files.read(files.PAGE, *PAGE_FILES))
    shutil.copytree(files.PACKAGE, folder / "src/maneuvers")
    (folder / "src/maneuvers" / f"{added_module}.py").write_text(source)
    environment = os.environ | {"PYTHONPATH": str(folder / "src")}
    subprocess.run([sys.executable, "-m", "maneuvers", "build", folder / "site"], env=environment, check=True)
    return files.read(folder / "site", "**/*")


def app_folder(site):
    """The folder that names a release."""
    [folder] = {path.partition("/")[0] for path in site if path.startswith("app-")}
    return folder


def running_release(page):
    return page.locator("script[type=py]").get_attribute("src").partition("/")[0]
