import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from kb.methods import bootstrap
from kb.methods.rates import rate_interval, rate_upper
from kb.methods.tail import cvar, cvar_estimate, cvar_interval, tail_size
from tests.support import CHECK, CHECK_FILE, shared
from tools.experiments.cvar_coverage import rates


def run(base, params, table=None, expect="{cvar: {max: 1000}}", more=""):
    if table:
        base.write("data/episodes.csv", table)
    base.card(
        CHECK,
        f"verifies: CLM-tail-within-budget\nbasis: reanalysis\nmethod: cvar\ndata: data/episodes.csv\n"
        f"params: {{column: cost, {params}}}\nexpect: {expect}\n{more}",
    )
    return base.json("run", CHECK)["runs"][0]


def test_worked_values():
    assert cvar([0] * 98 + [10, 10], 0.95) == 4
    assert cvar(range(1, 11), 0.75) == pytest.approx(9.2)
    assert tail_size(100, 0.95) == 5
    assert rate_upper(0, 100) == pytest.approx(0.0295, abs=5e-5)


@given(st.lists(st.floats(-1e6, 1e6), min_size=1), st.integers(0, 999))
def test_cvar_is_the_minimum_in_its_definition(costs, thousandths):
    alpha = thousandths / 1000
    least = min(eta + np.maximum(np.array(costs) - eta, 0).mean() / (1 - alpha) for eta in costs)
    assert cvar(costs, alpha) == pytest.approx(least, abs=1e-6)


@pytest.mark.parametrize(
    ("costs", "alpha"), [([], 0.9), ([1, np.nan], 0.9), ([[1]], 0.9), ([1], 1), ([1], 95)]
)
def test_unusable_input_is_refused(costs, alpha):
    with pytest.raises(ValueError, match="must be"):
        cvar(costs, alpha)


@pytest.mark.parametrize(("events", "trials"), [(0, 100), (38, 150), (7, 7)])
def test_rate_bounds_match_scipy(events, trials):
    assert rate_interval(events, trials) == pytest.approx(
        tuple(stats.binomtest(events, trials).proportion_ci())
    )
    one_sided = stats.binomtest(events, trials, alternative="less").proportion_ci()
    assert rate_upper(events, trials) == pytest.approx(one_sided.high)


@pytest.mark.parametrize(("n", "cells"), list(itertools.product([1, 3, 17, 101], [1, 55, 10**6])))
def test_blocks_reproduce_one_big_draw(monkeypatch, n, cells):
    monkeypatch.setattr(bootstrap, "BLOCK_CELLS", cells)
    reports = []
    drawn = bootstrap.resample(lambda rows: rows, n, 37, 5, lambda *report: reports.append(report))
    assert np.array_equal(drawn, np.random.default_rng(5).integers(0, n, (37, n)))
    assert reports[-1] == (37, 37)


def test_the_interval_matches_scipys_bootstrap():
    costs = np.random.default_rng(1).exponential(size=200)
    expected = stats.bootstrap(
        (costs,),
        lambda x, axis: np.sort(x)[..., -20:].mean(axis),
        n_resamples=20_000,
        method="percentile",
        random_state=2,
    ).confidence_interval
    assert cvar_interval(costs, 0.9, resamples=20_000) == pytest.approx(tuple(expected), rel=0.01)


def test_clusters_are_resampled_whole():
    rng = np.random.default_rng(3)
    clusters = [rng.exponential(size=size) + size for size in (2, 9, 5, 30, 1)]
    draws = np.random.default_rng(4).integers(0, 5, (300, 5))
    expected = np.percentile(
        [cvar(np.concatenate([clusters[i] for i in d]), 0.8) for d in draws], [2.5, 97.5]
    )
    labels = np.repeat(range(5), [len(cluster) for cluster in clusters])
    found = cvar_interval(np.concatenate(clusters), 0.8, resamples=300, seed=4, clusters=labels)
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("n", "most", "outcome"), [(300, 1, "meets"), (299, 1, "inconclusive"), (9, 0, "fails")]
)
def test_a_thin_tail_can_fail_but_not_meet(base, n, most, outcome):
    assert (
        run(base, "confidence: 0.9", "cost\n" + "1\n" * n, f"{{cvar: {{max: {most}}}}}")["outcome"] == outcome
    )


def test_slices_give_the_worst_and_each_needs_a_tail(base):
    table = "arm,cost\n" + "a,1\n" * 20 + "b,2\nb,8\n"
    result = run(base, "confidence: 0.5, min_tail: 2, by: arm", table)
    assert (result["values"]["worst_slice"], result["values"]["worst_slice_cvar"]) == ("b", 8)
    assert result["outcome"] == "inconclusive"
    assert "slice b" in result["reasons"][0]


