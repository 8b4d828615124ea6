"""The main limits of the manual's table, on fewer trials. The seeds are fixed."""

import pytest

from tools.experiments.general_errors import TASKS, Design, false_higher, power

PAIRED, SUITE = Design("mean", "paired"), Design("mean", "paired", TASKS)


@pytest.mark.parametrize(
    ("design", "data", "units", "limit"),
    [
        *[(PAIRED, data, 3, 0.035) for data in ("normal", "heavy")],
        *[(PAIRED, data, 10, 0.06) for data in ("left skew", "right skew")],
        (PAIRED, 0.5, 10, 0.035),
        (Design("mean", "unequal"), "normal", 3, 0.035),
        (Design("mean", "unequal"), "left skew", 10, 0.06),
        (Design("iqm", "unpaired"), "normal", 5, 0.035),
        (SUITE, "one noisy task", 3, 0.035),
        (SUITE, "left skew", 10, 0.06),
    ],
    ids=str,
)
def test_false_wins_are_rare(design, data, units, limit):
    assert false_higher(design, data, units, trials=3000) <= limit


@pytest.mark.parametrize("design", [PAIRED, SUITE], ids=str)
def test_little_power_is_lost(design):
    assert power(design, 0.5, trials=3000) >= 0.85
