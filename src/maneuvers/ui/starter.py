"""The roster that a first visit starts with."""

from maneuvers.adnd import cast as adnd
from maneuvers.d20 import cast as d20
from maneuvers.ui.table import FIRST_PARTY, Entry, Table

_D20_PARTY = (
    d20.MARA,
    "Tobin: rogue 9, AC 19, hp 47, BAB +6, Fort +4, Init +4, STR 12, DEX 18, rapier +11/+6 (1d6+2/18-20)",
)
_PARTIES = {"d20": _D20_PARTY, "adnd": (adnd.BRANN, adnd.ODILE, adnd.WICK, adnd.ILSE)}

# The first monster of each game is the sample foe.
_OTHERS = {"d20": (d20.OGRE,), "adnd": (adnd.ORC,)}


def starter_table() -> Table:
    from maneuvers.statblocks import read_combatants

    listed = [
        (sheet, party)
        for party, games in ((FIRST_PARTY, _PARTIES), ("", _OTHERS))
        for system, lines in games.items()
        for line in lines
        for sheet in read_combatants(line, system)
    ]
    return Table(tuple(Entry(place, sheet, party) for place, (sheet, party) in enumerate(listed, 1)))
