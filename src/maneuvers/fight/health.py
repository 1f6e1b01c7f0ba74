"""What hit points mean in each game."""

from dataclasses import replace

from maneuvers.core.conditions import Condition
from maneuvers.core.sheet import MAX_HP
from maneuvers.d20.combatant import Combatant as D20Sheet
from maneuvers.fight.state import Member

DEAD_AT = -10
STABLE = Condition("stable")


def status(member: Member) -> str:
    """A word for the board; empty for someone who is fighting fit."""
    hp, sheet = member.hp, member.sheet
    if member.has("out"):
        return "out"
    if hp is None or hp > 0:
        return ""
    if isinstance(sheet, D20Sheet) and sheet.creature_type in {"undead", "construct"}:
        return "destroyed"
    if sheet.system == "adnd" and not sheet.has_class and not member.entry:
        return "out"
    if hp <= DEAD_AT:
        return "dead"
    if sheet.system == "d20" and hp == 0:
        return "disabled"
    return "unconscious" if sheet.system == "adnd" or member.has(STABLE.name) else "dying"


def is_up(member: Member) -> bool:
    return not member.gone and status(member) in {"", "disabled"}


def is_bleeding(member: Member) -> bool:
    return not member.gone and status(member) in {"dying", "unconscious"} and not member.has(STABLE.name)


def wounded(member: Member, amount: int) -> Member:
    """A negative amount heals. Any healing stops the bleeding, and any new wound starts it again."""
    changed = replace(member, wounds=min(2 * MAX_HP, max(0, member.wounds + amount))).without(STABLE.name)
    return changed.gaining(STABLE) if amount < 0 and is_bleeding(changed) else changed
