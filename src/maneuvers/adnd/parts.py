"""The parts that an AD&D maneuver is declared from."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Literal, Protocol

from maneuvers.adnd.combatant import Combatant, Weapon
from maneuvers.core.conditions import Event
from maneuvers.core.scene import Participant, Scene
from maneuvers.core.settings import Number, Settings
from maneuvers.dice.questions import Asker

Fighter = Participant[Combatant]
AdndScene = Scene[Combatant]


class Span(Enum):
    """How much of a round's attacks a maneuver takes."""

    EVERY = "It applies to every attack of the round."
    FIRST = "It takes one attack, and leaves any others plain."
    ROUTINE = "It takes the place of all the round's attacks."
    NONE = "There is no attack this round."


class Place(IntEnum):
    """When in the round one acts."""

    AIMED = auto()
    INITIATIVE = auto()
    YIELDED = auto()
    LAST = auto()


class Hand(Enum):
    MAIN = auto()
    OFF = auto()
    SHIELD = auto()


@dataclass(frozen=True)
class Arms:
    """The weapons that a maneuver can be made with."""

    text: str
    fits: Callable[[Weapon], bool]
    reach: Literal["melee", "missile", "either"]


@dataclass(frozen=True)
class Guard:
    """What a maneuver does to one's own AC. Positive is better."""

    melee: int = 0
    missile: int = 0
    no_shield: bool = False
    no_dexterity: bool = False
    once: bool = False
    """It covers only one attack, of its owner's choosing."""


@dataclass(frozen=True)
class Use:
    """All that a maneuver's numbers may depend on."""

    who: Fighter
    options: Settings
    rulings: Settings
    weapon: Weapon
    hand: Hand = Hand.MAIN
    position: int = 0
    """The target's place in the order given, from 0."""

    @property
    def check(self) -> int:
        """The grade of the check made first; one not yet rolled is taken as barely passed."""
        made = self.who.condition("check")
        return made.value if made else 0

    @property
    def failed(self) -> bool:
        return self.check < 0


@dataclass(frozen=True)
class Check:
    """A DEX check made before anything else. The two texts say what each result means."""

    passed: str
    failed: str
    graded: bool = False
    """Each full 3 points of margin is a grade."""
    contested: bool = False
    gates_attack: bool = False
    initiative: int = 0
    """How much better the initiative is on a pass."""


@dataclass(frozen=True)
class Hold:
    """A maneuver that is kept up over rounds, which `rounds` counts."""

    rounds: Number
    kind: Literal["aim", "cover"]
    looses_next_round: bool = False


@dataclass(frozen=True)
class Aftermath:
    verdict: str
    events: tuple[Event, ...] = ()
    effect: str = ""


class Followup(Protocol):
    """What a maneuver does to a target that it has hit."""

    @property
    def uses_margin(self) -> bool: ...

    def describe(self, attacker: Fighter, target: Fighter, /) -> str: ...

    def resolve(self, attacker: Fighter, target: Fighter, margin: int | None, ask: Asker, /) -> Aftermath: ...
