from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.model.cards import Bound
from kb.model.records import Condition, Figure, Mark, Series
from kb.site.charts import chart, gauge, ticks

numbers = st.floats(allow_nan=False, allow_infinity=False)
gappy = st.lists(st.none() | numbers, max_size=5)
labels = st.text(st.characters(exclude_categories=["C"]), max_size=30)


def figure(*series, marks=()):
    return Figure(title="t", x_label="x", y_label="y", series=list(series), marks=list(marks))


def test_ticks_are_round():
    assert ticks(0, 41.07) == [0, 10, 20, 30, 40, 50]
    assert ticks(-0.13, 0.3) == pytest.approx([-0.2, -0.1, 0, 0.1, 0.2, 0.3])


@pytest.mark.parametrize(("value", "expected"), [(0, [0, 1]), (1, [0.4, 1.6]), (-2, [-3, -1])])
def test_the_axis_of_one_value_stays_on_its_side_of_zero(value, expected):
    assert [ticks(value, value)[end] for end in (0, -1)] == pytest.approx(expected)


def drawn_gauge(bound, value, low=None, high=None):
    """The ends of the good side, and the place of the value, in percent."""
    condition = Condition(name="x", bound=Bound(**bound), outcome="meets", value=value, low=low, high=high)
    drawn = ElementTree.fromstring(f"<div>{gauge(condition, decides=True, bound='b', value='v')}</div>")
    good, dot = drawn.find(".//rect[@class='kb-right']"), drawn.find(".//circle")
    start, width, at = (float(each.rstrip("%")) for each in (good.get("x"), good.get("width"), dot.get("cx")))
    return start, start + width, at


@given(st.sampled_from(["min", "max", "above", "below"]), *[st.integers(-50, 50)] * 2, st.integers(0, 20))
def test_a_value_is_drawn_on_the_good_side_exactly_when_it_is_within_its_bound(kind, limit, value, reach):
    start, end, at = drawn_gauge({kind: limit}, value + 0.5, value - reach, value + 1 + reach)
    assert (start < at < end) == ((value >= limit) == (kind in ("min", "above")))
    assert 0 < at < 100


def test_a_number_to_reproduce_is_a_narrow_good_side():
    start, end, at = drawn_gauge({"equals": 81}, 71)
    assert at < start < end < start + 5


def test_bars_start_at_zero_and_a_missing_value_has_none():
    drawn = ElementTree.fromstring(
        chart(figure(Series(name="s", kind="bar", x=list("abc"), y=[20, None, 30])))
    )
    heights = [float(bar.get("width").rstrip("%")) for bar in drawn.iterfind(".//rect[@class='kb-bar']")]
    assert heights[1] / heights[0] == pytest.approx(1.5, abs=0.01)
    assert len(heights) == 2


@given(
    st.lists(
        st.builds(
            Series,
            name=labels,
            kind=st.sampled_from(["line", "bar", "point"]),
            x=st.lists(numbers, max_size=5) | st.lists(labels, max_size=5),
            y=gappy,
            low=gappy,
            high=gappy,
        ),
        max_size=3,
    ),
    st.lists(st.builds(Mark, axis=st.sampled_from("xy"), at=numbers, label=labels), max_size=2),
)
@settings(max_examples=300)
def test_any_figure_gives_well_formed_svg_with_finite_places(series, marks):
    drawn = ElementTree.fromstring(f"<div>{chart(figure(*series, marks=marks))}</div>")
    places = " ".join(v for shape in drawn.iter() for name, v in shape.items() if name != "aria-label")
    assert "nan" not in places and "inf" not in places
