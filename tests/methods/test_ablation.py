import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from kb.checks.builtin.contract import cag as adapter
from kb.checks.inputs import Inputs
from kb.methods.ablation import cag
from tests.methods.contract_cards import conditions, faulty, lint, run, write_check

ARMS = "unit: u, full: full, collapsed: collapsed, margin: 0.2"
ALL = f"{ARMS}, matched_null: matched, oracle: oracle"
TRIALS = 400


def scores(n=40, **means):
    """Units differ a hundred times more than arms do, so only a paired test sees anything."""
    rng = np.random.default_rng(1)
    level = rng.normal(0, 100, n)
    return {"u": range(n)} | {name: level + mean + rng.normal(0, 0.1, n) for name, mean in means.items()}


def rate(draw, n, margin=0, trials=TRIALS):
    rng = np.random.default_rng(n)
    return np.mean([cag(*draw(rng, n), margin=margin, seed=s).verdict == "meets" for s in range(trials)])


def skewed_collapse(noise):
    """The hardest case: both differences share a long left tail, which a small sample seldom shows."""
    return lambda rng, n: (rng.normal(0, 0.05, n), noise(rng, n), rng.normal(0, 0.05, n))


NO_EFFECT = {
    "normal": lambda rng, n: rng.normal(size=(3, n)),
    "lognormal": lambda rng, n: rng.lognormal(size=(3, n)),
    "successes": lambda rng, n: rng.random((3, n)) < 0.7,
    "format only": lambda rng, n: rng.normal(size=(3, n)) + np.array([[5], [0], [0]]),
    "format only, successes": lambda rng, n: rng.random((3, n)) < np.array([[1], [0.3], [0.3]]),
    "exponential in one arm": skewed_collapse(lambda rng, n: rng.exponential(size=n) - 1),
    "lognormal in one arm": skewed_collapse(lambda rng, n: rng.lognormal(size=n) - np.exp(0.5)),
}


@pytest.mark.parametrize("n", [10, 30])
@pytest.mark.parametrize("noise", NO_EFFECT)
def test_no_effect_meets_in_at_most_5_percent_of_trials(noise, n):
    assert rate(NO_EFFECT[noise], n) <= 0.05


def test_an_effect_equal_to_the_margin_is_no_effect():
    assert rate(lambda rng, n: rng.normal(size=(3, n)) + np.array([[1], [0], [1]]), 15, margin=1) <= 0.05
    assert cag([0.4] * 20, [0.3] * 20, [0.4] * 20, margin=0.1).verdict == "fails"


def test_it_has_power():
    assert rate(lambda rng, n: rng.normal(size=(3, n)) + np.array([[1], [0], [1]]), 50, trials=100) >= 0.9
    assert rate(lambda rng, n: rng.random((3, n)) < np.array([[0.9], [0.5], [0.9]]), 50, trials=100) >= 0.85


def test_the_rule_of_twice_the_null_fires_on_noise_half_the_time():
    rng = np.random.default_rng(0)
    results = [cag(*rng.normal(size=(3, 9)), margin=0) for _ in range(TRIALS)]
    assert 0.4 < np.mean([r.cag.mean > 2 * r.null_gap.mean for r in results]) < 0.6
    assert {(r.verdict, r.cag.low) for r in results} == {("inconclusive", None)}


def test_the_interval_is_the_wider_of_student_and_a_plain_bootstrap_t():
    d = np.random.default_rng(2).exponential(size=40)
    drawn = d[np.random.default_rng(7).integers(0, 40, (2000, 40))]
    pivots = (drawn.mean(axis=1) - d.mean()) / stats.sem(drawn, axis=1)
    low, high = d.mean() - np.quantile(pivots, [0.995, 0.005]) * stats.sem(d)
    student = stats.ttest_1samp(d, 0).confidence_interval(0.99)
    gap = cag(d, np.zeros(40), margin=0, seed=7).cag
    assert (gap.low, gap.high) == pytest.approx((min(low, student.low), max(high, student.high)))
    assert gap.high > student.high


def test_ten_tied_successes_do_not_prove_equivalence():
    few, many = (cag([1] * n, [1] * n, [1] * n, margin=0.05) for n in (10, 200))
    assert few.cag.high == pytest.approx(2.5758 * 2**0.5 / 12, rel=1e-4)
    assert (few.about_zero, few.verdict, many.about_zero, many.verdict) == (
        False,
        "inconclusive",
        True,
        "fails",
    )


def test_coarse_scores_keep_a_usable_interval():
    assert cag([10] * 20, [0] * 19 + [10], [10] * 20, margin=5).verdict == "meets"


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(2, 50), st.integers(2, 50)), min_size=10, max_size=30))
def test_swapping_the_arms_mirrors_the_interval(rows):
    a, b = np.array(rows).T
    there, back = cag(a, b, margin=0).cag, cag(b, a, margin=0).cag
    assert there.low <= there.mean <= there.high
    assert (there.low, there.high) == pytest.approx((-back.high, -back.low), abs=1e-9)


