"""Who is in an exchange, what they declared, and how events change them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Generic

from maneuvers.core.conditions import Condition, Event
from maneuvers.core.modifiers import Modifier
from maneuvers.core.settings import DEFAULTS, Settings
from maneuvers.core.sheet import S

if TYPE_CHECKING:
    from maneuvers.core.maneuver import Maneuver


@dataclass(frozen=True)
class Declared(Generic[S]):
    maneuver: "Maneuver[S]"
    options: Settings = DEFAULTS
    stance: "Maneuver[S] | None" = None
    """A second maneuver joined to the first, where the table allows that. It reads the same options."""


@dataclass(frozen=True)
class Participant(Generic[S]):
    """Hit points are left out: no rule within an exchange reads them, so odds can merge across any damage."""

    id: str
    sheet: S
    conditions: tuple[Condition, ...] = ()
    declared: Declared[S] | None = None

    @property
    def name(self) -> str:
        return self.sheet.name

    def condition(self, *names: str) -> Condition | None:
        return next((each for each in self.conditions if each.name in names), None)

    def has(self, *names: str) -> bool:
        return self.condition(*names) is not None

    def bonuses(self, name: str, sign: int = 1) -> tuple[Modifier, ...]:
        """The game master's own modifiers to one number."""
        return tuple(each.as_modifier(sign) for each in self.conditions if each.name == name)

    def after(self, events: Iterable[Event]) -> "Participant[S]":
        conditions = self.conditions
        for event in events:
            if event.who == self.id:
                conditions = event.applied_to(conditions)
        return self if conditions is self.conditions else replace(self, conditions=conditions)


@dataclass(frozen=True)
class Scene(Generic[S]):
    actor: Participant[S]
    targets: tuple[Participant[S], ...]
    order: Declared[S]
    """What the actor does now. In a fight, the attack after a Charge is plain, but Charge stays declared."""
    rulings: Settings = DEFAULTS

    @property
    def options(self) -> Settings:
        return self.order.options

    @property
    def target(self) -> Participant[S]:
        return self.targets[0]

    def after(self, events: tuple[Event, ...]) -> "Scene[S]":
        if not events:
            return self
        targets = tuple(target.after(events) for target in self.targets)
        return Scene(self.actor.after(events), targets, self.order, self.rulings)
