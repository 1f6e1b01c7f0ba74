import re
from dataclasses import replace

from hypothesis import example, given
from hypothesis import strategies as st

from maneuvers.errors import InputError
from maneuvers.statblocks import read_combatants, read_parts, write_line, write_parts
from tests.statblocks.samples import BLOCKS, LINE

SOUND = [
    *BLOCKS.values(),
    LINE,
    "Rats (2): AC 7; MV 12; HD 1-1; hp 3, 2; #AT 2; Dmg 1-3 (bite) or by weapon; SA disease",
    "Tess: monk 5, BAB +3, DR 5/magic, Large fey, +1 kukri, 2 claws +6 (1d4+2/x3 plus 1d6 fire)",
]


def tokens(text):
    return re.findall(r"\w+|\W", text)


SCRAPS = st.sampled_from(sorted({token for text in SOUND for token in tokens(text)})) | st.text(max_size=3)
SYSTEMS = st.sampled_from([None, "d20", "adnd"])
NAMES = (st.text(max_size=80) | st.lists(SCRAPS, max_size=6).map("".join)).filter(
    lambda name: name.strip() and len(name) <= 80
)


@st.composite
def damaged(draw):
    """A sound text with a few of its words or marks dropped, added or replaced."""
    text = tokens(draw(st.sampled_from(SOUND)))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text[start : start + draw(st.integers(0, 2))] = draw(st.lists(SCRAPS, max_size=2))
    return "".join(text)


@given(damaged() | st.text() | st.lists(SCRAPS).map("".join), SYSTEMS)
def test_any_text_is_refused_in_words_or_gives_sheets_that_read_back(text, system):
    try:
        combatants, refusal = read_combatants(text, system), ""
    except InputError as error:
        combatants, refusal = [], str(error)
    assert combatants or refusal
    for combatant in combatants[:3]:
        assert read_combatants(write_line(combatant)) == [combatant]
        assert read_parts(combatant.system, write_parts(combatant)) == replace(
            combatant, name=combatant.name.strip()
        )


@given(NAMES, st.sampled_from(SOUND))
@example("Orc (3)", LINE)
@example("orc x6", LINE)
@example('Sir "Bob": the 2nd, AC 5; \\', LINE)
@example("Hit Dice", LINE)
@example("hp", LINE)
@example(" ﬁn\u00a0\n", LINE)
def test_any_name_reads_back_letter_for_letter(name, text):
    combatant = replace(read_combatants(text)[0], name=name)
    line = write_line(combatant)
    assert len(line.splitlines()) == 1
    assert read_combatants(line) == [combatant]
