"""A fight from its line-up to its end, with no page."""

from dataclasses import replace

import pytest

from maneuvers import read_combatants
from maneuvers.errors import InputError
from maneuvers.fight import commands
from maneuvers.fight.state import FOES, PARTY, Order
from maneuvers.library.foes import Names
from maneuvers.library.lineup import Lineup
from maneuvers.library.roster import Roster
from maneuvers.saves.store import Store
from tests.support.fake_page import FakeDevice

ADA, BO, RAT, BEAST = read_combatants(
    "Ada: fighter 1, AC 5, hp 30, long sword\nBo: thief 1, AC 7, hp 9, dagger\n"
    "Rat: HD 1, AC 5, hp 40, Dmg 1-3\nBeast: AC 6; HD 2; hp 9; Dmg 1-3/1-3/1-6",
    "adnd",
)
ATTACK = Order("adnd.attack")


@pytest.fixture
def encounter():
    roster = Roster().adding(ADA, "Owls", wounds=2).adding(BO, "Owls", wounds=1).adding(RAT).adding(BEAST)
    encounter = Store(FakeDevice()).encounter
    encounter.roster.set(roster)
    encounter.state.change(absent=(2,))
    return encounter


def typed(encounter, text):
    return Names(encounter.roster.value, "adnd").foes(text)


def start(encounter, foes, winner=PARTY):
    lineup = Lineup(encounter, "adnd")
    lineup.add_foes(typed(encounter, foes))
    lineup.start()
    encounter.run(commands.NameWinner(winner))


def enter(encounter, *faces):
    for face in faces:
        dice = encounter.dice.answering(encounter.so_far().prompt, (face,))
        progress = encounter.run(encounter.pending, dice)
    return progress


def hit_points(encounter):
    return {member.name: member.hp for member in encounter.fight.present}


def test_the_line_up_has_those_present_with_their_wounds_and_the_foes_as_typed(encounter):
    start(encounter, "two rats and a beast")
    assert hit_points(encounter) == {"Ada": 28, "Rat 1": 40, "Rat 2": 40, "Beast": 9}


def test_a_monster_of_the_users_own_never_stands_in_as_a_sample_foe(encounter):
    assert Lineup(encounter, "adnd").foes == []


def test_a_monster_joins_the_party_as_a_copy(encounter):
    lineup = Lineup(encounter, "adnd")
    lineup.add_to_party(typed(encounter, "rat"))
    assert [each.sheet for each in lineup.party] == [ADA, BO, RAT]
    assert encounter.roster.value.find(3).is_monster


def test_a_latecomer_from_the_party_brings_their_wounds(encounter):
    start(encounter, "rat")
    encounter.run(Lineup(encounter, "adnd").latecomers(typed(encounter, "bo"), PARTY))
    assert hit_points(encounter)["Bo"] == 8


def test_a_command_waits_for_its_dice_and_is_logged_once(encounter):
    start(encounter, "rat")
    [progress] = encounter.run(commands.Attack("1", ("2",), ATTACK))
    assert (progress.prompt.sides, encounter.journal.cursor) == (20, 2)
    enter(encounter, 19, 5)
    assert (encounter.pending, encounter.journal.cursor, hit_points(encounter)["Rat"]) == (None, 3, 35)


def test_a_refused_attack_waits_for_an_override_and_any_other_refusal_is_an_error(encounter):
    start(encounter, "rat")
    bash = commands.Attack("1", ("2",), Order("adnd.shield.bash"))
    assert ([each.refused for each in encounter.run(bash)], encounter.pending) == ([True], bash)
    with pytest.raises(InputError, match=r"Ada has no shield\.$"):
        encounter.run(commands.Declare(("1",), bash.order))


def test_the_next_attack_of_a_routine_runs_on(encounter):
    start(encounter, "beast", FOES)
    encounter.run(commands.Attack("2", ("1",), ATTACK))
    assert [bool(each.prompt) for each in enter(encounter, 2)] == [False, True]
    enter(encounter, 19, 3, 19, 6)
    assert (encounter.pending, hit_points(encounter)["Ada"]) == (None, 19)


@pytest.mark.parametrize(("borrowed", "wounds"), [(False, 9), (True, 2)])
def test_wounds_go_back_at_the_end_but_not_to_a_stranger_with_the_same_id(encounter, borrowed, wounds):
    start(encounter, "rat")
    encounter.state.change(borrowed=borrowed)
    roster = encounter.roster.value
    encounter.roster.set(roster.changing(replace(roster.find(1), sheet=replace(ADA, name="Cy"))))
    encounter.run(commands.Hurt(("1", "2"), 7))
    assert encounter.roster.value.find(1).wounds == 2
    encounter.run(commands.End())
    assert [each.wounds for each in encounter.roster.value.entries] == [wounds, 1, 0, 0]
