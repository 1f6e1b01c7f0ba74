"""The d20 round: turns in initiative order, each a row of slots. This module is a `Rounds`."""

from maneuvers.games.d20.rounds.actions import after_wound, attack, cast, declare, take_action, wield
from maneuvers.games.d20.rounds.slots import (
    SAVES_HAVE_DCS,
    SPELL_SAVE,
    due,
    evasion,
    maneuvers,
    next_order,
    participant,
    save_need,
    scene,
)
from maneuvers.games.d20.rounds.turns import (
    INITIATIVE_BY_SIDE,
    acting_now,
    follow_up,
    name_winner,
    next_round,
    place_newcomers,
    roll_initiative,
    start_surprise,
    throwers,
)
from maneuvers.games.d20.sheet import SAVES
