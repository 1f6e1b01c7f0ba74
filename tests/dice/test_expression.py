import pytest
from hypothesis import given
from hypothesis import strategies as st

from maneuvers.dice.expression import Dice


@pytest.mark.parametrize(
    ("text", "face", "total"), [("1d20+-5", 12, 7), ("1d4 − 1", 3, 2), ("D6", 4, 4), ("1d8+2-1", 5, 6)]
)
def test_signs_are_read_as_people_type_them(text, face, total):
    assert face + Dice.parse(text).bonus == total


@pytest.mark.parametrize(
    ("low", "high", "dice"),
    [(1, 8, "1d8"), (2, 8, "2d4"), (2, 7, "1d6+1"), (3, 18, "3d6"), (3, 12, "3d4"), (4, 4, "4")],
)
def test_an_old_range_is_read_as_plain_dice_where_they_fit(low, high, dice):
    assert str(Dice.spanning(low, high)) == dice


@given(st.integers(0, 60), st.integers(0, 60))
def test_a_range_keeps_both_its_ends(low, width):
    dice = Dice.spanning(low, low + width)
    assert (dice.lowest, dice.highest) == (low, low + width)


@given(st.builds(Dice, st.integers(1, 200), st.integers(1, 1000), st.integers(-99, 99)))
def test_dice_read_back_as_they_are_written(dice):
    assert Dice.parse(str(dice)) == dice


def test_the_average_rounds_down():
    assert Dice.parse("3d8+2").average == 15


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not dice"),
        ("2d", "not dice"),
        ("1d6+", "not dice"),
        ("1d0", "sides"),
        ("999d6", "number of dice"),
    ],
)
def test_bad_dice_name_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Dice.parse(text)


def test_a_backwards_range_is_refused():
    with pytest.raises(ValueError, match="8-1 runs backwards"):
        Dice.spanning(8, 1)
