"""What can be done on a d20 turn, and the attack of opportunity outside it."""

from collections.abc import Sequence
from dataclasses import replace

from maneuvers.core.conditions import Condition
from maneuvers.core.maneuver import OVERRIDE
from maneuvers.d20.attack import best_armed
from maneuvers.d20.options import ALLIES, FLANKING, WEAPON, D20Scene, attacks_by_name, find_attack
from maneuvers.d20.push_back import no_opportunity_reason, reacted
from maneuvers.errors import InputError, UnavailableError
from maneuvers.fight.d20.slots import due, participant, scene, sheet_of
from maneuvers.fight.health import is_up
from maneuvers.fight.state import Member, Moment, Order
from maneuvers.fight.work import Work, Wrap

STANCES = {
    "moved": "Move",
    "charging": "Charge",
    "defensively": "Defensively",
    "total_defense": "Total defense",
}


def attack(work: Work, member_id: str, targets: Sequence[str], order: Order, wrap: Wrap) -> None:
    staged = scene(work[member_id], [*map(work.fight.member, targets)], order, work.fight.moment)
    work.exchange(staged, wrap)
    member = work[member_id]
    standing = order.options.fitted((ALLIES, FLANKING))
    spent = (*member.spent, order.maneuver)[-99:]
    work.change(member_id, spent=spent, target=targets[0], weapon=staged.options[WEAPON], standing=standing)


def opportunity_scene(member: Member, target: Member, order: Order, moment: Moment) -> D20Scene:
    """At the full bonus, with the best melee weapon unless the order names another."""
    best, named = best_armed(participant(member)), attacks_by_name(sheet_of(member))
    weapon = next((name for name, each in named.items() if best and each is best.attack), member.weapon)
    return scene(replace(member, spent=(), weapon=weapon), [target], order, moment)


def take_opportunity(work: Work, member_id: str, target_id: str, order: Order) -> None:
    member = work[member_id]
    reason = no_opportunity_reason(participant(member)) if is_up(member) else f"{member.name} is down."
    if reason and not order.options[OVERRIDE]:
        raise UnavailableError(reason)
    work.script.note("An attack of opportunity")
    work.exchange(opportunity_scene(member, work[target_id], order, work.fight.moment))
    work.put(work[member_id].gaining(reacted(participant(member)).condition))


def take_stance(work: Work, member_id: str, name: str) -> None:
    """Takes it up until the member's next turn, or drops it if it is held."""
    member = work[member_id]
    if member.has(name):
        work.put(member.without(name))
        work.say(f"{member.name} takes back: {STANCES[name]}")
        return
    if name == "total_defense":
        member = member.without("charging", "defensively")
    elif name != "moved":
        member = member.without("total_defense")
    work.put(member.gaining(Condition(name, rounds=1, clock=member_id)))
    work.say(f"{member.name}: {STANCES[name]}")


def declare(work: Work, member_id: str, order: Order) -> None:
    """Maneuvers are not declared in d20, but another action, such as a spell, takes the turn."""
    if not order.other:
        raise InputError("In d20 a maneuver is chosen when its attack is made.")
    work.change(member_id, order=order, done=True)


def wield(work: Work, member_id: str, weapon: str) -> None:
    member = work[member_id]
    work.say(f"{member.name} changes to the {find_attack(sheet_of(member), weapon).name}")
    work.put(replace(member.without("dropped"), weapon=weapon))


def do_chore(work: Work, member_id: str) -> None:
    member = work[member_id]
    if not ((next_up := due(member, work.fight.moment)) and next_up.chore):
        raise InputError(f"{member.name} has nothing of that kind to do now.")
    work.put(member.without("dropped").gaining(Condition("moved", rounds=1, clock=member_id)))
    work.say(f"{member.name} picks up the weapon, which leaves one attack")
