"""Who acts when: each member's next action, and its place in the round."""

from dataclasses import replace
from functools import lru_cache

from maneuvers.adnd.options import THROWN, all_rules_of, is_missile, wielded
from maneuvers.adnd.parts import Place, Span, Use
from maneuvers.adnd.rates import attacks_in_round
from maneuvers.fight.adnd.scenes import (
    HINDRANCES,
    PLAIN,
    declared_by,
    in_hand,
    is_ripe,
    participant,
    rules_for,
    sheet_of,
)
from maneuvers.fight.due import Due
from maneuvers.fight.health import is_up
from maneuvers.fight.state import Fight, Member, Moment, Order

STAND, PICK_UP, STRUGGLE, RELOAD = "Stand up", "Pick up the weapon", "Contest the pin", "Reload"
_CHORES = {"pinned": STRUGGLE, "prone": STAND, "disarmed": PICK_UP}
_UNRANKED = -99
"""The initiative of someone who was down when it was rolled."""


def place_of(member: Member, moment: Moment, wave: int, tier: Place | None = None) -> tuple[int, ...]:
    who = participant(member)
    use = Use(who, declared_by(member).options, moment.rulings, wielded(who))
    kinds = all_rules_of(who.declared)
    tier = tier or max(kind.place_for(use) for kind in kinds)
    if tier is not Place.INITIATIVE:
        return wave, tier, 0
    quick = sum(kind.check.initiative for kind in kinds if kind.check and not use.failed and not wave)
    return wave, tier, -sum(member.initiative or (_UNRANKED,)) - quick


def next_order(member: Member) -> Order:
    """The declared maneuver while it still applies, and after that a plain attack with the same weapon."""
    order, rules = member.order or PLAIN, rules_for(member.order)
    if order.other or rules.span is Span.NONE:
        return PLAIN
    only_begun = rules.hold is not None and rules.hold.looses_next_round and not member.held
    if (member.spent and rules.span is not Span.EVERY) or member.has("aim_lost") or only_begun:
        return Order(
            PLAIN.maneuver,
            order.options.without(*rules.options).with_value(
                THROWN, is_missile(declared_by(member), in_hand(member))
            ),
        )
    return order


def _attack_due(member: Member, moment: Moment) -> Due | None:
    rules, made, blows = rules_for(member.order), len(member.spent), in_hand(member).blows
    check, aim = member.condition("check"), rules.hold if rules.hold and rules.hold.kind == "aim" else None
    total = attacks_in_round(sheet_of(member), declared_by(member), moment.round)
    if rules.span is Span.NONE or made >= total or (aim and not made and not is_ripe(member, aim)):
        return None
    if rules.check and rules.check.gates_attack and check and check.value < 0:
        return None
    loosed = aim and aim.looses_next_round and not made and not member.has("aim_lost")
    place = place_of(member, moment, made // blows, Place.AIMED if loosed else None)
    return Due(place, next_order(member), number=made + 1, of=total, follows_on=made % blows > 0)


def _chore(member: Member) -> str:
    weapon = in_hand(member)
    for name, chore in _CHORES.items():
        if member.has(name) and not (chore == PICK_UP and weapon.natural):
            return chore
    if member.order and member.order.other:
        return member.order.other
    idle = rules_for(member.order).span is Span.NONE
    return RELOAD if member.has("unloaded") and weapon.profile.kind == "crossbow" and not idle else ""


@lru_cache(maxsize=1024)
def due(member: Member, moment: Moment) -> Due | None:
    if member.mid_swing and not member.gone:
        return due(replace(member.without("out", *HINDRANCES), wounds=0, done=False, mid_swing=False), moment)
    if not is_up(member) or member.done or member.has("stunned", "pinning") or moment.surprises(member):
        return None
    attack = _attack_due(member, moment)
    if (chore := _chore(member)) and (attack or not member.spent):
        return Due(attack.place if attack and member.spent else place_of(member, moment, 0), chore=chore)
    return attack


def acting_now(fight: Fight) -> list[Member]:
    moment = fight.moment
    waiting = [(next_up.place, member) for member in fight.members if (next_up := due(member, moment))]
    first = min((place for place, _ in waiting), default=None)
    return [member for place, member in waiting if place == first]
