"""Undo, redo, the log, the limits, and reading a record back."""

import json

import pytest

from maneuvers.dice.answers import Recorded
from maneuvers.errors import TooLargeError
from maneuvers.fight import commands, journal
from maneuvers.fight.state import FOES, MAX_MEMBERS
from maneuvers.records import DamagedError
from maneuvers.saves.journals import read_journal, write_journal
from tests.support.bout import Bout, order, recruits


@pytest.fixture
def bout():
    bout = Bout("adnd", ["Ada: fighter 1, AC 5, hp 9, long sword"], ["Rat: HD 1, AC 5, hp 3, Dmg 1-3"])
    bout.attack("Ada", "Rat", 15, 4)
    return bout


def test_undo_brings_the_dead_back_and_redo_kills_them_again(bout):
    bout.journal.undo()
    assert (bout["Rat"].hp, bout.due("Ada").number) == (3, 1)
    bout.journal.redo()
    assert bout.status("Rat") == "out"


def test_a_new_action_replaces_what_was_undone_and_the_start_cannot_be_undone(bout):
    for _ in range(3):
        bout.journal.undo()
    bout.attack("Ada", "Rat", 3)
    assert (len(bout.journal.entries), bout.journal.can_redo) == (2, False)


def test_a_command_that_runs_out_of_dice_changes_nothing(bout):
    bout.journal.undo()
    before = bout.fight
    tried = bout.journal.do(commands.Attack("1", ("2",), order("adnd.attack")), Recorded([]))
    assert (tried.prompt.sides, bout.fight) == (20, before)


def test_the_log_reads_as_text(bout):
    assert bout.journal.text().splitlines() == [
        "Ada and Rat join the fight.",
        "Ada hits Rat for 4 damage. Rat is out.",
        "    Ada's long sword against Rat: need 15 (THAC0 20, AC 5)",
        "    [15] Ada hits, needing 15",
        "    [4] 4 damage: 4 on 1d8",
    ]


def test_loading_folds_events_and_runs_no_rules(bout):
    record = json.loads(json.dumps(write_journal(bout.journal)))
    record["entries"][1]["command"] = {"command": "FromAnotherAge"}
    record["entries"][1]["answers"] = []
    assert read_journal(record).fight == bout.fight


@pytest.mark.parametrize(
    "event",
    [
        ["2", "wounds", "many"],
        ["9", "wounds", 1],
        ["2", "luck", 1],
        ["2", "target", "9"],
        ["", "rulings", {"criticals": [3]}],
        ["2", "order", {"maneuver": "d20.parry"}],
        ["2", "order", {"maneuver": "adnd.hurled.brace", "options": {"count": "lots"}}],
        ["2", "sheet", {"system": "d20", "name": "Rat"}],
        "nonsense",
    ],
)
def test_a_damaged_event_is_refused(bout, event):
    record = write_journal(bout.journal)
    record["entries"][1]["events"] = [event]
    with pytest.raises(DamagedError):
        read_journal(record)


def test_too_many_combatants_are_refused_by_the_limit(bout):
    with pytest.raises(TooLargeError, match="200 combatants at most"):
        bout.do(commands.Join(recruits("adnd", ["Rat"], FOES) * MAX_MEMBERS))


def test_a_full_log_takes_nothing_more_but_the_end(bout, monkeypatch):
    monkeypatch.setattr(journal, "MAX_ENTRIES", 2)
    with pytest.raises(TooLargeError, match="End this fight"):
        bout.next_round()
    assert bout.do(commands.End()) == "The fight is over."
