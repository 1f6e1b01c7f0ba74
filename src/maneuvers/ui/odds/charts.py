"""Small charts in inline SVG. Their words are HTML beside them, which wraps and scales as text does."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from htpy import Node, caption, div, line, path, span, svg, table, tbody, td, th, thead, tr
from markupsafe import Markup, escape

from maneuvers.chances.curve import Point
from maneuvers.text import number
from maneuvers.ui.odds.figures import percent, points

_WIDTH, _HEIGHT = 300, 40
_FRAME = {"viewBox": f"0 0 {_WIDTH} {_HEIGHT}", "preserveAspectRatio": "none"}
_MOST_BARS = 50
_NONE_WIDTH = 26
"""The room for the bar of no damage."""


def _bar(left: float, width: float, height: float) -> str:
    """`height` is a share of the chart's. What is possible at all stays visible."""
    rise = max(0.8, min(1, height) * _HEIGHT)
    return f"M{left:.1f} {_HEIGHT}v-{rise:.1f}h{width * 0.84:.1f}v{rise:.1f}z"


def _binned(wounds: Mapping[int, Fraction], hp: int | None) -> tuple[dict[int, float], range]:
    """The chance in each bar by its lowest amount, and where all the bars start. None straddles `hp`."""
    low, high = min(wounds), max(wounds)
    size = (high - low) // _MOST_BARS + 1
    first = low - (low - (hp or low)) % size
    bars: dict[int, float] = {}
    for amount, chance in wounds.items():
        start = amount - (amount - first) % size
        bars[start] = bars.get(start, 0) + float(chance)
    return bars, range(first, high + 1, size)


def _span(low: int, high: int) -> str:
    return f"{low} damage" if low == high else f"{low} to {high} damage"


def _told(wounds: Mapping[int, Fraction], none: Fraction) -> str:
    low, high = min(wounds), max(wounds)
    told = _span(low, high)
    if high - low > 2:
        running = list(accumulate(map(float, wounds.values())))
        lower, upper = (
            next(
                amount
                for amount, so_far in zip(wounds, running, strict=True)
                if so_far >= share * running[-1]
            )
            for share in (0.25, 0.75)
        )
        told += f", with the middle half from {lower} to {upper}"
    return f"{percent(none)} no damage; otherwise {told}" if none else told


def damage_chart(damage: Mapping[int, Fraction], hp: int | None = None) -> Node:
    """A line marks where the damage reaches `hp`. Nothing is drawn if no damage is possible."""
    none, wounds = damage.get(0, Fraction(0)), {amount: chance for amount, chance in damage.items() if amount}
    if not wounds:
        return None
    bars, starts = _binned(wounds, hp)
    left = _NONE_WIDTH + 6 if none else 0
    width = (_WIDTH - left) / len(starts)
    # A likely miss would flatten every other bar, so its own is cut off. Its label gives the true figure.
    top = max(*bars.values(), min(float(none), 1.5 * max(bars.values())))

    def edge(amount: int) -> float:
        return left + width * (amount - starts.start) / starts.step

    def drawn(tone: str, amounts: list[int]) -> Node:
        outline = "".join(_bar(edge(each), width, bars[each] / top) for each in amounts)
        return outline and path(class_=tone, d=outline)

    fatal = [each for each in bars if hp and each >= hp]
    low, high, marked = min(wounds), max(wounds), hp and min(wounds) < hp <= max(wounds)
    mark = f"{edge(hp) - width * 0.08:.1f}" if hp and marked else None
    return span(class_="chart")[
        svg(_FRAME, role="img", aria_label=_told(wounds, none))[
            bool(none) and path(class_="none", d=_bar(0, _NONE_WIDTH, float(none) / top)),
            drawn("wound", [each for each in bars if each not in fatal]),
            drawn("fatal", fatal),
            mark and line(x1=mark, x2=mark, y1=0, y2=_HEIGHT),
        ],
        span(class_="axis", aria_hidden="true")[
            span[f"none {percent(none)}" if none else ""],
            span[_span(low, high), f", and {hp} or more drops" if marked else ""],
        ],
    ]


def armor_chart(curve: Sequence[Point], title: str) -> Node:
    """The chance to hit at each AC, above a table of the same figures whose columns line up with it."""
    step = _WIDTH / len(curve)
    corners = "L".join(
        f"{step * (place + 0.5):.1f} {(_HEIGHT - 2) * (1 - float(point.hit)) + 1:.1f}"
        for place, point in enumerate(curve)
    )
    area = f"M{step / 2:.1f} {_HEIGHT}L{corners}V{_HEIGHT}z"
    means = [points(point.mean, narrow=True) for point in curve if point.mean is not None]
    rows = {"Hit %": [percent(point.hit, 0).removesuffix("%") for point in curve]}
    if len(means) == len(curve) and any(point.mean for point in curve):
        rows["Dmg"] = means
    return div(class_="chart curve")[
        svg(_FRAME, aria_hidden="true")[path(class_="area", d=area), path(class_="trace", d=f"M{corners}")],
        table[
            caption(class_="sr-only")[title],
            thead[tr[th(scope="row")["AC"], [th(scope="col")[number(point.ac)] for point in curve]]],
            tbody[[tr[th(scope="row")[name], [td[each] for each in row]] for name, row in rows.items()]],
        ],
    ]


# A template, because advice draws dozens of these and building elements would be the slowest part of it.
_METER = (
    '<span>{label} <b>{figure}</b></span><svg class="meter {label}" aria-hidden="true">'
    '<rect width="100%" height="100%" rx="3"></rect>'
    '<rect width="{share:.1%}" height="100%" rx="3"></rect></svg>'
)


def meter(label: str, damage: Fraction | None, full: float) -> Markup:
    figure = "?" if damage is None else points(damage)
    return Markup(
        _METER.format(label=label, figure=escape(figure), share=float(damage) / full if damage else 0)
    )
