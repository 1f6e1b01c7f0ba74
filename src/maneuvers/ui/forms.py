"""What the Resolve form holds, for each game. It is saved on every tap, a half-entered roll included."""

from dataclasses import dataclass, replace

from maneuvers.catalog import GAMES
from maneuvers.core.settings import DEFAULTS, Settings
from maneuvers.errors import InputError
from maneuvers.ui.dice_entry import DiceEntry


@dataclass(frozen=True)
class Form:
    """Combatants are roster ids. Whatever is missing or has gone falls back to the samples."""

    actor: int = 0
    targets: tuple[int, ...] = ()
    maneuver: str = ""
    options: Settings = DEFAULTS
    target_options: Settings = DEFAULTS
    dice: DiceEntry | None = None


_BLANK = Form()


@dataclass(frozen=True)
class Forms:
    system: str = "adnd"
    d20: Form = _BLANK
    adnd: Form = _BLANK
    goal: str = "damage"

    def __post_init__(self) -> None:
        if self.system not in GAMES:
            raise InputError(f"There is no game {self.system!r}.")

    @property
    def current(self) -> Form:
        return self.d20 if self.system == "d20" else self.adnd

    def with_current(self, form: Form) -> "Forms":
        return replace(self, d20=form) if self.system == "d20" else replace(self, adnd=form)
