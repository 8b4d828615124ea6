"""A run's figures, as HTML and SVG that take their colours from the page.

Nothing is scaled: places across a chart are percentages, so its text keeps its size at any width.
"""

from markupsafe import Markup

from kb.model.records import Figure
from kb.site.charts.axes import ticks
from kb.site.charts.gauge import gauge
from kb.site.charts.plot import plot
from kb.site.charts.rows import rows
from kb.site.charts.series import legend, points_of

__all__ = ["chart", "gauge", "ticks"]

MOST_ROWS = 40
"""One series with more names than this is drawn by rank, with the names in tooltips."""


def chart(figure: Figure) -> Markup:
    """Empty when there is nothing to draw."""
    named = any(isinstance(x, str) for series in figure.series for x in series.x)
    names = list(dict.fromkeys(str(x) for series in figure.series for x in series.x)) if named else []
    places = {name: float(index) for index, name in enumerate(names)}
    lines = [list(points_of(series, places)) for series in figure.series]
    if not any(map(any, lines)):
        return Markup()
    by_row = named and (len(names) <= MOST_ROWS or len(lines) > 1 or figure.series[0].kind == "point")
    drawn = rows(figure, names, lines) if by_row else plot(figure, names, lines)
    return Markup('<div role="img" aria-label="{}">{}</div>').format(figure.title, drawn) + legend(figure)
