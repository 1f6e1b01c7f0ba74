"""The d20 game: its combatants, its attack roll and four house maneuvers."""
