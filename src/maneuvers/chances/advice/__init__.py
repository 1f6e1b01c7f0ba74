"""Ranks everything that a combatant may do against a target."""
