"""What came of the dice: the verdict first, then each die and sum, then the rulings that mattered."""

from collections.abc import Sequence

from htpy import Node, div, h2, li, ol, p, span

from maneuvers.dice.script import Line
from maneuvers.exchange.result import Citation
from maneuvers.ui.views.controls import chip


def lines_list(lines: Sequence[Line], edit: str = "") -> Node:
    """`edit` is the action that opens a participant whose score was assumed."""

    def item(line: Line) -> Node:
        return li(class_="heading" if line.is_heading else None)[
            [[span(class_="die")[face], " "] for face in line.faces],
            span[line.text],
            edit and line.assumed_for and chip("Edit", edit, line.assumed_for, name="Edit the assumed score"),
        ]

    return ol(class_="lines")[map(item, lines)] if lines else None


def citation_rows(citations: Sequence[Citation], do: str) -> Node:
    def row(citation: Citation) -> Node:
        switch, on = citation.switch, citation.on
        arg = f"{switch.name}={'off' if on else 'on'}"
        return div(class_="citation")[
            p[span(class_="caption")["Ruling "], switch.meaning(on=on)],
            chip("Change", do, arg, name=f"Change to: {switch.meaning(on=not on)}"),
        ]

    return [row(citation) for citation in citations]


def result_body(verdict: str, lines: Sequence[Line], citations: Sequence[Citation], screen: str) -> Node:
    """`screen` owns the actions "edit" and "turn"."""
    # Before the verdict, the forecast above still shows what a heading would say.
    shown = lines if verdict else [line for line in lines if not line.is_heading]
    return [
        verdict and h2[verdict],
        lines_list(shown, f"{screen}.edit"),
        citation_rows(citations, f"{screen}.turn"),
    ]
