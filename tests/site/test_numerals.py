import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.site.data.values import values_of
from kb.site.numerals import number, together
from tests.quick import made_up_run


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.0, "0"),
        (1 / 3, "0.3333"),
        (-2.5, "−2.5"),
        (123456.7, "123457"),
        (5e-7, "0.0000005"),
        (2e-9, "2e-09"),
    ],
)
def test_a_number_is_short(value, text):
    assert number(value) == text


@pytest.mark.parametrize(
    ("numbers", "limits", "texts"),
    [
        ([0.04412, 0.02981, None], [0.1], ["0.0441", "0.0298", ""]),
        ([0.100004], [0.1], ["0.100004"]),
        ([0.30 - 0.28], [0.02], ["0.02"]),
        ([-9e-16, 0.04], [0.1], ["0", "0.04"]),
        ([3e-20], [0.05], ["3e-20"]),
        ([3e7], [1e20], ["30000000"]),
        ([9e-16, 0.04], [0], ["9e-16", "0.04"]),
    ],
)
def test_digits_are_added_only_to_keep_a_side(numbers, limits, texts):
    assert together(numbers, limits) == texts


@given(*[st.integers(-(10**9), 10**9)] * 2, st.integers(-12, 6))
def test_no_number_is_rounded_across_its_threshold(value, limit, power):
    (text,) = together([float(f"{value}e{power}")], [at := float(f"{limit}e{power}")])
    read = float(text.replace("−", "-"))
    assert (read > at, read < at) == (value > limit, value < limit)


@pytest.mark.parametrize(
    ("value", "columns", "rows"),
    [
        ([{"a": 1 / 3, "ci_low": 0.1, "ci_high": None}], ["a", "ci"], [["0.3333", "[0.1, —]"]]),
        ({"x": {"n": 1}, "y": None}, ["", "n"], [["x", "1"], ["y", "—"]]),
        ({"v1": {"wide": {"n": [1, 2]}}}, ["", "n"], [["v1 / wide", "1, 2"]]),
        ({"x": 2 / 3, "y": True}, ["", ""], [["x", "0.6667"], ["y", "true"]]),
    ],
)
def test_a_nested_value_is_a_table(value, columns, rows):
    assert values_of(made_up_run(values={"v": value})).nested == [("v", columns, rows, 0)]


def test_a_long_table_says_what_it_leaves_out():
    (table,) = values_of(made_up_run(values={"v": [{"n": n} for n in range(250)]})).nested
    assert (len(table.rows), table.left_out) == (200, 50)
