"""A double tap is one tap. Its second touch would land on whatever the first has drawn in that place."""

from typing import Any

WITHIN_MS = 300


class DoubleTaps:
    def __init__(self) -> None:
        self._until, self._action = 0.0, None
        self._box: Any = None

    def is_echo(self, event: Any) -> bool:
        """Whether this click comes just after the last one, and on the spot where that one's button was."""
        button, box = event.target.closest("button, summary"), self._box
        action = button.getAttribute("data-do") if button else None
        repeats = button and button.hasAttribute("data-repeats") and action == self._action
        is_quick = event.detail and event.timeStamp < self._until and not repeats  # A key has no detail.
        if is_quick and box.left <= event.clientX <= box.right and box.top <= event.clientY <= box.bottom:
            return True
        if button:
            self._until, self._action = event.timeStamp + WITHIN_MS, action
            self._box = button.getBoundingClientRect()
        return False
