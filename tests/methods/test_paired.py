import csv
import json
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from kb.methods.observability.decisions import (
    geometry_cases,
    matches,
    observability_status,
    supervision_status,
)
from kb.methods.observability.gaps import gap_closed, reproduces
from kb.methods.paired import (
    difference_estimate,
    equivalent,
    median_estimate,
    paired_bootstrap,
    simultaneous_intervals,
    stable_gain,
)
from tests.support import CHECK, shared
from tools.experiments.paired_coverage import false_gains

SEED = 20260927
RULE = "min_gain: 0.02, min_not_worse: 0.75"
VARIANTS = f"s0: s0, s1: s1, s2: s2, s3: s3, {RULE}"
REGIONS = "base: s0, oracle: best, min_gap: 0.02, margin: 0.02, min_coverage: 0.75"
WOBBLE = np.linspace(-0.002, 0.002, 12)


def card(base, method, params, expect="{}", more=""):
    base.card(
        CHECK,
        f"verifies: CLM-tail-within-budget\nbasis: reanalysis\nmethod: {method}\ndata: data/scenes.csv\n"
        f"params: {{unit: scene, {params}}}\nexpect: {expect}\n{more}",
    )


def run(base, method, params, table, expect="{}", more=""):
    if isinstance(table, dict):
        rows = zip(*np.broadcast_arrays(*table.values()), strict=True)
        lines = (f"room{i}," + ",".join(map(str, row)) for i, row in enumerate(rows))
        table = "\n".join(["scene," + ",".join(table), *lines]) + "\n"
    base.write("data/scenes.csv", table)
    card(base, method, params, expect, more)
    return base.json("run", CHECK)["runs"][0]


def rows(name):
    return list(csv.DictReader(shared(f"data/{name}.csv").read_text().splitlines()))


def experiment():
    scenes = rows("mss_per_scene")
    column = {name: np.array([float(row[name]) for row in scenes]) for name in list(scenes[0])[1:]}
    s0 = column["s0_query_absrel"]
    errors = {name: s0 - column[f"gain_s0_minus_{name}"] for name in ("s1", "s2", "s3")}
    lines = ["scene,s0,s1,s2,s3,best"]
    for row, *numbers in zip(scenes, s0, *errors.values(), s0 - column["gap_s0_minus_oracle"], strict=True):
        lines.append(",".join(map(str, [row["scene"], *numbers])))
    return "\n".join(lines)


def errors(free, surface, both):
    return {"s0": 0.5 + WOBBLE, "s1": 0.5 - free, "s2": 0.5 - surface - WOBBLE, "s3": 0.5 - both + WOBBLE / 2}


def regions(unobserved, observed):
    table = {}
    for name, gap in {"obs0": unobserved, "obs1": unobserved, "obs2plus": observed}.items():
        table |= {f"{name}_pixels": 50, f"{name}_s0": 0.1 + gap + WOBBLE, f"{name}_best": 0.1}
    return table


def test_every_published_interval_reproduces():
    scenes, published = rows("mss_per_scene")[::-1], rows("mss_published")
    assert len(published) == 6
    for row in published:
        found = paired_bootstrap(
            [float(s[row["column"]]) for s in scenes], [s["scene"] for s in scenes], seed=SEED
        )
        expected = [float(row[name]) for name in ("mean", "ci95_lo", "ci95_hi")]
        assert [found.mean, found.ci_low, found.ci_high] == pytest.approx(expected, abs=1e-12, rel=0)


def test_the_published_gap_through_a_card_in_any_row_order(base):
    header, *lines = shared("data/mss_per_scene.csv").read_text().splitlines()
    table = "\n".join([header, *lines[5:], *lines[:5]])
    result = run(
        base, "paired-bootstrap", f"column: gap_16g_10k, seed: {SEED}", table, "{ci_low: {min: 0.1}}"
    )
    values = result["values"]
    assert result["outcome"] == "meets"
    assert [values["ci_low"], values["ci_high"]] == pytest.approx(
        [0.13478736706216224, 0.3026392681445085], abs=1e-12, rel=0
    )
    worked = {
        "mean": 0.213435,
        "loso_min": 0.185320,
        "loso_max": 0.226775,
        "top1": 0.182804,
        "top3": 0.447419,
    }
    worked |= {"n": 17, "improved": 16, "tied": 1, "worse": 0}
    assert {name: values[name] for name in worked} == pytest.approx(worked, abs=5e-7)
    bars = json.loads(base.records("runs")[0].read_text())["record"]["figure"]["series"][0]
    assert (bars["x"][0], bars["y"][0], bars["x"][-1]) == ("ai_009_001", 0, "ai_034_001")


