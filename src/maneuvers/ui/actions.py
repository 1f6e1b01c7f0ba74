"""Taps, and the functions that they name. A control's `data-do="fight.undo"` runs `undo` from ui/fight."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from maneuvers.ui.app import App


@dataclass(frozen=True)
class Tap:
    arg: str = ""
    """The control's `data-arg`."""
    value: str = ""
    """What a field holds."""


Handler = Callable[["App", Tap], None]

_HANDLERS: dict[str, Handler] = {}


def action(handler: Handler) -> Handler:
    """Names the function after the module or package under ui/ that holds it."""
    _HANDLERS[f"{handler.__module__.split('.')[2]}.{handler.__name__}"] = handler
    return handler


def find_handler(name: str) -> Handler:
    if name not in _HANDLERS:
        import_module(f"maneuvers.ui.{name.partition('.')[0]}")
    return _HANDLERS[name]
