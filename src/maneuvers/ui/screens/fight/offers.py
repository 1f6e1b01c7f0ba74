"""The buttons of a tray: each is a thing to do, with what it would come to for whoever is asked."""

from functools import lru_cache
from typing import Any

from htpy import Node, span, strong
from markupsafe import Markup

from maneuvers.engine.exchange import forecasts
from maneuvers.engine.figures import HARMLESS, figures_in
from maneuvers.engine.scene import Scene
from maneuvers.errors import InputError
from maneuvers.ui.views import tap
from maneuvers.ui.views.icons import tile


@lru_cache(maxsize=256)
def outlook(scene: Scene[Any]) -> str:
    """Such as "need 5 · ×2 dmg · AC 8"."""
    try:
        expected = forecasts(scene)
    except InputError:  # Choosing it says what the sheet lacks.
        return ""
    _, damage, armor = figures_in(scene, expected)
    roll = next((f"{each.label.lower()} {each.figure}" for each in expected if each.is_attack), "")
    dealt = "no dmg" if damage == HARMLESS else damage.text + " dmg" * damage.text[1:].isdecimal()
    own = f"AC {armor.text.rpartition('→ ')[2]}" if armor.helps else ""
    return " · ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in (roll, dealt, own) if each)


@lru_cache(maxsize=512)
def offer(
    name: str, icon: str, group: str, words: tuple[str, ...], do: str, arg: str, chosen: bool | None
) -> Markup:
    lines: Node = span(class_="hint")[[[" ", span[each]] for each in words if each]]
    face = tile(icon, group), span(class_="named")[strong[name], lines]
    return Markup(tap("offer", face, do, arg, chosen))