def test_the_published_verdict_and_its_case(base):
    status = run(
        base, "supervision-status", f"{VARIANTS}, seed: {SEED}, claim: SURFACE_DOMINANT", experiment()
    )
    assert (status["outcome"], status["values"]["matches"]) == ("meets", ["SURFACE_DOMINANT"])
    cases = run(base, "geometry-cases", f"{VARIANTS}, seed: {SEED}, claim: F", experiment())
    # Case E needs S1's gain ruled out. One scene skews that gain, so its interval reaches past 0.02.
    assert (cases["outcome"], cases["values"]["matches"]) == ("fails", ["INCONCLUSIVE"])
    closed = run(base, "gap-closed", f"base: s0, variant: s3, oracle: best, seed: {SEED}", experiment())
    assert closed["values"]["fraction"] == pytest.approx(0.04937216638182306 / 0.21351103851327133)
    assert closed["values"]["base_gap_ci_low"] == pytest.approx(0.13503655977378415, abs=1e-12)


@settings(max_examples=30)
@given(st.lists(st.floats(-1e3, 1e3), min_size=2, max_size=30), st.integers(0, 99))
def test_summaries_match_brute_force(differences, seed):
    n, values = len(differences), np.array(differences)
    found = paired_bootstrap(values, range(n), resamples=100, seed=seed)
    as_text = values[[int(name) for name in sorted(map(str, range(n)))]]
    means = as_text[np.random.default_rng(seed).integers(0, n, (100, n))].mean(axis=1)
    assert [found.ci_low, found.ci_high] == np.percentile(means, [2.5, 97.5]).tolist()
    left_out = [np.delete(values, i).mean() for i in range(n)]
    assert (found.loso_min, found.loso_max) == pytest.approx((min(left_out), max(left_out)), abs=1e-9)
    assert found.tied == sum(abs(x) <= 1e-8 for x in differences)


def test_memory_is_bounded():
    tracemalloc.start()
    paired_bootstrap(np.arange(100_000.0), resamples=200)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60e6  # One draw of all indices and their values takes 320 MB.


def test_picking_the_best_variant_fools_only_the_plain_interval():
    rng, plain, together = np.random.default_rng(0), 0, 0
    for _ in range(300):
        gains = rng.normal(size=(17, 3))
        best = gains.mean(axis=0).argmax()
        plain += paired_bootstrap(gains[:, best], resamples=300).ci_low > 0
        together += simultaneous_intervals(gains, resamples=300)[best][0] > 0
    assert together <= 15 < plain


def test_the_simultaneous_interval_approaches_sidaks():
    gains = np.random.default_rng(1).normal(size=(400, 3)) * [1, 10, 100]
    halves = [(high - low) / 2 for low, high in simultaneous_intervals(gains, resamples=4000)]
    assert halves == pytest.approx(stats.norm.ppf((1 + 0.95 ** (1 / 3)) / 2) * stats.sem(gains), rel=0.04)
    assert simultaneous_intervals([[0.0]] * 11 + [[1.0]]) == [None]


