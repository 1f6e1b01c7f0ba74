import pytest

from maneuvers.core import records
from maneuvers.core.sheet import Sheet
from tests.support.rules import sheet


@pytest.mark.parametrize(
    ("line", "system"),
    [
        ("Wyrm: HD 9, AC 21, DR 5/magic, bite +12 (2d6-1 plus 1d6 fire) and 2 claws +7 (1d8)", "d20"),
        ("Éowa: fighter 4/thief 5, AC -2, STR 18/00, long sword +1, off-hand dagger, buckler", "adnd"),
    ],
)
def test_a_sheet_survives_being_stored(line, system):
    text = records.seal("roster", 1, records.encode(sheet(line, system)))
    assert records.decode(Sheet, records.unseal("roster", 1, text)) == sheet(line, system)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "Expected a record"),
        ({"name": "Tam"}, "neither game"),
        ({"system": "d20"}, "'name' is missing"),
        ({"system": "d20", "name": "Tam", "ac": True}, "whole number"),
        ({"system": "d20", "name": "Tam", "luck": 3}, "unknown field, 'luck'"),
        ({"system": "adnd", "name": "Tam", "strength": 40}, "STR must be from 1 to 25"),
    ],
)
def test_a_damaged_record_names_the_cause(data, cause):
    with pytest.raises(records.DamagedError, match=cause):
        records.decode(Sheet, data)


def test_a_newer_format_is_told_apart_from_a_damaged_one():
    text = records.seal("roster", 2, [])
    with pytest.raises(records.NewerVersionError, match="format 2"):
        records.unseal("roster", 1, text)
    with pytest.raises(records.DamagedError, match="cut short"):
        records.unseal("roster", 2, text[:-3])
