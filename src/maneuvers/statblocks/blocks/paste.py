"""A whole paste: blocks in any mix of layouts, single lines among them, and the prose around them."""

import re
from collections.abc import Callable, Iterator

from maneuvers.statblocks import line
from maneuvers.statblocks.blocks import dragons, inline, manual, pathfinder, srd
from maneuvers.statblocks.blocks.labels import is_row_label, tables
from maneuvers.statblocks.blocks.spans import Span, value_end
from maneuvers.statblocks.draft import Draft
from maneuvers.statblocks.entries import entries, has_statistics, head
from maneuvers.statblocks.games import require_game
from maneuvers.statblocks.scanning import quoted
from maneuvers.text import counted

Piece = Draft | str
"""A combatant, or text that nothing has claimed yet."""


def drafts(text: str, system: str | None, fallback: str | None) -> list[Draft]:
    """Every combatant in order, or none at all if the text turns out to hold no block."""
    pieces: list[Piece] = [_without_markdown(text)]
    lines = _single_lines(system, fallback)
    for find in (inline.spans, lines, dragons.spans, _labelled_tables, pathfinder.spans):
        pieces = [each for piece in pieces for each in _claim(piece, find)]
    found = [piece for piece in pieces if isinstance(piece, Draft)]
    if not any(draft.pasted for draft in found):
        return []
    for draft in found:
        require_game(draft.system, system, f"the {draft.layout} layout of {quoted(draft.name)}")
    _note_other_text(pieces, found[0])
    return found


def _without_markdown(text: str) -> str:
    """Bold marks go, and a table's bars become tabs."""
    lines = (
        each.strip() if each.lstrip().startswith("|") else each for each in text.replace("**", "").split("\n")
    )
    return "\n".join(
        each.strip("|").replace("|", "\t") if each.startswith("|") else each
        for each in lines
        if not re.fullmatch(r"\|[ :|-]+", each)
    )


def _claim(piece: Piece, find: Callable[[str], Iterator[Span]]) -> Iterator[Piece]:
    if isinstance(piece, Draft):
        yield piece
        return
    position = 0
    for span in find(piece):
        yield piece[position : span.start]
        yield from span.drafts
        position = span.end
    yield piece[position:]


def _labelled_tables(text: str) -> Iterator[Span]:
    floor = 0
    for table in tables(text):
        yield (srd if table.system == "d20" else manual).read_table(text, table, floor)
        floor = table.end


def _single_lines(system: str | None, fallback: str | None) -> Callable[[str], Iterator[Span]]:
    def find(text: str) -> Iterator[Span]:
        end = 0
        for match in re.finditer(r"[^\s][^\n]*", text):
            start = head(match[0]) if match.start() >= end and ":" in match[0] else None
            if start and not _is_heading(start[0]) and has_statistics(start[1]):
                end = max(match.end(), value_end(text, match.start(), len(text)))
                found = [
                    line.draft_of(entry, system, fallback) for entry in entries(text[match.start() : end])
                ]
                yield Span(match.start(), end, found)

    return find


def _is_heading(name: str) -> bool:
    return is_row_label(name) or bool(re.search(r"(?i)\bcr ?\d|defense|statistics|\t", name))


def _note_other_text(pieces: list[Piece], first: Draft) -> None:
    """Text is reported with the combatant before it, or with the first if it stands above them all."""
    owner = first
    for piece in pieces:
        if isinstance(piece, Draft):
            owner = piece
        elif lines := [each for each in piece.split("\n") if each.strip()]:
            more = f" and {counted(len(lines) - 1, 'more line')}" if lines[1:] else ""
            owner.ignored.append(quoted(lines[0]) + more)