@pytest.mark.parametrize("arms", [([], []), ([1, 2], [1]), ([1], [np.nan]), ([1], [2], [1, 2])])
def test_unusable_arrays_are_refused(arms):
    with pytest.raises(ValueError, match="must"):
        cag(*arms, margin=0)


@pytest.mark.parametrize(
    ("collapsed", "matched", "oracle", "outcome", "reading"),
    [
        (-1, 0, 0.5, "meets", "contract-use"),
        (-1, -1, 0.5, "fails", "format-sensitivity"),
        (0, 0, 1, "fails", "unused"),
        (0, 0, 0, "fails", "not-needed"),
        (1, 0, 0, "fails", "no-utility"),
        (-0.2, 0, 0, "inconclusive", "undetermined"),
    ],
)
def test_readings(base, collapsed, matched, oracle, outcome, reading):
    result = run(base, "cag", ALL, scores(full=0, collapsed=collapsed, matched=matched, oracle=oracle))
    assert (result["outcome"], result["values"]["reading"]) == (outcome, reading)
    gaps = [result["values"][name] for name in ("cag", "null_gap", "oracle_gap")]
    assert gaps == pytest.approx([-collapsed, -matched, oracle], abs=0.06)


def test_no_null_retraining_and_few_clusters_are_inconclusive(base):
    table = scores(full=0, collapsed=-1, matched=0, oracle=0) | {"scene": [i % 4 for i in range(40)]}
    for params, why in [
        (ARMS, "no matched null"),
        (f"{ALL}, regime: retrained", "retrained"),
        (f"{ALL}, cluster: scene", "the scores cover 4"),
    ]:
        result = run(base, "cag", params, table)
        assert (result["outcome"], why in result["why"]) == ("inconclusive", True)


def test_the_run_records_both_conditions_against_the_margin(base):
    run(base, "cag", ALL, scores(full=0, collapsed=-1, matched=-1, oracle=0))
    found = [(each["name"], each["bound"]["above"], each["outcome"]) for each in conditions(base)[:2]]
    assert found == [("cag", 0.2, "meets"), ("beyond_null", 0.2, "fails")]


def test_a_descriptive_gap_needs_no_interval_but_a_tie_is_still_no_gain():
    assert cag([1, 3], [0, 1], [1, 3], margin=1).verdict == "inconclusive"
    assert cag([1, 3], [0, 1], [1, 3], margin=1, descriptive=True).verdict == "meets"
    assert cag([1, 3], [1, 3], [1, 3], margin=0, descriptive=True).verdict == "fails"
    assert cag([1, 3], [0, 1], margin=1, descriptive=True).verdict == "inconclusive"


def test_row_order_changes_nothing_and_faulty_tables_are_errors(base):
    table = scores(full=0, collapsed=-1, matched=0, oracle=0)
    backwards = {name: values[::-1] for name, values in table.items()}
    assert run(base, "cag", ALL, table)["values"] == run(base, "cag", ALL, backwards)["values"]
    for each in faulty(table, "matched"):
        assert run(base, "cag", ALL, each)["outcome"] == "error"


def test_lint_refuses_the_full_arm_as_its_own_null(base):
    assert "named twice" in lint(base, "cag", f"{ARMS}, matched_null: Full")


def test_the_figure_sets_cag_beside_null_and_oracle(base):
    write_check(base, "cag", ALL, scores(full=0, collapsed=-3, matched=-1, oracle=4))
    params = adapter.Params(
        unit="u", full="full", collapsed="collapsed", matched_null="matched", oracle="oracle", margin=0
    )
    (series,) = adapter.measure(Inputs(base.root, "data/log.csv", {}, lambda *_: None), params).figure.series
    expected = {"CAG": 3, "null gap": 1, "CAG − null gap": 2, "oracle gap": 4}
    assert dict(zip(series.x, series.y, strict=True)) == pytest.approx(expected, abs=0.06)


def test_each_delta_j_stands_alone(base):
    common = "unit: u, full: full, margin: 0.2, without_where: w, null_where: same"
    three = f"{common}, without_dep: d, null_dep: same, without_neg: g, null_neg: rank2, full_rank: rank"
    table = scores(full=0, same=0, w=-1, d=-2, rank=50, rank2=50, g=47)
    result = run(base, "delta-j", f"{three}, rank_margin: 1", table)
    assert result["outcome"] == "meets"
    gaps = [result["values"][f"delta_j_{key}"] for key in ("where", "dep", "neg")]
    assert gaps == pytest.approx([1, 2, 3], abs=0.06)
    result = run(base, "delta-j", f"{three}, rank_margin: 4")
    assert (result["outcome"], result["why"].startswith("negative evidence:")) == ("fails", True)
    result = run(base, "delta-j", f"{common}, without_dep: d")
    assert (result["outcome"], result["values"]["delta_j_neg"]) == ("inconclusive", None)
    for each in faulty(table, "w"):
        assert run(base, "delta-j", common, each)["outcome"] == "error"
    assert "go together" in lint(base, "delta-j", three)
    assert "named twice" in lint(base, "delta-j", f"{common}, without_dep: w")
