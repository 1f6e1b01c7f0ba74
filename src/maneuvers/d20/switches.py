"""The d20 rulings that a table may turn the other way."""

from maneuvers.core.settings import Switch

PARRY_NEEDS_AC = Switch(
    "parry_needs_ac",
    "A beaten parry still needs AC",
    off="Beating the parry is enough to hit, even below AC.",
    on="To hit, an attack has to get past both the parry and AC.",
)
PARRY_BEST_BONUS = Switch(
    "parry_best_bonus",
    "Parry with the best bonus",
    off="Each parry is only as good as the attack it replaced.",
    on="Each parry is as good as its owner's best attack.",
)
SURROUND_COUNTS_ATTACKER = Switch(
    "surround_counts_attacker",
    "Surround counts the attacker",
    off="Surround counts only the attacker's allies.",
    on="Surround counts the attacker too.",
)

SWITCHES = (PARRY_NEEDS_AC, PARRY_BEST_BONUS, SURROUND_COUNTS_ATTACKER)
