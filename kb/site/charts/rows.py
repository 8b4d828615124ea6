"""A chart of named things. Each has a row, so a name of any length stands level and whole."""

from markupsafe import Markup

from kb.model.records import Figure
from kb.site.charts import axes
from kb.site.charts.series import Line, Point, box, dot, heights, span, styled

_LANE = 14
_WIDEST_NAMES = 0.4
"""As a share of the chart. Longer names wrap."""


def rows(figure: Figure, names: list[str], lines: list[Line]) -> Markup:
    values = heights(figure, lines)
    steps = axes.ticks(min(values), max(values))
    scale = axes.Scale(steps[0], steps[-1])
    by_place = [{point.x: point for point in line if point} for line in lines]
    drawn = []
    for place, name in enumerate(names):
        own = [(index, points[place]) for index, points in enumerate(by_place) if place in points]
        shapes = "".join(
            _shapes(figure.series[index].kind, index, point, scale, (lane + 0.5) * _LANE)
            for lane, (index, point) in enumerate(own)
        )
        track = f'<svg height="{len(own) * _LANE}">{shapes}</svg>' if own else "<span>—</span>"
        drawn.append(Markup('<div class="kb-row"><span>{}</span>{}</div>').format(name, Markup(track)))
    rules = "".join(
        f'<line class="kb-{"rule" if at else "zero"}" x1="{scale(at):.1f}%" x2="{scale(at):.1f}%" y2="100%"/>'
        for at in steps
    )
    body = Markup(f'<div class="kb-ruled"><svg>{rules}</svg>{Markup().join(drawn)}</div>')
    marks = [mark for mark in figure.marks if mark.axis == "y" and axes.drawable(mark.at)]
    width = max(map(axes.width_of, names)) + 10
    room = axes.NARROWEST - min(width, axes.NARROWEST * _WIDEST_NAMES)
    return Markup('<div class="kb-rows" style="--kb-names:min({:.0f}px, {:.0%})">{}</div>').format(
        width,
        _WIDEST_NAMES,
        axes.title(figure.x_label, "up")
        + axes.under_lines(body, marks, scale)
        + axes.across(steps, scale, room)
        + axes.title(figure.y_label, "across"),
    )


def _shapes(kind: str, index: int, point: Point, scale: axes.Scale, y: float) -> str:
    x = scale(point.y)
    whisker = (
        span("kb-whisker", scale(point.interval[0]), scale(point.interval[1]), y, 3) if point.interval else ""
    )
    if kind == "bar":
        return styled(index, box("kb-bar", (scale(0), x), (y - 5, y + 5), point.label) + whisker)
    return styled(index, whisker + dot(index, x, y, point.label))
