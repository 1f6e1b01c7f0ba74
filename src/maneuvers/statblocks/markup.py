"""Markdown, as Obsidian and Discord write it, to plain lines."""

import re

from maneuvers.statblocks.scanning import QUOTED_NAME

HEADING = "# "
"""What every heading is left starting with."""

# Each is a pattern, and the group that is kept of it.
_MARKS = (
    r"^ {0,9}(?:> ?){1,9}(?:\[!\w+\][+-]? ?)?()",
    r"^ {0,9}(?:```\w*|(?:[*_=-] ?){3,})[ \t]*$()",
    r"^[ \t]{0,9}(?:[-+*•◦▪·] {1,4}|[•◦▪]\t?|\d{1,3}[.)] {1,4})(?:\[[ xX]\] )?(?=\S)()",
    r"^ {0,3}#{0,5}(# ) {0,3}",
    r"^ {0,9}\|?(?: ?:?-+:? ?\|)+[ :-]*(?:\n|\Z)()",
    r"(?:\\?\*\\?\*|`|~~|\|\|(?=\w)|(?<=\w)\|\|(?!.*\|$)|<sup>[^<>]{0,20}</sup>|\\(?=[*\[\]+.#'-]))()",
    r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]\n]{0,200})\]\]",
    r"\[([^\[\]\n]{1,200})\]\([^()\s]{0,200}(?:[/#]|\.[a-z])[^()\s]{0,200}\)",
    r"(?<![\w*])[*_]{1,2}([^\s*_][^*_\n]{0,400})[*_]{1,2}(?!\w)",
)
_ROW = re.compile(r"(?m)^ {0,9}\|(.*)")


def plain_lines(text: str) -> str:
    """A quoted name stays as it is, and a table's bars become tabs."""
    for pattern in _MARKS:
        text = re.sub(rf"(?m)(^{QUOTED_NAME}(?=:))|{pattern}", lambda it: it[1] or it[2], text)
    text = re.sub(r"<br ?/?>", " ", re.sub(r"(?m)^# (?=AT+\b)", "#", text))
    return _ROW.sub(lambda row: row[1].rstrip().removesuffix("|").replace("|", "\t"), text)
