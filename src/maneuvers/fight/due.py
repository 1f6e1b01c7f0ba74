"""What someone does next, and the interface that each game's round structure offers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from maneuvers.core.conditions import Condition
from maneuvers.core.maneuver import Maneuver
from maneuvers.core.scene import Participant, Scene
from maneuvers.fight.state import Fight, Member, Moment, Order
from maneuvers.fight.work import Work, Wrap


@dataclass(frozen=True)
class Due:
    """An attack, with the order for it, or else a chore such as standing up."""

    place: tuple[int, ...] = ()
    """In AD&D, lower acts first and equals act together."""
    order: Order | None = None
    chore: str = ""
    number: int = 1
    of: int = 1
    follows_on: bool = False
    """It comes together with the attack before it, as the bite does with the claws."""


class Rounds(Protocol):
    """The two games keep separate round structures. Each is a module with these in it."""

    @property
    def MANEUVERS(self) -> tuple[Maneuver[Any], ...]:  # noqa: N802 - a module's constant
        """What can be chosen for an attack."""

    def due(self, member: Member, moment: Moment) -> Due | None: ...

    def next_order(self, member: Member) -> Order:
        """The order for its next attack, whether that is due or the game master allows it."""

    def acting_now(self, fight: Fight) -> list[Member]: ...

    def participant(self, member: Member) -> Participant[Any]: ...

    def scene(
        self, member: Member, targets: Sequence[Member], order: Order, moment: Moment
    ) -> Scene[Any]: ...

    def declare(self, work: Work, member_id: str, order: Order) -> None: ...

    def attack(
        self, work: Work, member_id: str, targets: Sequence[str], order: Order, wrap: Wrap
    ) -> None: ...

    def wield(self, work: Work, member_id: str, weapon: str) -> None: ...

    def do_chore(self, work: Work, member_id: str) -> None: ...

    def roll_initiative(self, work: Work) -> None: ...

    def name_winner(self, work: Work, side: str) -> None: ...

    def start_surprise(self, work: Work) -> None: ...

    def welcome(self, work: Work, member_ids: Sequence[str]) -> None:
        """Finds newcomers a place in the order."""

    def next_round(self, work: Work) -> None: ...

    def settle(self, work: Work, before: Fight, /) -> None:
        """What follows from any change, whichever command made it."""


def counted_down(member: Member, running: list[Condition]) -> Member:
    """One round off each of the `running` conditions; those that reach nothing end."""
    if not running:
        return member
    conditions = (
        replace(each, rounds=each.rounds - 1) if each in running and each.rounds else each
        for each in member.conditions
        if not (each in running and each.rounds == 1)
    )
    return replace(member, conditions=tuple(conditions))
