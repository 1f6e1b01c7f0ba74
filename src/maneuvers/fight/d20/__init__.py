"""The d20 round: turns in initiative order, each a row of slots. This module is a `Rounds`."""

from maneuvers.fight.d20.acting import attack, declare, do_chore, wield
from maneuvers.fight.d20.initiative import name_winner, roll_initiative, start_surprise, welcome
from maneuvers.fight.d20.slots import MANEUVERS, due, next_order, participant, scene
from maneuvers.fight.d20.turns import acting_now, next_round, settle

__all__ = [
    "MANEUVERS",
    "acting_now",
    "attack",
    "declare",
    "do_chore",
    "due",
    "name_winner",
    "next_order",
    "next_round",
    "participant",
    "roll_initiative",
    "scene",
    "settle",
    "start_surprise",
    "welcome",
    "wield",
]
