"""The d20 rulings that a table may turn the other way."""

from maneuvers.core.settings import Switch

PARRY_NEEDS_AC = Switch(
    "parry_needs_ac",
    "A beaten parry still needs AC",
    off="An attack that beats the parry hits, even below AC.",
    on="An attack that beats the parry must also reach AC.",
)
PARRY_BEST_BONUS = Switch(
    "parry_best_bonus",
    "Parry with the best bonus",
    off="A parry rolls with the bonus of the attack given up for it.",
    on="Every parry rolls with the best attack bonus.",
)
SURROUND_COUNTS_ATTACKER = Switch(
    "surround_counts_attacker",
    "Surround counts the attacker",
    off="The attacker is not one of the surrounding allies.",
    on="The attacker counts among the surrounding allies.",
)

SWITCHES = (PARRY_NEEDS_AC, PARRY_BEST_BONUS, SURROUND_COUNTS_ATTACKER)
