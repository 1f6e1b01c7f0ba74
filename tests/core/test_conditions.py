from maneuvers.core.conditions import Condition, Gained, Lost
from maneuvers.core.scene import Participant
from tests.support.rules import sheet

TAM = Participant("tam", sheet("Tam", "d20"))
PARRY = Condition("parry", 6)


def test_a_condition_gained_again_replaces_the_first():
    longer = Condition("shaken", rounds=3)
    assert TAM.after([Gained("tam", Condition("shaken", rounds=1)), Gained("tam", longer)]).conditions == (
        longer,
    )


def test_one_of_two_stacked_conditions_is_lost_at_a_time():
    banked = Gained("tam", PARRY, stacks=True)
    assert TAM.after([banked, banked, Lost("tam", PARRY)]).conditions == (PARRY,)


def test_what_happens_to_someone_else_changes_nothing():
    assert TAM.after([Gained("other", PARRY)]) == TAM
