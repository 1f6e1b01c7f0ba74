"""Who acts when: the ruled order, a Cover that shoots out of turn, and equal places that act together."""

from dataclasses import replace
from functools import lru_cache

from maneuvers.engine.scene import Ruleset
from maneuvers.fight.rounds import NextAction
from maneuvers.fight.state import Fight, Member, Order, RoundState, is_up
from maneuvers.games.adnd.context import AdndContext, Place
from maneuvers.games.adnd.options import THROWN, attacks_in_round, is_missile
from maneuvers.games.adnd.rounds.scenes import (
    PLAIN,
    declared_by,
    held_by,
    hindrances,
    in_hand,
    is_ready,
    maneuver_of,
    participant,
)
from maneuvers.rules.maneuver import Span
from maneuvers.rules.modifiers import total

_UNRANKED = -99
"""The initiative of someone who was down when it was rolled."""


def _context(member: Member, ruleset: Ruleset) -> AdndContext:
    who = participant(member, ruleset)
    return AdndContext(ruleset, who, who.declared)


def place_of(member: Member, ruleset: Ruleset, wave: int, tier: Place | None = None) -> tuple[int, ...]:
    context = _context(member, ruleset)
    tier = tier or context.place(context.maneuvers)
    if tier is not Place.INITIATIVE:
        return wave, tier, 0
    quick = (
        0 if wave else total(context.modifiers("initiative", context.maneuvers)) + context.total("initiative")
    )
    return wave, tier, -sum(member.initiative or (_UNRANKED,)) - quick


def next_order(member: Member, ruleset: Ruleset) -> Order:
    """The declared maneuver while it still applies, and after that a plain attack with the same weapon."""
    order = member.order or PLAIN
    maneuver, hold = maneuver_of(order, ruleset), held_by(member, ruleset)
    if order.other or not maneuver.needs_target:
        return PLAIN
    only_begun = hold is not None and hold.shoots_next_round and not member.held
    if (member.spent and maneuver.span is not Span.EVERY) or member.has("aim_lost") or only_begun:
        thrown = is_missile(declared_by(member, ruleset), in_hand(member))
        return Order(PLAIN.maneuver, order.options.without(*maneuver.options).with_value(THROWN, thrown))
    return order


