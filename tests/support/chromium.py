"""Finds Chromium for Playwright. Run as a module, it downloads one if there is none."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "google-chrome", "google-chrome-stable")


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch_options():
    path = on_path()
    # The channel is the full browser; Playwright's default headless shell cannot install an app.
    return {"executable_path": path} if path else {"channel": "chromium"}


def install_if_missing():
    if on_path():
        return
    with sync_playwright() as playwright:
        if Path(playwright.chromium.executable_path).exists():
            return
    command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    if subprocess.run(command, check=False).returncode:
        sys.exit(f"Playwright could not download Chromium. Put one of these on PATH: {', '.join(NAMES)}.")


if __name__ == "__main__":
    install_if_missing()
