"""What sits on a combatant for a while: prone, a banked parry, a blessing."""

from dataclasses import dataclass

from maneuvers.core.modifiers import Modifier, Origin
from maneuvers.core.sheet import require_number
from maneuvers.errors import require_between

MAX_DURATION = 999

# The names of conditions that are a game master's own modifier. A positive value always helps its bearer.
BONUSES = {"to_hit": "to hit", "damage": "damage", "armor": "AC", "saves": "saves"}


@dataclass(frozen=True)
class Condition:
    name: str
    value: int = 0
    rounds: int | None = None
    """The time left; None lasts until something removes it."""
    clock: str = ""
    """In a d20 fight, the combatant just before whose turn `rounds` counts down."""
    by: str = ""
    label: str = ""

    def __post_init__(self) -> None:
        require_number("A modifier", self.value)
        require_between("A duration", self.rounds, 1, MAX_DURATION)

    def as_modifier(self, sign: int = 1) -> Modifier:
        return Modifier(sign * self.value, self.label, Origin.USER)


@dataclass(frozen=True)
class ConditionKind:
    name: str
    label: str
    """May hold {value}, {signed} or {label}. Empty for bookkeeping that the board does not show."""
    manual: bool = False
    """Whether the game master can add it by hand."""


@dataclass(frozen=True)
class Gained:
    who: str
    condition: Condition
    stacks: bool = False

    def applied_to(self, conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
        kept = (each for each in conditions if self.stacks or each.name != self.condition.name)
        return (*kept, self.condition)


@dataclass(frozen=True)
class Lost:
    who: str
    condition: Condition

    def applied_to(self, conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
        if self.condition not in conditions:
            return conditions
        index = conditions.index(self.condition)
        return conditions[:index] + conditions[index + 1 :]


Event = Gained | Lost