def test_rivals_withhold_a_marginal_gain(base):
    noise = np.random.default_rng(2).normal(size=(17, 4))
    noise = (noise - noise.mean(axis=0)) / noise.std(axis=0, ddof=1)
    table = {"old": 9, "new": 9 - 0.55 - noise[:, 0], **{f"v{i}": 8 - noise[:, i] for i in (1, 2, 3)}}
    params = "a: old, b: new, min_gain: 0.02, min_not_worse: 0.5"
    assert run(base, "stable-gain", params, table)["outcome"] == "meets"
    result = run(base, "stable-gain", f"{params}, rivals: [v1, v2, v3], rivals_replace: b", table)
    assert result["outcome"] == "inconclusive"
    assert result["values"]["rivals"]["v2"]["mean"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("gains", "expected"),
    [
        (0.30 - 0.28 + WOBBLE, True),
        (0.019 + WOBBLE / 10, False),
        (0.019 + 2 * WOBBLE, None),
        ([0.5] * 12, None),
        ([0] * 12, None),
        ([0.1] * 9 + [-0.001] * 3, True),
        ([0.1] * 8 + [-0.001] * 4, None),
        ([1] * 4 + [-0.001] * 8, False),
        ([1] + [0] * 11, None),
        ([1] * 9, None),
    ],
)
def test_the_rule_for_a_stable_gain(gains, expected):
    assert stable_gain(paired_bootstrap(gains, resamples=500), 0.02, 0.75) is expected


def conditions(base):
    latest = json.loads(base.records("runs")[0].read_text())["record"]
    return [(each["name"], each["outcome"], each.get("uncertain", False)) for each in latest["conditions"]]


@pytest.mark.parametrize(
    ("n", "more", "status"),
    [(12, "", "consistent"), (13, "", "supported"), (12, "descriptive: true", "supported")],
)
def test_a_share_that_only_its_value_reaches_is_a_weak_pass(base, n, more, status):
    """With every unit better, the exact low end is 0.025^(1/n): 0.735 for 12 units, and 0.753 for 13."""
    gains = 0.1 + np.linspace(-0.002, 0.002, n)
    more += "\ncontrol: {params: {column: loss}}"
    run(base, "stable-gain", f"column: gain, {RULE}", {"gain": gains, "loss": -gains}, more=more)
    assert base.status() == status
    assert conditions(base) == [("mean", "meets", False)] * 2 + [
        ("not_worse", "meets", status == "consistent")
    ]


def test_a_status_that_only_values_show_is_a_weak_pass_by_expect_too(base):
    more = "control: {params: {s1: s2, s2: s1}}"
    run(
        base,
        "supervision-status",
        VARIANTS,
        errors(0, 0.1, 0.1),
        "{status: {equals: SURFACE_DOMINANT}}",
        more,
    )
    assert base.status() == "consistent"


@pytest.mark.parametrize("bound", ["{min: 0}", "{above: 0}", "{min: -0.01}"])
def test_identical_columns_show_nothing(base, bound):
    table = {"x": [0, 1] * 6, "y": [0, 1] * 6}
    assert (
        run(base, "paired-bootstrap", "a: x, b: y", table, f"{{ci_low: {bound}}}")["outcome"]
        == "inconclusive"
    )


def test_a_few_wins_and_no_loss_are_no_gain():
    assert stats.binomtest(4, 4, alternative="greater").pvalue > 0.025
    assert difference_estimate([1] * 4 + [0] * 8).low < 0 < difference_estimate([1] * 9 + [0] * 3).low


def test_the_percentile_interval_is_reported_and_does_not_decide(base):
    gains = 0.6 + np.array([1, -1] * 6)
    result = run(base, "paired-bootstrap", "column: d", {"d": gains}, "{ci_low: {above: 0}}")
    assert stats.ttest_1samp(gains, 0).confidence_interval().low < 0 < result["values"]["ci_low"]
    assert result["outcome"] == "inconclusive"


def test_skewed_units_fool_only_the_percentile_interval():
    found = false_gains("skewed", 10, trials=300)
    assert found["one, deciding"] <= 0.06 < 0.09 < found["one, percentile"]


@pytest.mark.parametrize("n", [6, 17, 40])
def test_the_median_has_scipys_interval(n):
    values = np.random.default_rng(n).exponential(size=n)
    found = median_estimate(values)
    assert (found.low, found.high) == tuple(stats.quantile_test(values).confidence_interval())


def test_the_interval_of_the_fraction_holds_the_true_one():
    rng, held, widths = np.random.default_rng(0), 0, []
    for _ in range(200):
        gap = rng.normal(1, 0.5, 17)
        found = gap_closed(gap, gap - rng.normal(0.3, 0.2, 17), 0 * gap, resamples=100).fraction_estimate
        held += found.low <= 0.3 <= found.high
        widths.append(found.high - found.low)
    assert held >= 185
    assert np.median(widths) < 0.5


