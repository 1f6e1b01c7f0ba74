"""A turn's attacks as a row of slots, each filled as the player gets to it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import cast

from maneuvers.core.scene import Participant, Scene
from maneuvers.d20.combatant import Attack, Combatant, Swing
from maneuvers.d20.conditions import helpless_reason
from maneuvers.d20.maneuvers import ATTACK as PLAIN_ATTACK
from maneuvers.d20.maneuvers import SLOT_FILLERS
from maneuvers.d20.options import ATTACK, WEAPON, D20Scene, Fighter, find_attack
from maneuvers.errors import InputError
from maneuvers.exchange.staging import redeclare
from maneuvers.exchange.tidying import tidied
from maneuvers.fight.due import Due
from maneuvers.fight.health import is_up, status
from maneuvers.fight.state import Member, Moment, Order

PICK_UP = "Pick up the weapon"

# In a turn, Parry banks a parry for later instead of rolling one.
MANEUVERS = tuple(
    replace(each, stages=each.slot_stages, requires=()) if each.slot_stages else each for each in SLOT_FILLERS
)
_BY_ID = {each.id: each for each in MANEUVERS}


def sheet_of(member: Member) -> Combatant:
    return cast("Combatant", member.sheet)


def in_hand(member: Member) -> Attack:
    try:
        return find_attack(sheet_of(member), member.weapon)
    except InputError:  # The sheet has been edited since.
        return sheet_of(member).armory[0]


def participant(member: Member) -> Fighter:
    return Participant(member.id, sheet_of(member), member.conditions)


def slots(member: Member, moment: Moment) -> tuple[Swing, ...]:
    """More than one attack takes the whole round."""
    routine = sheet_of(member).routine(in_hand(member))
    one_only = member.has("moved", "charging") or status(member) == "disabled" or moment.surprise
    return routine[:1] if one_only else routine


def can_act(member: Member, moment: Moment) -> bool:
    return is_up(member) and not moment.surprises(member) and not helpless_reason(participant(member))


def next_order(member: Member) -> Order:
    """A plain attack, standing as in the last one: still flanking, with as many allies."""
    return Order(PLAIN_ATTACK.id, member.standing)


@lru_cache(maxsize=1024)
def due(member: Member, moment: Moment) -> Due | None:
    if not can_act(member, moment) or member.done or member.has("total_defense"):
        return None
    attack, row, made = in_hand(member), slots(member, moment), len(member.spent)
    if member.has("dropped") and not (attack.natural or attack.unarmed):
        return Due(chore=PICK_UP)
    if not attack.bonuses:  # Nobody here knows how many attacks it has.
        return Due(order=next_order(member))
    return Due(order=next_order(member), number=made + 1, of=len(row)) if made < len(row) else None


def scene(member: Member, targets: Sequence[Member], order: Order, moment: Moment) -> D20Scene:
    """An attack beyond the routine is made at the full bonus."""
    if order.maneuver not in _BY_ID:
        raise InputError("A slot holds an Attack, a Head Shot, a Push Back or a Parry.")
    options = order.options if order.options[WEAPON] else order.options.with_value(WEAPON, member.weapon)
    declared = redeclare(_BY_ID[order.maneuver], options.with_value(ATTACK, len(member.spent) + 1))
    return tidied(Scene(participant(member), tuple(map(participant, targets)), declared, moment.rulings))
