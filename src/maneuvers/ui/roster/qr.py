"""A link as a QR code, in inline SVG."""

import re

from htpy import Element, Node

from maneuvers.ui.roster.links import MARK

DENSEST = 30
"""The largest QR version drawn. Its 137 squares a side are about as fine as one phone reads off another."""

_QUIET_ZONE = 4
_MASK = 2
"""Compressed data has no pattern to break up, and trying all eight masks would take most of the time."""

svg, rect, path = Element("svg"), Element("rect"), Element("path")


def qr_code(link: str) -> Node:
    """None if the link is too long. The colours are its own, since a scanner needs dark on light."""
    import segno

    site, mark, letters = link.partition(MARK)
    try:
        # As two segments, so that the capitals get the tighter alphanumeric mode.
        code = segno.make_qr([site + mark, letters], mask=_MASK)  # type: ignore[arg-type]
    except segno.DataOverflowError:
        return None
    if int(code.version) > DENSEST:
        return None
    strokes = "".join(
        f"M{run.start() + _QUIET_ZONE} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(code.matrix, _QUIET_ZONE)
        for run in re.finditer(b"\x01+", row)
    )
    side = len(code.matrix) + 2 * _QUIET_ZONE
    return svg(class_="qr", viewBox=f"0 0 {side} {side}", role="img", aria_label="QR code of the link")[
        rect(width=side, height=side, fill="#fff"), path(d=strokes, fill="#000", shape_rendering="crispEdges")
    ]