def test_a_wide_interval_is_not_about_zero():
    assert equivalent(paired_bootstrap([1, -1] * 6), 0.02) is None


@pytest.mark.parametrize(
    ("gains", "status", "cases"),
    [
        ((0.1, 0, 0.1), ["FREE_SPACE_DOMINANT"], ["D"]),
        ((0, 0.1, 0.1), ["SURFACE_DOMINANT"], ["E"]),
        ((0.1, 0.1, 0.2), ["COMPLEMENTARY"], ["F"]),
        ((0, 0.1, 0.2), ["COMPLEMENTARY", "SURFACE_DOMINANT"], ["E", "F"]),
        ((0.1, 0.1, 0.1), ["INCONCLUSIVE"], ["INCONCLUSIVE"]),
        ((0, 0, 0), ["NO_CLEAR_GAIN"], ["INCONCLUSIVE"]),
        ((0, 0, -0.1), ["HARMFUL", "NO_CLEAR_GAIN"], ["INCONCLUSIVE"]),
        (
            (0, 0, np.array([0.3, -0.3] * 6) + 0.31 * (np.arange(12) % 4 == 1)),
            ["INCONCLUSIVE"],
            ["INCONCLUSIVE"],
        ),
    ],
)
def test_the_supervision_table(gains, status, cases):
    table = np.column_stack(np.broadcast_arrays(*errors(*gains).values()))
    decision = supervision_status(table, min_gain=0.02, min_not_worse=0.75, resamples=300)
    assert (matches(decision.findings), matches(geometry_cases(decision))) == (status, cases)


def by_region(gaps, pixels=(1, 1, 1)):
    gaps = np.column_stack([gap + WOBBLE for gap in gaps])
    pixels = np.broadcast_to(pixels, gaps.shape)
    return observability_status(gaps, pixels, min_gap=0.02, margin=0.02, min_coverage=0.9, resamples=300)


@pytest.mark.parametrize(
    ("gaps", "both", "status", "cases"),
    [
        ((0.2, 0.2, 0), 0, ["UNOBSERVED_REGION_DOMINANT"], ["A"]),
        ((0.2, 0.2, 0.2), 0.1, ["MIXED", "OBSERVED_REGION_FAILURE"], ["B", "F"]),
        ((0, 0, 0.2), 0, ["OBSERVED_REGION_FAILURE"], ["C"]),
        ((0, 0, 0), 0, ["INCONCLUSIVE"], ["INCONCLUSIVE"]),
        ((0.2, 0.2, np.array([0.3, -0.3] * 6)), 0, ["INCONCLUSIVE"], ["INCONCLUSIVE"]),
    ],
)
def test_the_observability_table(gaps, both, status, cases):
    table = np.column_stack(np.broadcast_arrays(*errors(0, 0, both).values()))
    supervision = supervision_status(table, min_gain=0.02, min_not_worse=0.75, resamples=300)
    decision = by_region(gaps)
    assert (matches(decision.findings), matches(geometry_cases(supervision, decision))) == (status, cases)


def test_regions_are_weighted_by_pixels_and_need_coverage():
    assert by_region((0.4, 0, 0), (1, 3, 1)).differences["unobserved"].mean == pytest.approx(0.1)
    decision = by_region((0.2, 0.2, 0.2), [(1, 1, 1)] * 10 + [(1, 1, 0)] * 2)
    assert (matches(decision.findings), decision.differences["observed"].n) == (["INCONCLUSIVE"], 10)


def test_an_empty_cell_is_allowed_only_in_an_empty_region(base):
    table = regions(0.2, 0.2) | {"obs2plus_s0": ["", *(0.3 + WOBBLE[1:])]}
    assert run(base, "observability-status", f"{REGIONS}, claim: MIXED", table)["outcome"] == "error"
    table["obs2plus_pixels"] = [0] + [50] * 11
    result = run(base, "observability-status", f"{REGIONS}, claim: MIXED", table)
    assert (result["outcome"], result["values"]["observed_empty_scenes"]) == ("meets", 1)


