from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.model.records import Figure, Mark, Series
from kb.site.charts import chart, ticks

numbers = st.floats(allow_nan=False, allow_infinity=False)
gappy = st.lists(st.none() | numbers, max_size=5)
labels = st.text(st.characters(exclude_categories=["C"]), max_size=30)


def figure(*series, marks=()):
    return Figure(title="t", x_label="x", y_label="y", series=list(series), marks=list(marks))


def test_ticks_are_round():
    assert ticks(0, 41.07) == [0, 10, 20, 30, 40, 50]
    assert ticks(-0.13, 0.3) == pytest.approx([-0.2, -0.1, 0, 0.1, 0.2, 0.3])


def test_bars_start_at_zero_and_a_missing_value_has_none():
    drawn = ElementTree.fromstring(
        chart(figure(Series(name="s", kind="bar", x=list("abc"), y=[20, None, 30])))
    )
    steps = [bar.get("d") for bar in drawn.iterfind(".//path[@class='kb-bar']")]
    heights = [
        float(d.partition(",")[2].partition("V")[0]) - float(d.split("V")[1].partition("h")[0]) for d in steps
    ]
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
    places = " ".join(shape.get("d", "") + shape.get("transform", "") for shape in drawn.iter())
    assert "nan" not in places and "inf" not in places
