"""Writing a cited value, and reading it back as a typed number."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.model.citations import Citation, decimals_for, written
from kb.model.numbers import numbers_in


@pytest.mark.parametrize(
    ("value", "form", "text"),
    [
        (0.85651, "", "0.8565"),
        (0.85651, "+.2f", "+0.86"),
        (0.85651, ".1%", "85.7%"),
        (0.85651, ".1e", "8.6e-1"),
        (0.125, ".2f", "0.13"),
        (-0.001, ".1f", "0.0"),
        (12030.0, "", "12030"),
        (12030, ",", "12,030"),
        (1234.5, ",d", "1,235"),
        (320.631579, "", "320.6"),
        (0.5, "", "0.5"),
        (1.234e-9, "", "1.23e-9"),
        (True, "", "true"),
    ],
)
def test_formats(value, form, text):
    assert written(value, form) == text


@pytest.mark.parametrize(
    ("low", "high", "decimals"), [(-20, 43, 0), (0.83, 0.88, 3), (9, 13, 1), (1, 1, None)]
)
def test_an_interval_sets_the_digits(low, high, decimals):
    assert decimals_for(low, high) == decimals


def test_a_name_may_hold_a_colon():
    assert Citation.parse("VER-x:table.gym:Hop.n") == ("VER-x", "table.gym:Hop.n", "")
    assert Citation.parse("VER-x:table.gym:Hop.n:,d") == ("VER-x", "table.gym:Hop.n", ",d")
    assert Citation.parse("VER-x:a") == ("VER-x", "a", "")


@given(st.floats(-999, 999), st.sampled_from([".1f", ".3f", ".1%", "+.2f"]))
def test_what_is_written_matches_its_value_and_no_distant_one(value, form):
    (typed,) = numbers_in(f"it is {written(value, form)}")
    assert typed.matches(value)
    assert not typed.matches(abs(value) * 1000 + 200_000)
