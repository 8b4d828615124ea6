"""One condition: its number, its interval and its threshold on a line, with the good side marked."""

from collections.abc import Iterator

from markupsafe import Markup

from kb.model.cards import Bound
from kb.model.records import Condition
from kb.site.charts.axes import Scale, drawable
from kb.site.charts.series import box, span, stroke

_HEIGHT = 26
_MARGIN = 0.22
"""On each side, as a share of the numbers' range. It holds the sign of that side."""
_SLIVER = 1.5
"""Half the width, in percent, at which a good side that is a single number is drawn."""


def good_range(bound: Bound) -> tuple[float | None, float | None]:
    floors, ceilings = bound.floors, bound.ceilings
    if isinstance(bound.equals, float):
        floors.append(bound.equals - (bound.tolerance or 0))
        ceilings.append(bound.equals + (bound.tolerance or 0))
    return max(floors, default=None), min(ceilings, default=None)


def gauge(condition: Condition, *, decides: bool, bound: str, value: str) -> Markup:
    """`decides` is false for an interval that is only shown. `bound` and `value` are the two labels.

    Empty unless the value and the bound are numbers.
    """
    at, (floor, ceiling) = condition.value, good_range(condition.bound)
    limits = [limit for limit in (floor, ceiling) if limit is not None]
    ends = [end for end in (condition.low, condition.high) if end is not None]
    if not (drawable(at) and limits and all(map(drawable, (*limits, *ends)))):
        return Markup()
    low, high = min(at, *limits, *ends), max(at, *limits, *ends)
    margin = (high - low) * _MARGIN if high - low > max(abs(high) * 1e-12, 1e-290) else abs(high) / 2 + 1
    # Of an amount that must be 0, such as a count of faults, there is nothing to show below 0.
    is_amount = (floor, ceiling, low) == (None, 0, 0) and not ends
    x = Scale(-(high + margin) / 12 if is_amount else low - margin, high + margin)
    good = 0.0 if floor is None else x(floor), 100.0 if ceiling is None else x(ceiling)
    shapes = [box("kb-wrong", (0, 100), (0, _HEIGHT))]
    shapes += (stroke("kb-threshold", x(limit), -4, x(limit), _HEIGHT) for limit in limits)
    shapes.insert(
        1,
        box(
            "kb-right",
            (good[0] - _SLIVER, good[1] + _SLIVER) if good[1] - good[0] < 1 else good,
            (0, _HEIGHT),
        ),
    )
    shapes += _signs(good, [x(each) for each in (at, *limits, *ends)])
    if ends:
        # An end that the data can't give lies beyond the edge.
        left = -1 if condition.low is None else x(condition.low)
        right = 101 if condition.high is None else x(condition.high)
        shapes.append(span("kb-interval" if decides else "kb-interval kb-faint", left, right, _HEIGHT / 2, 5))
    shapes.append(f'<circle class="kb-value" cx="{x(at):.1f}%" cy="{_HEIGHT / 2}" r="5.5"/>')
    track = Markup(f'<svg height="{_HEIGHT}" aria-hidden="true">{"".join(shapes)}</svg>')
    return _label(bound, x(sum(limits) / len(limits))) + track + _label(value, x(at))


def _signs(good: tuple[float, float], taken: list[float]) -> Iterator[str]:
    """A tick or a cross near each edge, so that no side is told by its colour alone."""
    for place in (3.5, 96.5):
        if all(abs(place - other) > 4 for other in taken):
            style, sign = ("kb-tick", "✓") if good[0] <= place <= good[1] else ("kb-cross", "✕")
            yield f'<text class="{style}" x="{place}%" y="50%" dy="4" text-anchor="middle">{sign}</text>'


def _label(text: str, at: float) -> Markup:
    """Centred on its place, as far as the edges allow."""
    return Markup('<p class="kb-pin" style="--kb-at:{:.3f}"><span>{}</span></p>').format(at / 100, text)