@pytest.mark.parametrize("oracle", [0.5 + np.array([0.2, -0.21] * 6), 0.6 + WOBBLE])
def test_no_fraction_of_a_gap_that_is_not_shown(oracle):
    found = gap_closed([0.5] * 12, [0.4] * 12, oracle, resamples=300)
    assert (found.fraction, found.gap_closed.mean) == (None, pytest.approx(0.1))


def test_reproduction_holds_its_edge_and_no_nan():
    assert reproduces(0.4, 0.3, 0.1)
    assert not reproduces(0.4001, 0.3, 0.1)
    assert not reproduces(np.nan, np.nan, 1)


def test_opposite_deviations_do_not_cancel_unit_by_unit(base):
    table = {"now": [0.1, 0.3], "then": [0.3, 0.1]}
    assert (
        run(base, "baseline-reproduction", "earlier: {now: then}, tolerance: 0.01", table)["outcome"]
        == "fails"
    )


def test_a_scene_is_not_its_own_donor(base):
    table = errors(0, 0, -0.1) | {"from": "room3"}
    result = run(base, "wrong-scene-damage", "own: s0, wrong: s3, donor: from, margin: 0.02", table)
    assert "own donor" in result["reasons"][0]


GOOD = errors(0, 0.1, 0.1) | {"best": 0.3} | regions(0.2, 0.2)
BAD = errors(0, 0, 0) | {"best": 0.3, "s3": 0.501} | regions(0.2, 0)
CARDS = {
    "paired-bootstrap": ("a: s0, b: s3", "{ci_low: {min: 0.02}}"),
    "stable-gain": (f"a: s0, b: s3, {RULE}", "{}"),
    "baseline-reproduction": ("expected: {s3: 0.4}, tolerance: 0.001", "{}"),
    "gap-closed": ("base: s0, variant: s3, oracle: best", "{fraction: {equals: 0.5, tolerance: 0.001}}"),
    "wrong-scene-damage": ("own: s3, wrong: s0, margin: 0.02", "{}"),
    "observability-status": (f"{REGIONS}, claim: MIXED", "{}"),
    "supervision-status": (f"{VARIANTS}, claim: SURFACE_DOMINANT", "{}"),
    "geometry-cases": (f"{VARIANTS}, regions: {{{REGIONS}}}, claim: B", "{}"),
}


@pytest.mark.parametrize("method", CARDS)
def test_good_input_meets_and_nothing_else_does(base, method):
    params, expect = CARDS[method]

    def outcome(table):
        return run(base, method, params, table, expect)["outcome"]

    assert outcome(BAD) == "fails"
    assert outcome(GOOD) == "meets"
    header, *lines = base.read("data/scenes.csv").splitlines()
    assert outcome(header) == "error"
    assert outcome("\n".join([header, *lines, lines[0]])) == "error"
    for hole in ("nan", ""):
        assert outcome(GOOD | {name: [hole] + ["0.4"] * 11 for name in ("s3", "obs1_s0")}) == "error"
    if method != "baseline-reproduction":
        assert outcome("\n".join([header, lines[5], lines[6]])) == "inconclusive"
        assert outcome("\n".join([header, lines[5]])) in ("inconclusive", "fails")


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("paired-bootstrap", "a: s0"),
        ("paired-bootstrap", "column: d, a: s0, b: s1"),
        ("paired-bootstrap", "a: s0, b: S0"),
        ("paired-bootstrap", "a: s0, b: s1, rivals: s2"),
        ("stable-gain", "column: d"),
        ("baseline-reproduction", "tolerance: 0.1"),
        ("observability-status", REGIONS.replace("margin: 0.02", "margin: 0.1")),
        ("geometry-cases", f"{VARIANTS}, claim: A"),
    ],
)
def test_lint_catches_bad_parameters(base, method, params):
    base.write("data/scenes.csv", "scene\na\n")
    card(base, method, params, "{n: {min: 1}}")
    assert any(CHECK in str(finding) and finding["severity"] == "error" for finding in base.findings())


@pytest.mark.parametrize(
    ("values", "units"), [([], None), ([1, np.nan], None), ([1, 2], "aa"), ([1, 2], "a")]
)
def test_unusable_differences_are_refused(values, units):
    with pytest.raises(ValueError, match="must"):
        paired_bootstrap(values, units)
