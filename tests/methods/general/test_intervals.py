"""The notebook functions, against SciPy and against counting all outcomes."""

import doctest
import itertools
import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from kb.methods import compare, estimate, intervals, value
from kb.methods.general import notebook
from kb.methods.intervals import mean_interval
from tests.support import PROJECT

STATISTICS = ["mean", "median", "iqm"]


def ends(result):
    return result.ci_low, result.ci_high


def outcomes(wins, losses, n):
    """Paired 0/1 outcomes."""
    rest = n - wins - losses
    return [1] * wins + [0] * losses + [1] * rest, [0] * wins + [1] * losses + [1] * rest


@pytest.mark.parametrize("module", [notebook, intervals])
def test_the_examples_run(module):
    failed, tried = doctest.testmod(module, optionflags=doctest.ELLIPSIS)
    assert tried and not failed


def test_the_manuals_example_runs(capsys):
    exec((PROJECT / "docs/results/claims.md").read_text().split("```python")[1].split("```")[0], {})
    assert capsys.readouterr().out.startswith("meets 2.3")


def test_only_what_is_needed_is_imported():
    code = """import sys, kb.methods.verdicts
from kb.checks.catalogue import find_method
find_method("compare").params(a="x", b="y", claim="higher"), find_method("value"), find_method("estimate")
assert "numpy" not in sys.modules
from kb.methods import compare
compare([1, 2, 4], [0, 2, 1], claim="higher"), compare([1, 1, 0], [0, 1, 0], claim="higher")
assert not {"scipy.stats", "scipy.optimize"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("n", [2, 3, 10, 200])
def test_a_mean_has_students_end_on_one_side_and_a_wider_one_towards_the_skew(n):
    rng = np.random.default_rng(n)
    a, b, other = rng.exponential(size=n), rng.normal(size=n) / 9, rng.normal(size=n) / 9
    for ours, theirs, skew in [
        (estimate(a), stats.ttest_1samp(a, 0), stats.skew(a)),
        (estimate(-a), stats.ttest_1samp(-a, 0), stats.skew(-a)),
        (compare(a, b), stats.ttest_rel(a, b), stats.skew(a - b)),
        (compare(a, other, paired=False), stats.ttest_ind(a, other, equal_var=False), stats.skew(a)),
    ]:
        low, high = theirs.confidence_interval()
        assert ours.ci_low <= low + 1e-9 and ours.ci_high >= high - 1e-9
        if n > 2:
            assert ours.ci_low == pytest.approx(low) if skew > 0 else ours.ci_high == pytest.approx(high)
            assert ours.ci_high - ours.ci_low > high - low
    found = mean_interval(a)
    assert (found.low, found.high) == pytest.approx(ends(estimate(a)))


@pytest.mark.parametrize(("ones", "n"), [(0, 3), (12, 20), (20, 20), (7, 100_000)])
def test_a_rate_has_the_exact_interval(ones, n):
    values, exact = [1] * ones + [0] * (n - ones), tuple(stats.binomtest(ones, n).proportion_ci())
    assert ends(estimate(values)) == pytest.approx(exact)
    assert (mean_interval(values).low, mean_interval(values).high) == pytest.approx(exact)


def test_paired_outcomes_agree_with_exact_mcnemar_and_cover():
    n, found = 12, {}
    for wins, losses in itertools.product(range(n + 1), repeat=2):
        if wins + losses <= n:
            result = found[wins, losses] = compare(*outcomes(wins, losses, n))
            p = stats.binomtest(wins, wins + losses, alternative="greater").pvalue if wins else 1
            assert (result.ci_low > 0) == (p < 0.025)
            assert -1 <= result.ci_low <= result.difference <= result.ci_high <= 1
    counts = [(*pair, n - sum(pair)) for pair in found]
    for win, loss in itertools.product(np.linspace(0.001, 0.998, 25), repeat=2):
        if win + loss < 1:
            chances = stats.multinomial.pmf(counts, n, [win, loss, 1 - win - loss])
            assert chances @ [each.ci_low > win - loss for each in found.values()] <= 0.025
            assert chances @ [each.ci_high < win - loss for each in found.values()] <= 0.025


def test_unpaired_outcomes_agree_with_fisher_and_cover():
    n, m, found = 11, 7, {}
    for x, y in itertools.product(range(n + 1), range(m + 1)):
        result = found[x, y] = compare(np.arange(n) < x, np.arange(m) < y, paired=False)
        table = [[x, n - x], [y, m - y]]
        assert (result.ci_low > 0) == (stats.fisher_exact(table, "greater").pvalue < 0.025)
        assert (result.ci_high < 0) == (stats.fisher_exact(table, "less").pvalue < 0.025)
    xs, ys = np.array(list(found)).T
    for p, q in itertools.product(np.linspace(0.001, 0.999, 21), repeat=2):
        chances = stats.binom.pmf(xs, n, p) * stats.binom.pmf(ys, m, q)
        assert chances @ [each.ci_low > p - q for each in found.values()] <= 0.025


@pytest.mark.parametrize("paired", [True, False])
def test_many_outcomes_give_about_the_normal_interval(paired):
    a, b = outcomes(30_000, 20_000, 200_000)
    test = stats.ttest_rel(a, b) if paired else stats.ttest_ind(a, b, equal_var=False)
    assert ends(compare(a, b, paired=paired)) == pytest.approx(tuple(test.confidence_interval()), abs=2e-5)


@pytest.mark.parametrize("n", [6, 9, 40, 1001])
def test_a_median_has_the_sign_tests_interval(n):
    x = np.random.default_rng(n).exponential(size=n)
    assert estimate(x, statistic="median").estimate == np.median(x)
    assert ends(estimate(x, statistic="median")) == tuple(stats.quantile_test(x).confidence_interval())


def test_a_median_of_five_has_no_interval_and_says_how_many_it_needs():
    result = estimate([5, 6, 7, 8, 9], statistic="median", at_least=0)
    assert (result.verdict, ends(result), result.units_needed) == ("inconclusive", (None, None), 6)


def test_an_iqm_is_never_narrower_than_yuens():
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=23), 3 * rng.normal(size=14)
    result, yuen = (
        compare(a, b, statistic="iqm", paired=False),
        stats.ttest_ind(a, b, equal_var=False, trim=0.25),
    )
    low, high = yuen.confidence_interval()
    assert (result.a, result.b) == pytest.approx((stats.trim_mean(a, 0.25), stats.trim_mean(b, 0.25)))
    assert result.ci_low <= low + 1e-9 and result.ci_high >= high - 1e-9
    assert result.ci_high - result.ci_low < 1.2 * (high - low)


def test_a_fixed_suite_counts_only_the_noise_within_its_tasks():
    noise = np.array([[-1, -2], [0, 0], [1, 2]])
    result = estimate(noise + np.array([10, 1000]), strata=True)
    welch = stats.ttest_ind(noise[:, 0] / 2, noise[:, 1] / 2, equal_var=False).confidence_interval()
    assert (result.n, *ends(result)) == pytest.approx((6, 505 + welch.low, 505 + welch.high))


@pytest.mark.parametrize("statistic", STATISTICS)
@pytest.mark.parametrize("claim", ["higher", "lower", "not-lower", "not-higher", "same"])
@pytest.mark.parametrize("gain", [0, 0.1])
def test_differences_with_no_spread_show_nothing(statistic, claim, gain):
    b = np.random.default_rng(0).normal(700, 100, size=(10, 3))
    options = {"claim": claim, "margin": 0.05 if claim == "same" else None, "statistic": statistic}
    assert compare(b[:, 0] + gain, b[:, 0], **options).verdict == "inconclusive"
    assert compare(b + gain, b, strata=True, **options).verdict == "inconclusive"


def test_a_few_top_scores_dont_show_that_a_system_never_varies():
    half = [0, 100] * 15  # Three top scores in a row come from this system one time in eight.
    assert compare([100] * 3, half, paired=False, claim="higher").verdict == "inconclusive"
    assert compare(half, [100] * 3, paired=False, claim="lower").verdict == "inconclusive"
    assert compare([100] * 30, half, paired=False, claim="higher").verdict == "meets"


def test_only_many_equal_outcomes_show_the_same():
    assert compare([1, 0] * 5, [1, 0] * 5, claim="same", margin=0.05).verdict == "inconclusive"
    assert compare([1, 0] * 50, [1, 0] * 50, claim="same", margin=0.05).verdict == "meets"
    assert compare([1, 0] * 50, [1, 0] * 50, claim="higher").verdict == "inconclusive"


@pytest.mark.parametrize("statistic", STATISTICS)
@pytest.mark.parametrize("one", [1, 85.7])
def test_one_unit_gives_no_interval(statistic, one):
    assert ends(estimate([one], statistic=statistic)) == (None, None)
    assert ends(compare([one], [0, 1, 0] * 3, paired=False, statistic=statistic)) == (None, None)
    assert mean_interval([one]).low is None


@pytest.mark.parametrize(
    ("claim", "margin", "verdict"),
    [
        *[("higher", None, "meets"), ("higher", 3, "inconclusive"), ("higher", 8, "fails")],
        *[("lower", None, "fails"), ("not-lower", None, "meets"), ("not-higher", None, "fails")],
        *[("not-higher", 3, "inconclusive"), ("not-higher", 8, "meets")],
        *[("same", 2, "fails"), ("same", 6, "inconclusive"), ("same", 8, "meets")],
    ],
)
def test_each_claim_has_three_verdicts(claim, margin, verdict):
    a, b = [14, 25, 36], [10, 20, 30]  # Student's interval is [2.52, 7.48].
    mirrored = {"higher": "lower", "lower": "higher", "not-lower": "not-higher", "not-higher": "not-lower"}
    assert compare(a, b, claim=claim, margin=margin).verdict == verdict
    assert compare(b, a, claim=mirrored.get(claim, claim), margin=margin).verdict == verdict


def test_rounding_is_no_difference():
    assert compare([0.1 + 0.2], [0.3], claim="higher", descriptive=True).verdict == "fails"
    assert estimate([0.7, 0.1], at_least=0.4, descriptive=True).verdict == "meets"


def test_several_baselines_are_corrected_and_the_least_favourable_decides():
    a, near, far = np.array([14, 25, 36]), np.array([11, 21, 31]), np.array([0, 10, 20])
    assert compare(a, near, claim="higher", margin=1).verdict == "meets"
    result = compare(a, {"far": far, "near": near}, claim="higher", margin=1)
    assert (result.verdict, result.baseline, result.b) == ("inconclusive", "near", 21)
    assert ends(result) == pytest.approx(tuple(stats.ttest_rel(a, near).confidence_interval(0.975)))
    assert result.baselines["far"].verdict == "meets"
    assert compare(a, {"far": far, "near": near}, claim="lower").baseline == "far"


def test_the_units_needed_would_settle_it():
    def with_units(n):
        x = stats.norm.ppf((np.arange(n) + 0.5) / n)
        return stats.ttest_1samp(0.5 + x / x.std(ddof=1), 0).pvalue < 0.05

    needed = estimate([-0.5, 0.5, 1.5], at_least=0).units_needed
    assert with_units(needed) and not with_units(needed - 1)
    assert estimate([1] * 20, at_least=0.95).units_needed == np.ceil(np.log(0.025) / np.log(0.95))
    assert estimate([-1, 0, 1], at_least=0).units_needed is None


@pytest.mark.parametrize("statistic", STATISTICS)
@pytest.mark.parametrize("paired", [True, False])
def test_the_order_of_units_changes_no_digit(statistic, paired):
    rng = np.random.default_rng(0)
    (a, b), order = rng.exponential(size=(2, 50, 4)).round(1), rng.permutation(50)
    options = {"statistic": statistic, "paired": paired, "claim": "higher"}
    assert compare(a[:, 0], b[:, 0], **options) == compare(a[order, 0], b[order, 0], **options)
    assert compare(a, b, strata=True, **options) == compare(a[order], b[order], strata=True, **options)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: value([1, 2]), "exactly one value"),
        (lambda: value(np.nan), "NaN"),
        (lambda: estimate([]), "at least one"),
        (lambda: estimate([[1, 2], [3, 4]]), "flat list"),
        (lambda: estimate([1, 2], strata=True), "runs × tasks"),
        (lambda: estimate([1, 2], statistic="mode"), "mean, median, iqm"),
        (lambda: estimate([1, 2], at_least=2, at_most=1), "nothing could meet"),
        (lambda: estimate([1, 2], level=95), "between 0 and 1"),
        (lambda: compare([1, 2], [1, 2, 3]), "paired=False"),
        (lambda: compare([1, 2], [1, 3], claim="same"), "needs a `margin`"),
        (lambda: compare([1, 2], [1, 3], claim="higher", margin=-1), "not negative"),
        (lambda: compare([1, 2], [1, 3], claim="better"), "higher, lower"),
        (lambda: compare([1, 2], {}), "no baseline"),
        (lambda: mean_interval([1, np.inf]), "finite"),
    ],
)
def test_unusable_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.filterwarnings("ignore:Precision loss")
@pytest.mark.parametrize("runs", [2, 3, 30])
@pytest.mark.parametrize("others", [[0.9, 0.8, 0.9], [0.6, 0.2, 0.6], [0.5, 0.7]])
def test_a_side_without_spread_is_never_narrower_than_welch(runs, others):
    for a, b in (([1.0] * runs, others), (others, [1.0] * runs)):
        low, high = stats.ttest_ind(a, b, equal_var=False).confidence_interval()
        found = compare(a, b, paired=False)
        assert found.ci_low <= low and found.ci_high >= high
