"""The estimators of the constrained-MDP audit, against hand-worked values, brute force and SciPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from kb.methods.cmdp import critic
from kb.methods.cmdp.estimates import Estimate, episode_mean, episode_rate
from kb.methods.cmdp.joint import joint_violations
from kb.methods.cmdp.multiplier import multiplier_trace
from kb.methods.cmdp.returns import Episodes, absorbing_returns, discounted_returns, suffix_returns
from kb.methods.cmdp.shield import intervention_rate, shield_norm

RULES = {"window": 3, "min_rise": 0, "near_zero": 0, "spike": 2, "saturation": 4}


def of_lengths(*lengths):
    return Episodes(np.repeat(range(len(lengths)), lengths), np.concatenate([range(n) for n in lengths]))


def test_returns_worked_by_hand():
    episodes = Episodes(["b", "a", "a", "b", "a"], [2, 3, 1, 1, 2])
    assert suffix_returns([8, 4, 1, 0, 2], episodes, 0.5).tolist() == [8, 4, 3, 4, 4]
    assert discounted_returns([8, 4, 1, 0, 2], episodes, 1).tolist() == [7, 8]


@given(
    st.lists(st.lists(st.floats(0, 100), min_size=1, max_size=20), min_size=1, max_size=5),
    st.floats(0, 1),
    st.integers(0, 99),
)
def test_suffix_returns_are_their_definition_in_any_row_order(costs, gamma, seed):
    """An absorbing state is the same as padding every episode to the horizon."""
    log = [
        (i, t, c[t], sum(gamma**k * x for k, x in enumerate((c + [2] * (25 - len(c)))[t:])))
        for i, c in enumerate(costs)
        for t in range(len(c))
    ]
    episode, step, cost, expected = np.random.default_rng(seed).permutation(log).T
    episodes = Episodes(episode, step)
    after = absorbing_returns(episodes.lengths, 2, gamma, 25)
    assert suffix_returns(cost, episodes, gamma, after) == pytest.approx(expected, rel=1e-6)


def test_an_endless_absorbing_state_is_a_geometric_series():
    assert absorbing_returns([3, 7], 1, 0.75).tolist() == [4, 4]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Episodes([0, 0], [0, 2]), "step 1 of this episode is missing"),
        (lambda: Episodes([0, 0, 1], [0, 1, 1]), "step 0 of this episode is missing"),
        (lambda: Episodes([0, 0], [0, 0]), "step 0 is repeated"),
        (lambda: Episodes([np.nan], [0]), "NaN"),
        (lambda: Episodes([], []), "non-empty"),
        (lambda: suffix_returns([1, np.nan], of_lengths(2), 1), "finite"),
        (lambda: suffix_returns([1], of_lengths(2), 1), "2 numbers"),
        (lambda: suffix_returns([1], of_lengths(1), 99), "gamma"),
        (lambda: absorbing_returns([5], 1, 1), "horizon"),
        (lambda: absorbing_returns([5], 1, 1, 4), "horizon"),
        (lambda: shield_norm([[1, 2]], [[1]]), "shape"),
        (lambda: intervention_rate([-1], of_lengths(1)), "at least 0"),
        (lambda: multiplier_trace([-1], [1], 0, **RULES), "logarithm"),
        (lambda: multiplier_trace([1], [1], np.nan, **RULES), "budget"),
        (lambda: joint_violations({"a": [1]}, {"b": 1}), "same"),
        (lambda: critic.ensemble_spread([1, 2]), "two columns"),
    ],
)
def test_unusable_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_interval_is_students_plus_room_for_an_unseen_event():
    values = np.random.default_rng(0).normal(size=40)
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    room = 3 * stats.binomtest(0, 40).proportion_ci().high
    found = episode_mean(values, scale=3)
    assert (found.low, found.high) == pytest.approx((low - room, high + room))
    repeated = episode_mean(np.repeat(values, 50), np.repeat(range(40), 50), scale=3)
    assert (repeated.low, repeated.high, repeated.n) == pytest.approx((found.low, found.high, 40))


@pytest.mark.parametrize("rate", [0.002, 0.02, 0.05, 0.3])
@pytest.mark.parametrize("n", [30, 200])
def test_the_interval_covers_the_mean_of_a_rare_cost(n, rate):
    found = [episode_mean(np.arange(n) < k, scale=1) for k in range(n + 1)]
    covers = [estimate.low <= rate <= estimate.high for estimate in found]
    assert stats.binom.pmf(range(n + 1), n, rate) @ covers >= 0.95


def test_only_a_whole_interval_decides():
    estimate = Estimate(2, 1, 3, 50)
    assert [estimate.at_most(x) for x in (0.9, 2.5, 3)] == ["fails", "inconclusive", "meets"]
    assert [estimate.at_least(x) for x in (3.1, 1.5, 1)] == ["fails", "inconclusive", "meets"]
    assert episode_rate(0, 0).at_most(1) == episode_mean([0, 0], scale=0).at_most(1) == "inconclusive"
    assert episode_rate(3, 50, among=5).high == pytest.approx(stats.binomtest(3, 50).proportion_ci(0.99).high)


def test_joint_violations_worked_by_hand():
    joint = joint_violations({"hit": [1, 1, 0, 0, 1], "amps": [9, 5, 9, 0, 9]}, {"hit": 0, "amps": 5})
    assert (joint.any.value, joint.several.value, joint.each["amps"].value) == (0.8, 0.4, 0.6)
    assert joint.patterns == {("amps", "hit"): 2, ("amps",): 1, ("hit",): 1}


@given(st.integers(0, 999))
def test_ranking_is_mann_whitney(seed):
    prediction = np.random.default_rng(seed).integers(0, 4, (6, 5))
    violated = np.zeros((6, 5))
    violated[:3, 3] = 1
    danger, safe = prediction[:3, 1:3].ravel(), [*prediction[:3, 4], *prediction[3:].ravel()]
    found = critic.ranking(prediction.ravel(), violated.ravel(), of_lengths(*[5] * 6), 2)
    u = stats.mannwhitneyu(danger, safe, method="asymptotic").statistic
    assert (found.value, found.n) == (pytest.approx(u / (6 * 18)), 3)


def test_the_interval_of_the_ranking_allows_for_alike_steps():
    rng, episodes = np.random.default_rng(0), of_lengths(*[11] * 200)
    violated = (episodes.codes < 100) & (episodes.time == 10)
    scores = (np.repeat(rng.normal(size=200) + (np.arange(200) < 100), 11) for _ in range(200))
    found = [critic.ranking(score, violated, episodes, 10) for score in scores]
    assert np.mean([auc.low <= stats.norm.cdf(0.5**0.5) <= auc.high for auc in found]) >= 0.95
    error = (found[0].high - found[0].value - (1 - 0.025**0.01)) / stats.t.ppf(0.975, 99)
    assert error == pytest.approx(np.std([auc.value for auc in found]), rel=0.2)


def test_a_late_warning_is_no_warning():
    prediction = [0, 1, 1, 1] + [0, 0, 1, 1] + [1, 1] + [0, 0, 0, 1]  # noqa: RUF005
    violated = [0, 0, 0, 1] + [0, 0, 0, 1] + [1, 1] + [0, 0, 0, 0]  # noqa: RUF005
    found = critic.early_warning(prediction, violated, of_lengths(4, 4, 2, 4), lead=2, alarm=1)
    assert (found.warned.value, found.warned.n, found.too_early) == (0.5, 2, 1)
    assert (found.curve, found.false_alarms) == ([0.5, 1, 1], 0.25)


def test_bins_tail_and_spread_worked_by_hand():
    prediction, returns = [0, 0, 1, 9, 10], [0, 1, 0, 12, 17]
    bins = critic.calibration_bins(prediction, returns, of_lengths(1, 1, 1, 1, 1), 5)
    assert [(b.steps, b.underestimate.value) for b in bins] == [(3, 0), (2, 5)]
    assert critic.tail_underestimate(prediction, returns, 0.8) == 3
    assert critic.ensemble_spread([[1, 2, 3], [5, 5, 5]]).tolist() == [1, 0]


def test_the_shield_worked_by_hand():
    norms = shield_norm([[0, 0], [1, 1], [0, 0], [0, 0]], [[3, -4], [1, 1], [0, 0.25], [0, 0]])
    assert norms.tolist() == [5, 0, 0.25, 0]
    assert [intervention_rate(norms, of_lengths(2, 2), t).value for t in (0, 0.25)] == [0.5, 0.25]


@pytest.mark.parametrize(
    ("lam", "cost", "faults"),
    [
        ([0, 0, 0, 0, 0], [0, 2, 2, 2, 2], {"stuck": [(1, 4)]}),
        ([3, 2, 1], [2, 2, 2], {"stuck": [(0, 2)]}),
        ([0, 0, 0, 0], [2, 2, 1, 2], {}),
        ([0, 1, 2, 1, 0], [0] * 5, {"spiking": [(1, 3)]}),
        ([0, 1, 2, 2, 1, 0], [0] * 6, {}),
        ([2, 0, 1, 0, 2], [0] * 5, {}),
        ([4, 4, 4, 4], [2] * 4, {"saturated": [(0, 3)]}),
        ([4, 4, 4], [3, 0, 3], {"saturated": [(0, 2)]}),
        ([4, 4, 4], [1, 1, 1], {}),
    ],
)
def test_faults_of_the_multiplier(lam, cost, faults):
    trace = multiplier_trace(lam, cost, 1, **RULES)
    assert {k: v for k in ("stuck", "spiking", "saturated") if (v := getattr(trace, k))} == faults


@given(st.lists(st.integers(0, 20), min_size=1, max_size=40))
def test_true_dual_ascent_is_never_stuck(cost):
    lam = [0]
    for value in cost[:-1]:
        lam.append(max(0, lam[-1] + value - 10))
    assert multiplier_trace(lam, cost, 10, **RULES).stuck == []
