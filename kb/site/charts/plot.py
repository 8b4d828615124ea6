"""A chart of one number against another."""

import textwrap
from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby, pairwise

from markupsafe import Markup

from kb.model.records import Figure, Mark
from kb.site.charts import axes
from kb.site.charts.series import Line, box, dot, heights, stroke, styled

_HEIGHT, _MARGIN, _TEXT = 190, 8, 15
_LETTERS = 11
"""In a line of the labels beside the plot."""
_LEADER = 10
_MOST_MARKERS = 40

Height = Callable[[float], float]


def plot(figure: Figure, names: list[str], lines: list[Line]) -> Markup:
    """With `names`, the points stand in their order and only their tooltips name them."""
    marks = [mark for mark in figure.marks if axes.drawable(mark.at)]
    uprights = [mark for mark in marks if mark.axis == "x" and not names]
    levels = sorted((mark for mark in marks if mark.axis == "y"), key=lambda mark: -mark.at)
    xs = sorted({point.x for line in lines for point in line if point})
    slot = min((b - a for a, b in pairwise(xs)), default=abs(xs[0]) / 4 or 1.0)
    bars = [index for index, series in enumerate(figure.series) if series.kind == "bar"]
    margin = slot / 2 if bars else 0
    reach = [xs[0] - margin, xs[-1] + margin, *(mark.at for mark in uprights)]
    x_ticks, x = _across(min(reach), max(reach), is_signed=min([xs[0], *reach[2:]]) < 0)
    x = axes.Scale(-0.5, len(names) - 0.5) if names else x
    values = heights(figure, lines)
    y_ticks = axes.ticks(min(values), max(values))
    labels = [textwrap.wrap(axes.caption(mark), _LETTERS) or [""] for mark in levels]
    height, up = max(_HEIGHT, sum(map(len, labels)) * _TEXT + _MARGIN), axes.Scale(y_ticks[0], y_ticks[-1])

    def y(value: float) -> float:
        return height - _MARGIN - up(value) / 100 * (height - 2 * _MARGIN)

    shapes = [stroke("kb-rule" if at else "kb-zero", 0, y(at), 100, y(at)) for at in y_ticks]
    width = min((x(xs[0] + slot) - x(xs[0])) * 0.84 / max(len(bars), 1), 12)
    for index, (series, line) in enumerate(zip(figure.series, lines, strict=True)):
        shift = (bars.index(index) - (len(bars) - 1) / 2) * width if index in bars else 0
        moved = [point and point._replace(x=x(point.x) + shift) for point in line]
        shapes.append(styled(index, "".join(_series(series.kind, index, moved, y, width, height))))
    shapes += (stroke("kb-mark", 0, y(mark.at), 100, y(mark.at)) for mark in levels)
    (left, before), (right, after) = _y_axis(y_ticks, y, height), _beside(levels, labels, y, height)
    area = axes.under_lines(Markup(f'<svg height="{height}">{"".join(shapes)}</svg>'), uprights, x)
    if names:
        below = axes.title(f"{figure.x_label} ({len(names)})", "across")
    else:
        below = axes.across(x_ticks, x, max(axes.NARROWEST - before - after, 60))
        below += axes.title(figure.x_label, "across")
    frame = Markup('{}<div class="kb-plot">{}<div>{}</div>{}<div class="kb-below">{}</div></div>')
    return frame.format(axes.title(figure.y_label, "up"), left, area, right, below)


def _across(low: float, high: float, *, is_signed: bool) -> tuple[list[float], axes.Scale]:
    """Half of a bar at 0 gets room, but no tick below 0."""
    steps = axes.ticks(low if is_signed else max(low, 0), high)
    return steps, axes.Scale(min(low, steps[0]), steps[-1])


def _series(kind: str, index: int, line: Line, y: Height, width: float, height: int) -> Iterator[str]:
    """The points' x is in percent."""
    points = list(filter(None, line))
    stretches = [list(filter(None, group)) for _, group in groupby(line, bool)]
    if kind == "line":
        joined = ("L".join(f"{p.x:.2f},{y(p.y):.1f}" for p in stretch) for stretch in stretches if stretch)
        path = f'<path class="kb-curve" d="{"".join(f"M{steps}" for steps in joined)}"/>'
        yield f'<svg viewBox="0 0 100 {height}" preserveAspectRatio="none">{path}</svg>'
    dense = kind == "line" and len(points) > _MOST_MARKERS
    for point in [stretch[0] for stretch in stretches if len(stretch) == 1] if dense else points:
        if kind == "bar":
            yield box("kb-bar", (point.x - width / 2, point.x + width / 2), (y(0), y(point.y)), point.label)
        else:
            yield dot(index, point.x, y(point.y), point.label)
    for point in points:
        if point.interval:
            yield stroke("kb-whisker", point.x, y(point.interval[0]), point.x, y(point.interval[1]))


def _y_axis(steps: list[float], y: Height, height: int) -> tuple[Markup, float]:
    """The labels, and their width."""
    labels = axes.labelled(steps)
    width = max(axes.width_of(label) for _, label in labels) + 8
    texts = (
        f'<text x="{width - 6:.0f}" y="{y(at) + 4:.1f}" text-anchor="end">{label}</text>'
        for at, label in labels
    )
    return Markup(f'<svg width="{width:.0f}" height="{height}">{"".join(texts)}</svg>'), width


def _beside(marks: list[Mark], labels: list[list[str]], y: Height, height: int) -> tuple[Markup, float]:
    """The labels of level lines, highest first. One that must make way is joined to its line."""
    tops, bottom = [], 0.0
    for mark, label in zip(marks, labels, strict=True):
        tops.append(max(y(mark.at) - _TEXT / 2, bottom))
        bottom = tops[-1] + len(label) * _TEXT
    shapes, bottom = [], float(height)
    for mark, label, top in reversed(list(zip(marks, labels, tops, strict=True))):
        bottom = min(top, bottom - len(label) * _TEXT)
        shapes.append(
            f'<path class="kb-leader" d="M0,{y(mark.at):.1f}L{_LEADER - 2},{bottom + _TEXT / 2:.1f}"/>'
        )
        shapes += (
            f'<text x="{_LEADER}" y="{bottom + row * _TEXT + 11.5:.1f}">{escape(text)}</text>'
            for row, text in enumerate(label)
        )
    width = max((axes.width_of(text) + _LEADER for label in labels for text in label), default=0)
    return Markup(f'<svg width="{width:.0f}" height="{height}">{"".join(shapes)}</svg>'), width
