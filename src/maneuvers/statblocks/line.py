"""Writing a combatant as one line that reads back the same."""

import re
from collections.abc import Mapping
from typing import Any

from maneuvers.statblocks.drafting import proofs
from maneuvers.statblocks.labels import Vocabulary
from maneuvers.statblocks.markup import plain_lines
from maneuvers.statblocks.names import in_quotes, read_name
from maneuvers.statblocks.notation import Notation
from maneuvers.statblocks.parts import LOOSE, Cutter
from maneuvers.statblocks.scanning import is_balanced, pieces, tidy


def line_of(values: Mapping[str, str], game: Notation[Any], words: Vocabulary) -> str:
    """`values` has one for each of the game's fields. The game is named if no part proves it."""
    parts = [
        f"{field.prefix} {_enclosed(value, words) if field.multiline else value}"
        if field.prefix
        else _unlabelled(field.key, value, game, words)
        for field in game.fields
        if field.key != "name" and (value := values[field.key])
    ]
    if not proofs(Cutter(", ".join(parts), words).body().parts, game):
        parts.insert(0, game.name)
    return f"{write_name(values['name'], words)}: {', '.join(parts)}"


def write_name(name: str, words: Vocabulary) -> str:
    """Quoted if any of it could be taken for a count, a label, a separator or Markdown."""
    is_plain = (
        name.isprintable()
        and plain_lines(tidy(name)) == name
        and is_balanced(name)
        and not re.search(r'[:\N{FULLWIDTH COLON};"×]|\d\)$|x ?\d+$|^[\d#+-]|(?i:ac|hd) ?\d', name)
        and read_name(name) == (name, None)
        and not words.marks(f"{name}:")
    )
    return name if is_plain else in_quotes(name)


def _enclosed(text: str, words: Vocabulary) -> str:
    """So that no part of it is taken for a separator or a label."""
    return f"[{text}]" if re.search(r"[,;|]|^\W|\.$", text) or any(words.marks(f"so {text}")) else text


def _unlabelled(key: str, value: str, game: Notation[Any], words: Vocabulary) -> str:
    """A value with no label, unless it would then be taken for something else."""
    meant = LOOSE if key == game.arms_key else key
    found = (Cutter(each, words).body().parts for each in pieces(value, ","))
    return value if all(parts and parts[0].key == meant for parts in found) else f"{key} {value}"
