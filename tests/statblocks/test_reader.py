"""What holds for any line: the game, names and counts, untidy typing, and refusals."""

import pytest

from maneuvers.errors import InputError, TooLargeError
from maneuvers.games.reading import read, read_combatants

RAT = "Griffon Rat: AC -1; HD 2+1; hp 9; THAC0 19; Dmg 1-3/1-6"


@pytest.mark.parametrize(
    ("text", "system"),
    [
        ("AC 5; HD 1; Dmg 1-8", "adnd"),
        ("Tess: STR 18/50", "adnd"),
        ("Tess: thief 3", "adnd"),
        ("Tess: fighter 3, AC 4", "adnd"),
        ("Tess: AD&D", "adnd"),
        ("Tess: Fort +2", "d20"),
        ("Tess: club +7/+2", "d20"),
        ("Tess: bite +3 (1d6)", "d20"),
        ("Tess: fighter 3, AC 19", "d20"),
    ],
)
def test_the_text_tells_the_game(text, system):
    assert read_combatants(text)[0].system == system
    assert read(text, fallback={"d20": "adnd", "adnd": "d20"}[system])[0].combatant.system == system


@pytest.mark.parametrize("text", ["Giant", "Giant: AC 5, hp 30", "Giant: fighter 3, AC 10, long sword +1"])
def test_text_that_fits_both_games_needs_to_be_told(text):
    with pytest.raises(InputError, match="does not say which game"):
        read_combatants(text)
    for system in "d20", "adnd":
        assert read_combatants(text, system)[0].system == system
        assert any("does not say which game" in note for note in read(text, fallback=system)[0].assumed)


def test_a_bare_name_leaves_everything_unknown():
    [giant] = read_combatants("Giant", "adnd")
    assert (giant.name, giant.ac, giant.hp, giant.level, giant.thac0) == ("Giant", None, None, None, None)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("orc × 2", ["orc 1", "orc 2"]),
        ("orc x2: HD 1", ["orc 1", "orc 2"]),
        ("2 Harpies: HD 3", ["Harpy 1", "Harpy 2"]),
        ("Men-at-arms (2): HD 1", ["Man-at-arms 1", "Man-at-arms 2"]),
        ("Rats: hp 1, 2", ["Rat 1", "Rat 2"]),
        ("Boss (1): HD 1", ["Boss"]),
        ("Sphinx 2: HD 8", ["Sphinx 2"]),
        ('"Orc (3)": HD 1', ["Orc (3)"]),
        ("Ἀχιλλεύς–李: HD 1", ["Ἀχιλλεύς–李"]),
        ("Giant\nFighter 2", ["Giant", "Fighter 2"]),
        ("Rat: HD 1. Bat: HD 2\nCat (AC 6; HD 1)", ["Rat", "Bat", "Cat"]),
    ],
)
def test_names_and_counts(text, names):
    assert [each.name for each in read_combatants(text, "adnd")] == names


@pytest.mark.parametrize(
    "text",
    [
        "Griffon Rat: ac -1, hd 2+1, HP 9, thaco 19, dmg 1-3/1-6.",
        "\ufeffGriﬀon\u00a0Rat: AC −1; HD 2+1; hp\u00a09; THAC0 19; Dmg 1–3/1—6\r\n\r\n",
        "The Cellar\n\nRoom 4:\n" + RAT,
        "Griffon Rat: AC -1; HD 2+1; hp\n9; THAC0 19;\n\nDmg 1-3/\n1-6",
        "Griffon Rat\nAC: -1\nHD: 2+1\nhp: 9\nTHAC0: 19\nDmg: 1d3/1d6",
        "Griffon Rat AC -1 HD 2+1 hp 9 THAC0 19 Dmg 1-3/1-6",
    ],
)
def test_untidy_text_reads_as_tidy_text_does(text):
    assert read_combatants(text) == read_combatants(RAT)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "nothing to read"),
        ("Tess: THAC 14", "“THAC 14” is not understood. Did you mean “THAC0”"),
        ("Tess: BAB +2, Frot +3", "Did you mean “Fort”"),
        ("Tess: THAC0 14, halbred", "“halbred” is not in the tables. Did you mean “halberd”"),
        ("Tess: THAC0 14, long swrod +1", "Did you mean “long sword”"),
        ("Tess: BAB +2, rapeir", "Did you mean “rapier”"),
        ("Tess: THAC0 14, AC five", "“AC five” needs a number"),
        ("Tess: THAC0 14, AC 5.5", "AC “5.5”: This should be one whole number"),
        ("Tess: THAC0 14, AC 5, AC 6", "AC is given twice"),
        ("Tess: THAC0 14, BAB +2", "mixes two games"),
        ("Tess: THAC0 14, STR 17/50", "Only STR 18"),
        ("Tess: THAC0 14, HD 3-8", "choice of Hit Dice"),
        ("Tess: BAB +2, club +3 (1d6", "bracket has no partner"),
        ("Tess: BAB +2, club +3 (1x6)", "“1x6” is not damage"),
        ("Tess: BAB +2, club +3 (1d6) bite +1 (1d4)", "between attacks"),
        ("Rat: AC 7; HD 1; Dmg 1-3 Bat: AC 8", "AC is given twice"),
        ("Rats (3): THAC0 20; hp 2, 1", "The count is 3, but hp “2, 1” lists 2"),
        ("Rat: Dmg 201d6", "number of dice must be from 0 to 200"),
        ("Rat: Dmg 1d1001", "sides on a die must be from 1 to 1000"),
        ("Rats (201): THAC0 20", "must be from 1 to 200"),
        ("They follow a chief\n(AC 3, 22 hp) who hits for 2d4+2.", "not in a layout that can be read"),
    ],
)
def test_a_refusal_names_the_cause(text, message):
    with pytest.raises(InputError) as refusal:
        read_combatants(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ("Dmg lots", "“Rat”: Damage: “lots” is not damage."),
        ("Dmg 1-3/lots", "“Rat”: Damage “1-3/lots”: “lots” is not damage."),
    ],
)
def test_a_refusal_quotes_the_value_once(part, message):
    with pytest.raises(InputError) as refusal:
        read_combatants(f"Rat: {part}")
    assert str(refusal.value).startswith(message)


def test_text_for_the_other_game_is_refused():
    with pytest.raises(InputError, match="for AD&D, not d20, going by “THAC0 19”"):
        read_combatants(RAT, "d20")


def test_an_unknown_system_is_refused():
    with pytest.raises(InputError, match="“5e” is not a system"):
        read_combatants(RAT, "5e")


@pytest.mark.parametrize(
    "text",
    ["a" * 200_001, "Rat: THAC0 20\n" * 201, "Rat: THAC0 20, " + "a" * 4_001],
    ids=["text", "count", "field"],
)
def test_past_a_limit_is_refused(text):
    with pytest.raises(TooLargeError, match="the limit is"):
        read_combatants(text)
