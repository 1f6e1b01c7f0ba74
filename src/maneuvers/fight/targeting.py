"""Keeps everyone aimed at a foe who is still standing, so that each line can show the die it needs."""

from collections import Counter
from dataclasses import replace

from maneuvers.core.settings import DEFAULTS
from maneuvers.fight.health import is_up
from maneuvers.fight.state import Fight


def retargeted(fight: Fight, before: Fight) -> Fight:
    """Whoever has no target, or has just lost one, answers an attacker or else takes the next foe in turn."""
    standing = {member.id: member for member in fight.members if is_up(member)}

    def is_lost(target_id: str) -> bool:
        was_up = target_id in before.by_id and is_up(before.by_id[target_id])
        return target_id not in standing and (was_up or not target_id or fight.by_id[target_id].gone)

    idle = [member for member in standing.values() if is_lost(member.target)]
    if not idle:
        return fight
    attackers = {each.target: each for each in standing.values() if each.target in standing}
    foes = {side: [each for each in standing.values() if each.side != side] for side in fight.sides}
    taken, changed = Counter[str](), []
    for member in idle:
        attacker, choices = attackers.get(member.id), foes[member.side]
        if attacker is None or attacker.side == member.side:
            attacker = choices[taken[member.side] % len(choices)] if choices else None
            taken[member.side] += 1
        changed.append(
            replace(member, target=attacker.id if attacker else "", chose_target=False, standing=DEFAULTS)
        )
    return fight.changing(*changed)
