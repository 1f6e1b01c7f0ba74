"""Fills in, from the fight, what a lone exchange takes as options: the weapon, the rounds aimed, who won."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import cast

from maneuvers.adnd.combatant import Combatant, Weapon
from maneuvers.adnd.game import ADND
from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.options import BLOW, WEAPON, all_rules_of, named_weapon, weapon_for
from maneuvers.adnd.parts import AdndScene, Fighter, Hold
from maneuvers.catalog import MANEUVERS
from maneuvers.core.conditions import Condition
from maneuvers.core.scene import Declared, Participant, Scene
from maneuvers.errors import InputError
from maneuvers.exchange.staging import redeclare
from maneuvers.exchange.tidying import tidied
from maneuvers.fight.state import Member, Moment, Order

HINDRANCES = ("prone", "disarmed", "pinned", "stunned")
PLAIN = Order(ADND.attack.id)


def sheet_of(member: Member) -> Combatant:
    return cast("Combatant", member.sheet)


def rules_for(order: Order | None) -> AdndManeuver:
    return cast("AdndManeuver", MANEUVERS[order.maneuver] if order and order.maneuver else ADND.attack)


def in_hand(member: Member) -> Weapon:
    try:
        return named_weapon(sheet_of(member), member.weapon) if member.weapon else sheet_of(member).armory[0]
    except InputError:  # The sheet has been edited since.
        return sheet_of(member).armory[0]


def weapon_needed(member: Member, order: Order) -> Weapon:
    """The one named; else the one in hand if it will do; else the first that will."""
    declared, held = redeclare(rules_for(order), order.options), in_hand(member)
    if not order.options[WEAPON] and all(kind.arms.fits(held) for kind in all_rules_of(declared)):
        return held
    return weapon_for(sheet_of(member), declared)


def holding(member: Member, weapon: Weapon) -> Member:
    """Drawing another weapon arms the disarmed, but the one knocked away stays where it fell."""
    held, fallen = in_hand(member), member.condition("on_ground")
    if weapon == held:
        return member
    if member.has("disarmed"):
        member = member.without("disarmed").gaining(Condition("on_ground", label=str(held)))
    if fallen and fallen.label == str(weapon):
        member = member.without("on_ground").gaining(Condition("disarmed"))
    return replace(member, weapon=str(weapon), held=0)


def follows_maneuver(member: Member, order: Order) -> bool:
    """Whether it is a plain attack after a maneuver, or in place of an aim. That stays, for its AC."""
    declared = rules_for(member.order)
    is_plain = order.maneuver == PLAIN.maneuver and declared.house_rule
    return is_plain and (bool(member.spent) or declared.hold is not None)


def is_ripe(member: Member, hold: Hold) -> bool:
    """Whether an aim has been held as long as was declared, so that the shot comes this round."""
    wanted = member.order.options[hold.rounds] if member.order else 1
    return member.held + (not hold.looses_next_round) >= wanted


def rounds_held(member: Member, hold: Hold, *, loosing: bool = False) -> int:
    """The round in progress counts, unless the shot flies at its start. Past the limit, it adds nothing."""
    at_the_start = hold.looses_next_round and (loosing or is_ripe(member, hold))
    return min(hold.rounds.high, max(1, member.held + (not at_the_start)))


def _declared(member: Member, order: Order, *, loosing: bool = False) -> Declared[Combatant]:
    rules = rules_for(order)
    options = order.options.with_value(WEAPON, str(weapon_needed(member, order)))
    if rules.hold:
        options = options.with_value(rules.hold.rounds, rounds_held(member, rules.hold, loosing=loosing))
    return redeclare(rules, options)


@lru_cache(maxsize=1024)
def declared_by(member: Member) -> Declared[Combatant]:
    return _declared(member, member.order or PLAIN)


def participant(member: Member) -> Fighter:
    return Participant(member.id, sheet_of(member), member.conditions, declared_by(member))


def scene(member: Member, targets: Sequence[Member], order: Order, moment: Moment) -> AdndScene:
    declared = _declared(member, order, loosing=True)
    options = declared.options.with_value(BLOW, len(member.spent) % weapon_needed(member, order).blows + 1)
    for kind in all_rules_of(declared):
        if kind.wants_initiative:
            won = all(member.initiative > target.initiative for target in targets)
            options = options.with_value(kind.wants_initiative, won)
    member = holding(member, weapon_needed(member, order))
    if member.mid_swing:
        member = member.without(*HINDRANCES)
    if not follows_maneuver(member, order):
        member = replace(member, order=order)
    opponents = tuple(map(participant, targets))
    return tidied(Scene(participant(member), opponents, replace(declared, options=options), moment.rulings))
