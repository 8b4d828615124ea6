"""A series as points, and the shapes that every chart draws them with."""

from collections.abc import Iterator, Mapping
from html import escape
from itertools import zip_longest
from typing import NamedTuple

from markupsafe import Markup

from kb.model.records import Figure, Series
from kb.site.charts.axes import drawable

STYLES = 6
"""Series cycle through this many colours, each with its own dash and marker."""

_MARKERS = (
    "M-3.5,0a3.5,3.5 0 1 0 7,0a3.5,3.5 0 1 0-7,0",
    "M-3,-3h6v6h-6z",
    "M0,-4l4,7h-8z",
    "M0,-4.5l4,4.5l-4,4.5l-4,-4.5z",
    "M0,4l4,-7h-8z",
    "M-1.5,-4h3v2.5h2.5v3h-2.5v2.5h-3v-2.5h-2.5v-3h2.5z",
)


class Point(NamedTuple):
    x: float
    y: float
    interval: tuple[float, ...]
    label: str


Line = list[Point | None]
"""None is a gap."""


def points_of(series: Series, places: Mapping[str, float]) -> Iterator[Point | None]:
    """`places` are those of the names, if the figure has names in place of numbers."""
    for x, y, low, high in zip_longest(series.x, series.y, series.low, series.high):
        at = places.get(str(x)) if places else x
        if not (drawable(at) and drawable(y)):
            yield None
            continue
        interval = (low, high) if drawable(low) and drawable(high) else ()
        label = f"{series.name}, {x if isinstance(x, str) else format(at, '.4g')}: {y:.4g}"
        yield Point(at, y, interval, label + (f" [{low:.4g}, {high:.4g}]" if interval else ""))


def heights(figure: Figure, lines: list[Line]) -> list[float]:
    """All that the axis of the values must span. Bars start at 0."""
    found = [y for line in lines for point in line if point for y in (point.y, *point.interval)]
    found += [mark.at for mark in figure.marks if mark.axis == "y" and drawable(mark.at)]
    return [*found, 0.0] if any(series.kind == "bar" for series in figure.series) else found


def styled(index: int, shapes: str) -> str:
    return f'<g class="kb-s{index % STYLES}">{shapes}</g>'


def dot(index: int, x: float, y: float, label: str = "") -> str:
    """Here and below, x is in percent and y in px."""
    path = f'<path class="kb-dot" d="{_MARKERS[index % STYLES]}">{_tooltip(label)}</path>'
    return f'<svg x="{x:.1f}%" y="{y:.1f}">{path}</svg>'


def box(style: str, xs: tuple[float, float], ys: tuple[float, float], label: str = "") -> str:
    """One of no size keeps a hairline, to tell a bar of 0 from a missing one."""
    width, height = max(abs(xs[1] - xs[0]), 0.1), max(abs(ys[1] - ys[0]), 0.1)
    place = f'x="{min(xs):.2f}%" y="{min(ys):.1f}" width="{width:.2f}%" height="{height:.1f}"'
    return f'<rect class="{style}" {place}>{_tooltip(label)}</rect>'


def stroke(style: str, x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<line class="{style}" x1="{x1:.1f}%" y1="{y1:.1f}" x2="{x2:.1f}%" y2="{y2:.1f}"/>'


def span(style: str, low: float, high: float, y: float, cap: float) -> str:
    """A level interval."""
    ends = (stroke(style, x, y - cap, x, y + cap) for x in (low, high) if 0 <= x <= 100)
    return stroke(style, max(low, 0), y, min(high, 100), y) + "".join(ends)


def legend(figure: Figure) -> Markup:
    entry = Markup('<li><svg width="24" height="12" aria-hidden="true">{}</svg> {}</li>')
    entries = []
    for index, series in enumerate(figure.series):
        sample = box("kb-bar", (20, 80), (1, 11)) if series.kind == "bar" else dot(index, 50, 6)
        sample += stroke("kb-curve", 0, 6, 100, 6) if series.kind == "line" else ""
        entries.append(entry.format(Markup(styled(index, sample)), series.name))
    return Markup('<ul class="kb-legend">{}</ul>').format(Markup().join(entries)) if entries[1:] else Markup()


def _tooltip(label: str) -> str:
    return f"<title>{escape(label)}</title>" if label else ""
