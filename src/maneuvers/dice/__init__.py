"""Dice expressions, the questions that rules ask, and the script that answers them in play."""
