"""A turn's attacks as a row of slots, each filled as the player gets to it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from maneuvers.engine.scene import Participant, Ruleset, Scene
from maneuvers.engine.staging import redeclare, tidied
from maneuvers.errors import InputError, UnknownNumberError
from maneuvers.fight.rounds import NextAction, SavingThrow
from maneuvers.fight.state import Member, Order, RoundState, as_it_stands, is_up, status
from maneuvers.games.d20.bonus import lowest_hit
from maneuvers.games.d20.context import D20Context, context_of
from maneuvers.games.d20.options import ATTACK, D20Scene, Fighter, affected_routine, find_attack
from maneuvers.games.d20.plan import slot_fillers
from maneuvers.games.d20.sheet import SAVES, Attack, Combatant, Swing
from maneuvers.rules.maneuver import Maneuver
from maneuvers.rules.modifiers import Modifier, Origin, total
from maneuvers.rules.settings import WEAPON
from maneuvers.text import listed, signed


def maneuvers(ruleset: Ruleset) -> tuple[Maneuver, ...]:
    return slot_fillers(ruleset.maneuvers.values())


def sheet_of(member: Member) -> Combatant:
    return cast("Combatant", member.sheet)


def in_hand(member: Member) -> Attack:
    try:
        return find_attack(sheet_of(member), member.weapon)
    except InputError:  # The sheet has been edited since.
        return sheet_of(member).armory[0]


def participant(member: Member, _ruleset: Ruleset) -> Fighter:
    return Participant(member.id, sheet_of(member), as_it_stands(member))


def context_for(member: Member, ruleset: Ruleset) -> D20Context:
    return context_of(ruleset, participant(member, ruleset))


def slots(member: Member, round_state: RoundState) -> tuple[Swing, ...]:
    """More than one attack takes the whole round."""
    routine = affected_routine(participant(member, round_state.ruleset), in_hand(member), round_state.ruleset)
    is_hurried = context_for(member, round_state.ruleset).flagged("one_attack")
    one_only = is_hurried or status(member) == "disabled" or round_state.surprise
    return routine[:1] if one_only else routine


def can_act(member: Member, round_state: RoundState) -> bool:
    is_stopped = context_for(member, round_state.ruleset).flagged("cannot_act")
    return is_up(member) and not (is_stopped or round_state.surprises(member))


def next_order(member: Member, ruleset: Ruleset) -> Order:
    """A plain attack, standing as in the last one: still flanking, with as many allies."""
    return Order(ruleset.attack.id, member.standing)


@lru_cache(maxsize=1024)
def due(member: Member, round_state: RoundState) -> NextAction | None:
    context, order = context_for(member, round_state.ruleset), next_order(member, round_state.ruleset)
    if not can_act(member, round_state) or member.done or context.flagged("cannot_attack"):
        return None
    attack, row, made = in_hand(member), slots(member, round_state), len(member.spent)
    for effect in () if attack.natural or attack.unarmed else context.flagged("no_weapon"):
        return NextAction(other=effect.recovery.action, ends=effect.id) if effect.recovery else None
    if not attack.bonuses:  # Nobody here knows how many attacks it has.
        return NextAction(order=order)
    return NextAction(order=order, number=made + 1, of=len(row)) if made < len(row) else None


def scene(member: Member, targets: Sequence[Member], order: Order, round_state: RoundState) -> D20Scene:
    """An attack beyond the routine is made at the full bonus."""
    ruleset = round_state.ruleset
    fillers = {each.id: each for each in maneuvers(ruleset)}
    if order.maneuver not in fillers:
        raise InputError(f"A slot holds one of: {listed((each.name for each in fillers.values()), 'or')}.")
    options = order.options if order.options[WEAPON] else order.options.with_value(WEAPON, member.weapon)
    declared = redeclare(ruleset, fillers[order.maneuver], options.with_value(ATTACK, len(member.spent) + 1))
    opponents = tuple(participant(each, ruleset) for each in targets)
    return tidied(Scene(participant(member, ruleset), opponents, declared, ruleset))


SAVES_HAVE_DCS, SPELL_SAVE = True, "ref"


def save_need(who: Fighter, ruleset: Ruleset, throw: SavingThrow) -> tuple[int, str]:
    bonus, name = who.sheet.saves[throw.kind], SAVES[throw.kind]
    if bonus is None:
        raise UnknownNumberError(f"{who.name}'s {name} save is not known.")
    modifiers = (
        Modifier(bonus, name, Origin.BASE),
        *context_of(ruleset, who).save_modifiers(throw.kind, *throw.against),
    )
    if throw.difficulty < 1:
        raise UnknownNumberError(f"The DC is not known. {who.name} has {name} {signed(total(modifiers))}.")
    return lowest_hit(total(modifiers), throw.difficulty), ", ".join(
        (f"DC {throw.difficulty}", *map(str, modifiers))
    )


def evasion(who: Fighter, ruleset: Ruleset, kind: str) -> int:
    return who.sheet.evasion if kind == "ref" and not context_of(ruleset, who).flagged("helpless") else 0
