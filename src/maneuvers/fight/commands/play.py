"""What the combatants do."""

from dataclasses import dataclass, replace
from functools import partial

from maneuvers.catalog import MANEUVERS
from maneuvers.core.maneuver import MAX_TARGETS
from maneuvers.core.settings import DEFAULTS
from maneuvers.errors import InputError, UnavailableError, require_between
from maneuvers.fight.commands.base import Command, names, require_d20, rounds_of
from maneuvers.fight.d20.acting import STANCES, take_opportunity, take_stance
from maneuvers.fight.health import is_up
from maneuvers.fight.state import Member, Order
from maneuvers.fight.volley import Called
from maneuvers.fight.work import Work, unwrapped


def order_label(order: Order) -> str:
    return MANEUVERS[order.maneuver].title if order.maneuver else order.other


def _require_game(work: Work, order: Order) -> None:
    if order.maneuver and MANEUVERS[order.maneuver].system != work.fight.system:
        raise InputError(f"{order_label(order)} belongs to the other game.")


@dataclass(frozen=True)
class Declare(Command):
    who: tuple[str, ...]
    order: Order

    def run(self, work: Work) -> None:
        _require_game(work, self.order)
        work.say(f"{names(work, self.who)}: {order_label(self.order)}")
        for member_id in self.who:
            rounds_of(work).declare(work, member_id, self.order)


def can_repeat(member: Member) -> bool:
    """A Charge needs distance to close, so it is not one of the things that carry on."""
    last = member.last_order
    if last is None or member.order or not last.maneuver or not is_up(member) or member.has("pinning"):
        return False
    situation = MANEUVERS[last.maneuver].situation
    return situation is None or situation.lasts


@dataclass(frozen=True)
class Repeat(Command):
    """Last round's declarations, for those who have not made a new one."""

    def run(self, work: Work) -> None:
        repeated = []
        for member in filter(can_repeat, work.fight.members):
            try:
                rounds_of(work).declare(work, member.id, member.last_order or Order())
            except UnavailableError:
                work.say(f"{member.name} cannot repeat {order_label(member.last_order or Order())}")
            else:
                repeated.append(member.id)
        work.said.insert(0, f"As last round: {names(work, repeated)}" if repeated else "Nothing is repeated")


@dataclass(frozen=True)
class Retarget(Command):
    who: tuple[str, ...]
    target: str

    def run(self, work: Work) -> None:
        who = [each for each in self.who if each != self.target]
        work.say(f"{names(work, who)}: against {work[self.target].name}")
        work.put(
            *(replace(work[each], target=self.target, chose_target=True, standing=DEFAULTS) for each in who)
        )


@dataclass(frozen=True)
class Attack(Command):
    """The next attack, due or not. An order that differs from the declaration amends it."""

    who: str
    targets: tuple[str, ...]
    order: Order

    def run(self, work: Work) -> None:
        _require_game(work, self.order)
        many = self.order.maneuver and MANEUVERS[self.order.maneuver].many_targets
        require_between("The number of targets", len(self.targets), 1, MAX_TARGETS if many else 1)
        if self.who in self.targets or len(set(self.targets)) < len(self.targets):
            raise InputError("Each target must be someone else, and named once.")
        rounds_of(work).attack(work, self.who, self.targets, self.order, unwrapped)


@dataclass(frozen=True)
class Volley(Command):
    """Each of `who` attacks the target in the same place of `targets`; only those in `hits` hit."""

    who: tuple[str, ...]
    targets: tuple[str, ...]
    hits: tuple[str, ...] | None = ()
    """None to roll each attack as usual."""

    def run(self, work: Work) -> None:
        rounds = rounds_of(work)
        for member_id, target_id in zip(self.who, self.targets, strict=False):
            due = rounds.due(work[member_id], work.fight.moment)
            if due is None or due.order is None or member_id == target_id:
                raise InputError(f"{work[member_id].name} has no such attack to make.")
            wrap = unwrapped if self.hits is None else partial(Called, hit=member_id in self.hits)
            rounds.attack(work, member_id, [target_id], due.order, wrap)
        misses = tuple(f"{work[each].name} misses " for each in self.who)
        rest = [sentence for sentence in work.said if not sentence.startswith(misses)]
        hits = sum(blow.hit for blow in work.blows if blow.attacker in self.who)
        work.said = [f"{hits} of {len(self.who)} hit", *rest]


@dataclass(frozen=True)
class DoChore(Command):
    """Whatever is due that is not an attack: standing up, reloading, contesting a pin, the spell declared."""

    who: str

    def run(self, work: Work) -> None:
        rounds_of(work).do_chore(work, self.who)


@dataclass(frozen=True)
class Wield(Command):
    who: str
    weapon: str

    def run(self, work: Work) -> None:
        rounds_of(work).wield(work, self.who, self.weapon)


@dataclass(frozen=True)
class Stance(Command):
    who: str
    name: str

    def run(self, work: Work) -> None:
        require_d20(work, "A stance")
        if self.name not in STANCES:
            raise InputError(f"There is no stance {self.name!r}.")
        take_stance(work, self.who, self.name)


@dataclass(frozen=True)
class Opportunity(Command):
    who: str
    targets: tuple[str, ...]
    order: Order

    def run(self, work: Work) -> None:
        require_d20(work, "An attack of opportunity")
        require_between("The number of targets", len(self.targets), 1, 1)
        take_opportunity(work, self.who, self.targets[0], self.order)
