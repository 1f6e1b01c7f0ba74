"""Declaring a maneuver, with the check that it asks for."""

from dataclasses import replace

from maneuvers.adnd.options import REAR, WEAPON, named_weapon
from maneuvers.core.maneuver import MODIFIER
from maneuvers.exchange.staging import require_available
from maneuvers.fight.adnd.scenes import holding, in_hand, is_ripe, rules_for, scene, sheet_of, weapon_needed
from maneuvers.fight.state import Member, Order
from maneuvers.fight.work import Work


def _kept_aiming(member: Member, order: Order) -> Order:
    """Declaring an aim again, when its shot is due, holds it for one more round."""
    hold = rules_for(order).hold
    if not (hold and hold.kind == "aim" and member.held and is_ripe(member, hold) and order == member.order):
        return order
    rounds = member.held + (not hold.looses_next_round) + 1
    return replace(order, options=order.options.with_value(hold.rounds, rounds))


def wield(work: Work, member_id: str, weapon: str) -> None:
    """Changing weapons takes no time, but any aim starts again."""
    member = work[member_id]
    if (drawn := named_weapon(sheet_of(member), weapon)) != in_hand(member):
        work.say(f"{member.name} changes to the {drawn}")
        work.put(holding(member, drawn))


def take_order(work: Work, member_id: str, order: Order) -> None:
    """Makes it the member's order, changing weapons if it needs to. Whatever hung on the old one ends."""
    wield(work, member_id, str(weapon_needed(work[member_id], order)))
    member = work[member_id]
    kept = replace(order, options=order.options.without(WEAPON, REAR, MODIFIER))
    if member.order is None or replace(member.order, options=kept.options) != kept:
        member = replace(member.without("check", "aim_lost"), held=0)
    work.put(replace(member.without("pinning"), order=kept))


def declare(work: Work, member_id: str, order: Order) -> None:
    order = _kept_aiming(work[member_id], order)
    member, rules = work[member_id], rules_for(order)
    target = work.fight.by_id.get(member.target, member)
    if not order.other:
        require_available(scene(member, [target], order, work.fight.moment))
    take_order(work, member_id, order)
    if rules.check and not rules.check.contested:
        check = rules.prepare_check(scene(work[member_id], [target], order, work.fight.moment))
        if check:
            work.perform(check)
