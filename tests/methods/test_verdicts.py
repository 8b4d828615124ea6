"""The one rule from an interval to a verdict."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.methods.verdicts import Estimate, verdict, worst


@pytest.mark.parametrize(
    ("low", "high", "bounds", "expected"),
    [
        (-19.8, 40.4, {"above": 0}, "inconclusive"),
        (-19.8, 40.4, {"below": 0}, "inconclusive"),
        (1, 2, {"above": 0}, "meets"),
        (1, 2, {"below": 0}, "fails"),
        (0, 0, {"above": 0}, "fails"),
        (0, 0, {"below": 0}, "fails"),
        (0, 0, {"at_least": 0}, "meets"),
        (0, 0, {"at_most": 0}, "meets"),
        (1, 2, {"at_least": 2}, "inconclusive"),
        (1, 2, {"at_most": 1}, "inconclusive"),
        (1, 2, {"at_least": 1, "at_most": 2}, "meets"),
        (1, 3, {"at_least": 1, "at_most": 2}, "inconclusive"),
        (None, None, {"at_least": 0}, "inconclusive"),
        (None, None, {"at_most": 0}, "inconclusive"),
        (None, 2, {"at_most": 3}, "meets"),
        (None, 2, {"at_least": 3}, "fails"),
        (2, None, {"at_least": 1}, "meets"),
    ],
)
def test_the_whole_interval_decides(low, high, bounds, expected):
    assert verdict(Estimate(1.5, low, high), **bounds) == expected


@given(st.lists(st.integers(-3, 3), min_size=2, max_size=2).map(sorted), st.integers(-3, 3))
def test_a_claim_meets_exactly_when_its_opposite_fails(ends, limit):
    estimate = Estimate(ends[0], *ends)
    opposite = {"meets": "fails", "fails": "meets", "inconclusive": "inconclusive"}
    assert verdict(estimate, above=limit) == opposite[verdict(estimate, at_most=limit)]
    assert verdict(estimate, below=limit) == opposite[verdict(estimate, at_least=limit)]


def test_an_open_end_is_written_as_a_question_mark():
    assert str(Estimate(1.23456, None, 2)) == "1.235 [?, 2]"


def test_the_worst_of_several_conditions_decides():
    assert worst("meets", "meets") == "meets"
    assert worst("meets", "inconclusive") == "inconclusive"
    assert worst("inconclusive", "fails", "meets") == "fails"
