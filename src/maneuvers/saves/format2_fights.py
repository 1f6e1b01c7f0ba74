"""Format 2 of fights, their set-up and the history of changes. It adds to format 1, and is frozen too."""

from maneuvers.dice.script import Line
from maneuvers.fight import commands
from maneuvers.fight.amending import Correction
from maneuvers.fight.journal import Amend
from maneuvers.library.carry_over import Settled
from maneuvers.library.fights import Amendment, EncounterState, Habit, PastFight
from maneuvers.library.history import Change
from maneuvers.library.roster_change import EntryChange, RosterChange
from maneuvers.records import REQUIRED, Codec, Field, Record
from maneuvers.saves import format1_fights, format2
from maneuvers.saves.format1_fights import COMMANDS, command_converter, pending_record

_COMMAND = Field(converter=command_converter(lambda: CODEC))

CODEC: Codec = format1_fights.CODEC.extended(
    {
        **format2.ADDED,
        Line: {"success": None},
        commands.Recruit: {"stable": False},
        commands.Edit: {"lasting": False},
        commands.SetRulings: {"lasting": False},
        EncounterState: {
            "amendment": None, "began": "", "used_foes": [], "seen_rulings": None, "settled": [],
            "habits": [],
        },
    },
    COMMANDS._replace(records={**COMMANDS.records, "Amend": Record(Amend)}),
    pending_record(lambda: CODEC),
    Record(Correction, place=REQUIRED, command=_COMMAND, answers=[], first=None, insisted=False),
    Record(Amendment, place=REQUIRED, corrections=[]),
    Record(Habit, who=REQUIRED, choice=REQUIRED),
    Record(Settled, entry=REQUIRED, wounds=REQUIRED),
    Record(EntryChange, place=REQUIRED, before=None, after=None),
    Record(RosterChange, entries=[], old_rulings={}, new_rulings={}),
    Record(
        PastFight, id=REQUIRED, system=REQUIRED, count=REQUIRED, cursor=REQUIRED, foes=REQUIRED,
        progress=REQUIRED, state=REQUIRED, deleted=False,
    ),
    Record(
        Change, id=REQUIRED, told=REQUIRED, roster=REQUIRED, current_fight=None, next_fight="",
        fights_added=[], fights_deleted=[], fights_estranged=[], log_length=0, forms=None, lineup=None,
    ),
)  # fmt: skip
