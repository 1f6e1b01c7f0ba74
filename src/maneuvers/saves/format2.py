"""Format 2 of sheets, the roster and the Resolve form. It adds to format 1, and is frozen in the same way."""

from typing import Any

from maneuvers.games.adnd import sheet as adnd
from maneuvers.games.d20 import sheet as d20
from maneuvers.library.drafts import Draft
from maneuvers.library.resolve_form import Forms
from maneuvers.library.roster import Roster, RosterEntry
from maneuvers.records import REQUIRED, Record
from maneuvers.saves import format1
from maneuvers.saves.slots import Unreadable

ADDED: dict[type, dict[str, Any]] = {
    adnd.Combatant: {"worked_out": [], "armor_plus": 0},
    d20.Combatant: {"worked_out": []},
    d20.Attack: {"worked_out": []},
    RosterEntry: {"stable": False},
    Roster: {"highest_id": 0},
    Forms: {"mine": []},
}

CODEC = format1.CODEC.extended(
    ADDED,
    Record(Draft, subject=REQUIRED, title=REQUIRED, do=REQUIRED, arg="", boxes=REQUIRED, is_open=False),
    Record(
        Unreadable, what=REQUIRED, reason=REQUIRED, text=REQUIRED, is_partly_read=False, is_put_away=False
    ),
)
