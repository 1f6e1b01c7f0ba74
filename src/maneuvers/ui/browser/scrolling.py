"""Scrolling after a redraw: to what matters now, and never from under the thumb."""

from typing import Any

import js

_MARGIN = 8


def go_to(top: float) -> None:
    """Measuring lays the page out first, or else Chrome's scroll anchoring would move it afterwards."""
    js.scrollBy(0, top + js.document.documentElement.getBoundingClientRect().top)


def reveal(element_id: str) -> None:
    """Scrolls as little as it takes to show the element between the header and the dock, its top first."""
    if element_id == "screen":
        go_to(0)
    elif (element := js.document.getElementById(element_id)) and not element.closest(".dock"):
        box = (element.closest("[data-whole]") or element).getBoundingClientRect()
        ceiling, floor = 0, js.innerHeight
        for bar in js.document.querySelectorAll(".top, .dock, .tabs"):
            edges = bar.getBoundingClientRect()
            if not edges.height or edges.left >= box.right:
                continue
            if bar.matches(".top"):
                ceiling = max(0, edges.bottom)
            else:
                floor = min(floor, edges.top)
        js.scrollBy(0, min(box.top - ceiling - _MARGIN, max(0, box.bottom + _MARGIN - floor)))


def keep_in_place(control: Any, top: float) -> None:
    """Makes up for whatever has grown or shrunk above a control that was at `top` when it was tapped."""
    if control.isConnected and not control.closest(".top, .dock"):
        js.scrollBy(0, control.getBoundingClientRect().top - top)


def show_chosen() -> None:
    """A strip slides to a choice that was made some other way, and is out of sight."""
    if chosen := js.document.querySelector("#screen .strip [aria-pressed=true]"):
        strip = chosen.parentElement
        if getattr(strip, "shownChoice", None) != (choice := chosen.id + strip.getAttribute("aria-label")):
            strip.shownChoice = choice
            middle = chosen.offsetLeft + chosen.offsetWidth / 2
            if not 0 < middle - strip.scrollLeft < strip.clientWidth:
                strip.scrollLeft = middle - strip.clientWidth / 2