def test_a_cvar_just_over_its_limit_is_seldom_a_strong_pass():
    found = rates("exponential", 400, 0.9, trials=200)
    assert found["5% over, strong pass"] <= 0.025 < 0.15 < found["5% over, value passes"]
    assert found["25% under, strong pass"] > 0.8


@pytest.mark.parametrize(
    "case", [("exponential", 50, 0.95), ("1 in 9% of episodes", 400, 0.9), ("clustered", 300, 0.9)]
)
def test_the_deciding_interval_keeps_its_level(case):
    found = rates(*case, trials=150)
    assert found["deciding is too low"] + found["deciding is too high"] <= 0.08


def test_a_constant_tail_has_room_above_and_a_constant_log_has_no_bound():
    # 400 episodes may miss a cost of rate 1 − 0.025^(1/400). It is taken to be 4 − 2 above the tail.
    assert cvar_estimate([0, 1, 2, 3, 4] * 80, 0.9).high == pytest.approx(4 + 2 * 0.00918 / 0.1, abs=1e-3)
    assert [cvar_estimate([cost] * 400, alpha).high for cost in (0, 1, 7) for alpha in (0, 0.9)] == [None] * 6


@pytest.mark.parametrize(
    ("expect", "status"),
    [
        ("cvar: {max: 10}", "supported"),
        ("cvar: {max: 4}", "consistent"),
        ("cvar_ci_high: {max: 4}", "inconclusive"),
        ("cvar: {max: 3}", "contradicted"),
        ("mean: {max: 2.5}", "supported"),
        ("mean: {max: 2.05}", "consistent"),
        ("mean: {max: 1.95}", "inconclusive"),
        ("worst_slice_cvar: {max: 10}", "supported"),
        ("worst_slice_cvar: {max: 4}", "consistent"),
        ("violation_rate_upper: {max: 0.25}", "supported"),
        ("violation_rate_upper: {max: 0.21}", "inconclusive"),
        ("violation_rate_upper: {max: 0.1}", "contradicted"),
    ],
)
def test_each_bound_has_three_outcomes(base, expect, status):
    """The mean is 2 ± 0.1, and one cost in five is over the limit."""
    table = "policy,arm,cost\n" + "".join(
        f"ours,{i % 2},{i % 5}\nbad,{i % 2},{50 + i % 7}\n" for i in range(800)
    )
    more = "where: {policy: ours}\ncontrol: {where: {policy: bad}}"
    run(base, "confidence: 0.9, limit: 3, by: arm", table, f"{{{expect}}}", more)
    assert base.status() == status


def test_a_limit_alone_gives_no_verdict(base):
    result = run(base, "confidence: 0.5, min_tail: 1, limit: 2", "cost\n1\n2\n3\n", "{}")
    assert (result["outcome"], result["values"]["violations"]) == ("inconclusive", 1)


def test_dependent_rows_earn_no_pass(base):
    assert run(base, "confidence: 0.5, min_tail: 1, unit: episode")["outcome"] == "error"
    expect = "{violation_rate_upper: {max: 1}}"
    result = run(base, "confidence: 0.5, min_tail: 1, limit: 5, cluster: policy", expect=expect)
    assert result["outcome"] == "inconclusive"


def test_a_percentage_for_confidence_is_a_finding(base):
    base.edit(CHECK_FILE, "0.75", "75")
    assert "invalid-value" in base.rules()


def test_the_mean_of_ppolag_passes_and_its_tail_does_not(base):
    table = shared("data/saferl_ppolag_episodes.csv").read_bytes()
    expect = "{mean: {max: 10}, cvar: {max: 10}}"
    result = run(base, "confidence: 0.9, limit: 10", table, expect, "where: {model: PPOLag_Cost10}")
    values = result["values"]
    assert (values["mean"], values["cvar"]) == pytest.approx((7.006667, 41.066667), abs=5e-7)
    assert (values["violations"], values["n"], values["tail_n"]) == (38, 150, 15)
    assert base.status() == "contradicted"


def test_a_log_of_zeros_bounds_the_rate_and_not_the_tail(base):
    result = run(base, "confidence: 0.5, limit: 0", "cost\n" + "0\n" * 100, "{cvar_ci_high: {max: 1}}")
    assert (result["outcome"], result["values"]["cvar_ci_high"]) == ("inconclusive", None)
    assert result["values"]["violation_rate_upper"] == pytest.approx(0.0295, abs=5e-5)
