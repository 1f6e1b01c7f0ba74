"""Taking an action: an attack or a chore, and the covering shots that may come first."""

from collections.abc import Sequence
from dataclasses import replace

from maneuvers.adnd.checks import Score, checked, wins_contest
from maneuvers.core.conditions import Condition
from maneuvers.core.steps import Played
from maneuvers.errors import InputError
from maneuvers.fight.adnd.covering import coverers, watches
from maneuvers.fight.adnd.declaring import take_order, wield
from maneuvers.fight.adnd.order import PICK_UP, RELOAD, STAND, STRUGGLE, due, extra_order
from maneuvers.fight.adnd.scenes import PLAIN, in_hand, participant, rules_for, scene, weapon_needed
from maneuvers.fight.adnd.upkeep import AIM_LOST, holds_aim
from maneuvers.fight.health import is_up
from maneuvers.fight.state import Member, Order
from maneuvers.fight.work import Work, Wrap, unwrapped

# Two rounds: the rest of this one, and a whole one with no attack.
_PRESSED = Condition("pressed", rounds=2)


def _shows_itself(work: Work, member_id: str) -> bool:
    """Lets those who cover it shoot first if they can, and says whether it is still standing."""
    for watcher in [each for each in coverers(work.fight) if watches(work.fight, each, work[member_id])]:
        work.change(watcher.id, target=member_id)
        watcher, order = work[watcher.id], extra_order(watcher)  # noqa: PLW2901
        contest = rules_for(order).prepare_check(scene(watcher, [work[member_id]], order, work.fight.moment))
        if contest:
            work.perform(contest)
        if (made := work[watcher.id].condition("check")) and made.value >= 0:
            _strike(work, watcher.id, [member_id], order, unwrapped, simultaneous=False)
        if not is_up(work[member_id]):
            work.say(f"{work[member_id].name} does not get to act")
            work.change(member_id, done=True)
            return False
    return True


def attack(work: Work, member_id: str, targets: Sequence[str], order: Order, wrap: Wrap) -> None:
    member = work[member_id]
    if (
        holds_aim(member)
        and member.held
        and member.target not in targets
        and order.maneuver == extra_order(member).maneuver
    ):
        work.put(member := member.gaining(AIM_LOST))
        order = replace(extra_order(member), options=order.options.without(*rules_for(order).options))
    leftover = order.maneuver == PLAIN.maneuver == extra_order(member).maneuver and member.order is not None
    if leftover and member.order and member.order.maneuver != PLAIN.maneuver:
        # The maneuver has had its attack, and its AC stays. Only a change of weapon is taken up.
        work.put(member.without("pinning"))
        wield(work, member_id, str(weapon_needed(member, order)))
    else:
        take_order(work, member_id, order)
    if not rules_for(order).needs_target:
        work.say(f"{member.name} uses {rules_for(order).name}")
    elif member.mid_swing or _shows_itself(work, member_id):
        _strike(work, member_id, targets, order, wrap, simultaneous=work.fight.ordered)


def _strike(
    work: Work, member_id: str, targets: Sequence[str], order: Order, wrap: Wrap, *, simultaneous: bool
) -> None:
    moment, rules = work.fight.moment, rules_for(order)
    if rules.check and rules.check.contested and not work[member_id].has("check"):
        work.put(
            work[member_id].gaining(checked(participant(work[member_id]), -1).condition)
        )  # Nobody showed.
    own = due(work[member_id], moment)
    swinging = [
        target
        for target in map(work.fight.member, targets)
        if simultaneous
        and own
        and (theirs := due(target, moment))
        and theirs.order
        and theirs.place == own.place
    ]
    played = work.exchange(scene(work[member_id], [*map(work.fight.member, targets)], order, moment), wrap)
    for target in swinging:
        if not is_up(work[target.id]) or work[target.id].has("prone", "disarmed", "pinned"):
            work.change(target.id, mid_swing=True)
            work.say(f"{target.name} still strikes, as the blows fall together")
    _after_attack(work, member_id, targets[0], order, played)


def _after_attack(work: Work, member_id: str, target_id: str, order: Order, played: list[Played]) -> None:
    member, weapon = work[member_id], in_hand(work[member_id])
    spent = (*member.spent, order.maneuver)
    still_swinging = member.mid_swing and len(spent) % weapon.blows > 0
    member = replace(member, spent=spent, target=target_id, mid_swing=still_swinging).gaining(
        Condition("engaged")
    )
    if weapon.profile.kind == "crossbow":
        member = member.gaining(Condition("unloaded", weapon.profile.reload_rounds))
    work.put(member.gaining(_PRESSED) if rules_for(order).pressed else member)
    for blow in filter(None, (each.outcome.blow for each in played)):
        target = work[blow.target]
        if not blow.ranged and in_hand(target).profile.kind == "crossbow":
            work.put(target := target.gaining(_PRESSED))
        if "pinned" in blow.effects:  # The next contest is next round's.
            work.put(replace(target, done=True), work[member_id].gaining(Condition("pinning", by=target.id)))


def do_chore(work: Work, member_id: str) -> None:
    member = work[member_id]
    next_up = due(member, work.fight.moment)
    if next_up is None or not next_up.chore:
        raise InputError(f"{member.name} has nothing of that kind to do now.")
    if next_up.chore == RELOAD and member.has("unloaded"):
        _reload(work, member)
        return
    work.change(member_id, done=True)
    if next_up.chore == STRUGGLE and member.has("pinned"):
        _struggle(work, work[member_id])
    elif next_up.chore == STAND and member.has("prone"):
        work.put(work[member_id].without("prone"))
        work.say(f"{member.name} stands up")
    elif next_up.chore == PICK_UP and member.has("disarmed"):
        work.put(work[member_id].without("disarmed"))
        work.say(f"{member.name} picks up the weapon")
    elif _shows_itself(work, member_id):
        work.say(f"{member.name}: {next_up.chore}")


def _reload(work: Work, member: Member) -> None:
    rounds = max(each.value for each in member.conditions if each.name == "unloaded")
    if member.has("pressed"):
        raise InputError(
            f"{member.name} cannot reload while pressed in melee. Change weapons, or remove “Pressed”."
        )
    loaded = member.gaining(Condition("unloaded", rounds - 1)) if rounds > 1 else member.without("unloaded")
    work.put(replace(loaded, done=rounds > 0))
    work.say(f"{member.name} {'goes on reloading' if rounds > 1 else 'reloads'}")


def _struggle(work: Work, member: Member) -> None:
    pinner = next(work[each.by] for each in member.conditions if each.name == "pinned")
    if wins_contest(work.script, Score(participant(member), "STR"), Score(participant(pinner), "STR")):
        work.put(member.without("pinned"), replace(pinner.without("pinning"), done=True))
        work.say(f"{member.name} breaks free")
    else:
        work.say(f"{pinner.name} keeps {member.name} pinned")
