"""What goes wrong when a user's input is at fault. Every message names the cause."""

from typing import Self


class InputError(ValueError):
    """Something the user can correct."""

    def reworded(self, message: str) -> Self:
        """The same kind of error, for a caller who knows more about where it lies."""
        self.args = (message,)
        return self


class DiceError(InputError):
    """The faces given do not fit the dice that were asked for."""


class UnavailableError(InputError):
    """A maneuver's requirements are not met. `reason` is the message without its hint on what to do."""

    def __init__(self, reason: str, hint: str = "") -> None:
        super().__init__(f"{reason} {hint}".rstrip())
        self.reason = reason


class UnknownNumberError(InputError):
    """The answer depends on a number that a combatant's sheet does not give."""


class TooLargeError(InputError):
    """The input is past a stated limit."""


def require_between(label: str, value: int | None, low: int, high: int) -> None:
    if value is not None and not low <= value <= high:
        raise InputError(f"{label} must be from {low} to {high}, not {value}.")