def _attack_due(member: Member, round_state: RoundState) -> NextAction | None:
    ruleset, made, blows = round_state.ruleset, len(member.spent), in_hand(member).blows
    declared, hold = declared_by(member, ruleset), held_by(member, ruleset)
    aim = hold if hold and hold.is_aim else None
    attacks = attacks_in_round(participant(member, ruleset), declared, ruleset, round_state.round)
    is_aiming = aim and not made and not is_ready(member, aim)
    if not declared.maneuver.needs_target or made >= attacks or is_aiming:
        return None
    if _context(member, ruleset).flag("loses_attack", declared.maneuvers):
        return None
    goes_first = aim and aim.shoots_next_round and not made and not member.has("aim_lost")
    place = place_of(member, ruleset, made // blows, Place.AIMED if goes_first else None)
    order = next_order(member, ruleset)
    return NextAction(place, order, number=made + 1, of=attacks, follows_on=made % blows > 0)


def _other_action(member: Member, ruleset: Ruleset) -> NextAction | None:
    weapon = in_hand(member)
    for effect in ruleset.effects.values() if member.conditions else ():
        is_unaffected = weapon.natural and "no_weapon" in effect.by_stat
        if effect.recovery and member.has(effect.id) and not is_unaffected:
            return NextAction(other=effect.recovery.action, ends=effect.id)
    if member.order and member.order.other:
        return NextAction(other=member.order.other)
    shoots = weapon.profile.kind == "crossbow" and maneuver_of(member.order, ruleset).needs_target
    return NextAction(other="Reload", ends="unloaded") if shoots and member.has("unloaded") else None


@lru_cache(maxsize=1024)
def due(member: Member, round_state: RoundState) -> NextAction | None:
    ruleset = round_state.ruleset
    if member.mid_swing and not member.gone:
        unhurt = member.without("out", *hindrances(member, ruleset))
        return due(replace(unhurt, wounds=0, done=False, mid_swing=False), round_state)
    is_busy = member.done or member.has("pinning") or hindrances(member, ruleset, ["cannot_act"])
    if not is_up(member) or is_busy or round_state.surprises(member):
        return None
    attack = _attack_due(member, round_state)
    if (other := _other_action(member, ruleset)) and (attack or not member.spent):
        return replace(other, place=attack.place if attack and member.spent else place_of(member, ruleset, 0))
    return attack


def acting_now(fight: Fight) -> list[Member]:
    round_state = fight.round_state
    waiting = [(next_up.place, member) for member in fight.members if (next_up := due(member, round_state))]
    first = min((place for place, _ in waiting), default=None)
    return [member for place, member in waiting if place == first]


def _hides(fight: Fight, member: Member | None) -> bool:
    return member is not None and "hidden" in maneuver_of(member.order, fight.ruleset).traits


def coverers(fight: Fight) -> list[Member]:
    """Those with a missile Cover that is ready and unspent."""
    watching = (each for each in fight.members if maneuver_of(each.order, fight.ruleset).hook == "overwatch")
    unspent = (each for each in watching if not (each.spent or each.has("check")))
    return [each for each in unspent if (next_up := due(each, fight.round_state)) and next_up.order]


def watches(fight: Fight, coverer: Member, member: Member) -> bool:
    """Covering one foe who is behind cover covers the spot, and so all of them."""
    same_spot = _hides(fight, member) and _hides(fight, fight.by_id.get(coverer.target))
    return coverer.side != member.side and (coverer.target == member.id or same_spot)


def throwers(fight: Fight) -> list[Member]:
    """One who is covered has to face the contest alone."""
    watching = coverers(fight)
    return [each for each in acting_now(fight) if not any(watches(fight, foe, each) for foe in watching)]


def turned_to_cover(fight: Fight) -> list[Member]:
    """A Cover with no target of its own choosing turns to a foe behind cover, if there is one."""
    turned = []
    for coverer in coverers(fight):
        if not coverer.chose_target and not _hides(fight, fight.by_id.get(coverer.target)):
            foes = (each for each in fight.members if each.side != coverer.side and is_up(each))
            turned += [replace(coverer, target=each.id) for each in foes if _hides(fight, each)][:1]
    return turned


def moment_of(member: Member, round_state: RoundState) -> str:
    """The same for all who act together on their initiative. Empty for anyone else."""
    next_up = due(member, round_state)
    is_timed = next_up and member.initiative and next_up.place[1:2] == (Place.INITIATIVE,)
    return f"{round_state.round} {next_up.place}" if next_up and is_timed else ""


def _is_stopped(fight: Fight, member: Member) -> bool:
    return not is_up(member) or bool(hindrances(member, fight.ruleset))


def caught_mid_swing(before: Fight, fight: Fight) -> list[Member]:
    """Those whom the last command stopped, just as they and a foe were both acting."""
    pairs = zip(before.members, fight.members, strict=False)
    changed = ((old, new) for old, new in pairs if new is not old and not new.gone)
    stopped = {it.id: it for old, it in changed if _is_stopped(fight, it) and not _is_stopped(before, old)}
    if not stopped or not before.ordered or before.round != fight.round:
        return []
    caught = []
    for earlier in acting_now(before):
        member, doing = stopped.get(earlier.id), due(earlier, before.round_state)
        # One that is done was shot from Cover, which comes before the moment.
        if member is None or doing is None or (member.done and not member.has("pinned")):
            continue
        foes = (foe for foe in before.members if foe.side != member.side and (is_up(foe) or foe.mid_swing))
        if any(place_of(foe, before.ruleset, wave=doing.place[0]) == doing.place for foe in foes):
            caught.append(replace(member, mid_swing=True))
    return caught
