import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from kb.checks.builtin.contract import belief_calibration as adapter
from kb.checks.inputs import Inputs
from kb.methods.beliefs import calibration
from tests.methods.contract_cards import faulty, lint, run, write_check

METHOD = "belief-calibration"
PARAMS = "unit: u, probabilities: [a, b, c], truth: t, max_ece: 0.08"


def predictions(n, sharpen=1):
    rng = np.random.default_rng(0)
    p = rng.dirichlet([1, 1, 1], n)
    truth = np.array(list("abc"))[rng.multinomial(1, p).argmax(axis=1)]
    told = p**sharpen / (p**sharpen).sum(axis=1, keepdims=True)
    return {"u": range(n), "t": truth} | dict(zip("abc", told.T, strict=True))


def test_values_worked_by_hand():
    rows, truth = [[0.7, 0.2, 0.1], [0.7, 0.2, 0.1], [0.25, 0.25, 0.5]], [0, 2, 1]
    result = calibration(rows, truth)
    assert result.ece == pytest.approx(2 / 3 * 0.2 + 1 / 3 * 0.5)
    assert result.nll == pytest.approx(-math.log(0.7 * 0.1 * 0.25) / 3)
    assert result.brier == pytest.approx((0.14 + 1.34 + 0.875) / 3)
    assert (result.coverage, result.credibility, result.set_size) == pytest.approx((2 / 3, 2.8 / 3, 7 / 3))
    assert calibration(rows, truth, top_k=2).ece == pytest.approx(2 / 3 * 0.4 + 1 / 3 * 0.75)


@given(st.lists(st.tuples(st.integers(1, 99), st.booleans()), min_size=1))
def test_an_event_against_the_definitions(rows):
    percent, happened = np.array(rows).T
    p, index = percent / 100, (percent - 1) // 10
    result = calibration(p, happened)
    assert result.ece == pytest.approx(sum(abs((happened - p)[index == b].sum()) for b in range(10)) / len(p))
    assert result.nll == pytest.approx(-stats.bernoulli.logpmf(happened, p).mean())
    assert result.brier == pytest.approx(((p - happened) ** 2).mean())


@pytest.mark.parametrize(
    ("low", "high", "gap"), [(0, 1, 0), (0.6, 1, 0.1), (0.999, 1, 0.02), (0.71, 0.79, 0.2)]
)
@pytest.mark.parametrize("n", [30, 500])
def test_the_bounds_on_ece_hold(low, high, gap, n):
    rng, misses = np.random.default_rng(0), []
    for _ in range(200):
        p = rng.uniform(low, high, n)
        result = calibration(p, rng.random(n) < p - gap)
        misses.append((result.ece_low > gap, result.ece_high < gap))
    assert np.mean(misses, axis=0).max() <= 0.07


@pytest.mark.parametrize(
    "arguments", [([], []), ([np.nan], [1]), ([1.5], [1]), ([0.5], [2]), ([[0.5, 0.3]], [0]), ([0.5], [0, 1])]
)
def test_unusable_arrays_are_refused(arguments):
    with pytest.raises(ValueError, match="must"):
        calibration(*arguments)


def test_calibrated_meets_and_overconfident_fails(base):
    assert run(base, METHOD, PARAMS, predictions(2000))["outcome"] == "meets"
    result = run(base, METHOD, PARAMS, predictions(2000, sharpen=4))
    assert result["outcome"] == "fails"
    assert result["values"]["coverage_ci_high"] < result["values"]["credibility"]
    assert run(base, METHOD, PARAMS, predictions(20))["outcome"] == "inconclusive"


def test_an_impossible_truth_never_meets(base):
    table = {"u": range(500), "p": [1] * 500, "t": ["true"] * 499 + ["false"]}
    result = run(base, METHOD, "unit: u, probabilities: p, truth: t, max_ece: 0.05", table)
    assert (result["outcome"], result["values"]["nll"]) == ("inconclusive", None)
    assert "in 1 of 500 rows" in result["why"]


def test_faults_are_named(base):
    table = predictions(5)
    for each in faulty(table, "a"):
        assert run(base, METHOD, PARAMS, each)["outcome"] == "error"
    assert "row 2: a is 70" in run(base, METHOD, PARAMS, table | {"a": [70] * 5})["why"]
    assert "row 2: the probabilities sum" in run(base, METHOD, PARAMS, table | {"a": [0] * 5})["why"]
    assert "row 2: t is 0, and must name" in run(base, METHOD, PARAMS, table | {"t": [0] * 5})["why"]
    assert "always holds the truth" in lint(base, METHOD, f"{PARAMS}, top_k: 3")


def test_the_reliability_figure(base):
    write_check(base, METHOD, PARAMS, {"u": range(4), "p": [0.2, 0.2, 0.9, 0.9], "t": [0, 1, 1, 1]})
    params = adapter.Params(unit="u", probabilities="p", truth="t", max_ece=0.1)
    observed, _ = adapter.measure(
        Inputs(base.root, "data/log.csv", {}, lambda *_: None), params
    ).figure.series
    assert (observed.x, observed.y) == ([0.2, 0.9], [0.5, 1])
