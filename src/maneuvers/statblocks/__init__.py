"""Text in, combatants out, and back again.

Every layout is cut into a `Draft` of labelled values, and one builder for each game turns a draft into a
sheet. So a value means the same in a typed line, a pasted block and a box of the form.
"""

from maneuvers.statblocks.fields import FIELDS, Field
from maneuvers.statblocks.reader import Reading, read, read_combatants, read_parts
from maneuvers.statblocks.writer import write_line, write_parts

__all__ = [
    "FIELDS",
    "Field",
    "Reading",
    "read",
    "read_combatants",
    "read_parts",
    "write_line",
    "write_parts",
]
