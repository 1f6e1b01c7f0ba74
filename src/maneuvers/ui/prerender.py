"""The HTML that the build puts into index.html, to be read before Python has loaded or without it."""

from typing import cast

from htpy import div, fragment
from markupsafe import Markup

from maneuvers.ui.app import App
from maneuvers.ui.device import Device
from maneuvers.ui.reference.cards import reference


class _FirstVisit:
    """Storage that holds nothing. Drawing needs no more of a device than this."""

    def load(self, _key: str) -> None:
        return None

    def save(self, _key: str, _text: str) -> None:
        return None


def slots() -> dict[str, str]:
    app = App(cast("Device", _FirstVisit()))
    screen = app.frame().regions["screen"]
    app.visit("#rules")
    tools = app.frame().regions.get("reference-tools")
    if app.crash or tools is None:
        raise RuntimeError(app.crash)
    return {"screen": screen, "rules": str(fragment[div(id="reference-tools")[Markup(tools)], reference()])}
