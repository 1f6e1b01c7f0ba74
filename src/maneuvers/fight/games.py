"""Each game's round structure, and the conditions that only a fight has."""

from maneuvers.catalog import GAMES
from maneuvers.core.conditions import BONUSES, Condition, ConditionKind
from maneuvers.fight import adnd, d20
from maneuvers.fight.due import Rounds
from maneuvers.text import signed

ROUNDS: dict[str, Rounds] = {"adnd": adnd, "d20": d20}

_OWN = (
    ConditionKind("out", "Out", manual=True),
    ConditionKind("moved", "Moved"),
    ConditionKind("pinning", "Holding a pin"),
    ConditionKind("on_ground", "On the ground: {label}"),
    ConditionKind("aim_lost", "Aim lost"),
)
CONDITIONS = {
    system: {kind.name: kind for kind in (*game.conditions, *_OWN)} for system, game in GAMES.items()
}


def condition_label(system: str, condition: Condition) -> str:
    """Empty for bookkeeping."""
    value = condition.value
    if condition.name == "armor":
        return f"{condition.label}: AC {abs(value)} {'better' if value > 0 else 'worse'}"
    if condition.name in BONUSES:
        return f"{condition.label}: {signed(value)} {BONUSES[condition.name]}"
    kind = CONDITIONS[system].get(condition.name)
    return (
        kind.label.format(value=value, signed=signed(value), label=condition.label)
        if kind
        else condition.label
    )
