"""AD&D, 2nd edition: its combatants, tables and attack roll, and 33 house maneuvers."""
