"""The AD&D round: declare, roll initiative, then act in the ruled order. This module is a `Rounds`."""

from maneuvers.adnd.game import MANEUVERS
from maneuvers.fight.adnd.acting import attack, do_chore
from maneuvers.fight.adnd.declaring import declare, wield
from maneuvers.fight.adnd.initiative import name_winner, roll_initiative, start_surprise, welcome
from maneuvers.fight.adnd.order import acting_now, due, next_order
from maneuvers.fight.adnd.scenes import participant, scene
from maneuvers.fight.adnd.upkeep import next_round, settle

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
