"""NAVSIM's result files, in the layouts that its scripts write."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from kb.methods.driving import score_estimate, score_interval, two_stage_range
from tests.support import CHECK, CLAIM, shared

BASIC = "no_at_fault_collisions,drivable_area_compliance,driving_direction_compliance"
V1 = f",token,valid,{BASIC},ego_progress,time_to_collision_within_bound,comfort,score\n"
V2 = f"{BASIC},traffic_light_compliance,ego_progress,time_to_collision_within_bound,lane_keeping,"
V2 += "history_comfort,two_frame_extended_comfort"
ROWS = "0,a,True,1,1,1,1,1,1,1\n1,b,True,1,1,0.5,0.4,1,1,{}\n"
V10, V11 = ROWS.format(0.375), ROWS.format(0.75)
TWO = ",".join(f"{name}_stage_{stage}" for stage in ("one", "two") for name in V2.split(","))
# Scene a scores 1 and leads to c and d, weighted 3 to 1. Scene b scores 0.5 and leads to e and f, equally.
# So stage two is the mean of 0.875 and 0.5, and the benchmark's score is (1 × 0.875 + 0.5 × 0.5)/2.
TWO_STAGE = f""",token,valid,{TWO},score
0,a,True,1,1,1,1,1,1,1,1,1,,,,,,,,,,1
1,b,True,0.5,1,1,1,1,1,1,1,1,,,,,,,,,,0.5
2,c,True,,,,,,,,,,1,1,1,1,1,1,1,1,1,1
3,d,True,,,,,,,,,,1,1,0.5,1,1,1,1,1,1,0.5
4,e,True,,,,,,,,,,1,1,1,1,1,1,1,1,1,1
5,f,True,,,,,,,,,,1,0,1,1,1,1,1,1,1,0
6,extended_pdm_score_stage_one,True,0.75,1,1,1,1,1,1,1,1,,,,,,,,,,0.75
7,extended_pdm_score_stage_two,True,,,,,,,,,,1,0.75,0.9375,1,1,1,1,1,1,0.6875
8,extended_pdm_score_combined,True,0.75,1,1,1,1,1,1,1,1,1,0.75,0.9375,1,1,1,1,1,1,0.5625
"""


def run(base, method, table, more=""):
    base.write("data/log.csv", table)
    base.card(CHECK, f"verifies: {CLAIM}\nbasis: reanalysis\nmethod: {method}\ndata: data/log.csv\n{more}")
    result = base.json("run", CHECK)["runs"][0]
    return result["outcome"], result["values"], "\n".join(result["reasons"])


def test_the_shared_files(base):
    outcome, values, _ = run(
        base, "pdms", shared("data/navsim/v1.0.csv").read_bytes(), "params: {score: score}"
    )
    assert (outcome, values["navsim"], values["mean"]) == ("meets", "v1.0", pytest.approx(0.450086, abs=5e-7))
    table = shared("data/navsim/two-stage.csv").read_bytes()
    outcome, values, _ = run(base, "epdms", table, "params: {score: score}")
    assert (outcome, values["n"], values["stage_one"], values["combined"]) == ("meets", 8, 1, 1)


@pytest.mark.parametrize(
    ("table", "params", "outcome", "version", "mean"),
    [
        (V1 + V10, "", "meets", "v1.0", 0.6875),
        (V1 + V11, "", "meets", "v1.1", 0.875),
        (V1 + V11.replace(",0.5,", ",1,"), "", "meets", None, 0.875),
        (V1 + V10, "navsim: v1.1", "inconclusive", "v1.1", 0.875),
        (V1 + V10, "navsim: v1.1, score: score", "fails", "v1.1", 0.875),
        (V1 + ROWS.format(0.9), "score: score", "fails", "v1.1", 0.875),
        (V1 + ROWS.format(0.9), "", "error", None, None),
        (V1 + V10, "tolerance: 0.5", "error", None, None),
        (V1.replace("score", "other") + V10, "", "error", None, None),
        (V1.replace("score", "other") + V10, "navsim: v1.0", "meets", "v1.0", 0.6875),
        (V1.replace("driving_direction", "other") + V10, "navsim: v1.0", "error", None, None),
    ],
)
def test_the_version_is_declared_or_shown_and_never_guessed(base, table, params, outcome, version, mean):
    found, values, _ = run(base, "pdms", table, f"params: {{{params}}}\nexpect: {{n: {{equals: 2}}}}")
    assert (found, values.get("navsim"), values.get("mean")) == (outcome, version, mean)


@pytest.mark.parametrize(("score", "outcome"), [(0.875, "meets"), (0.6, "inconclusive")])
def test_the_average_is_no_scenario_and_reveals_missing_rows(base, score, outcome):
    table = f"{V1}{V11}2,average,True,1,1,0.75,0.7,1,1,{score}\n"
    found, values, _ = run(base, "pdms", table, "params: {score: score}")
    assert (found, values["n"], values["mean"]) == (outcome, 2, 0.875)


def test_a_total_that_navsim_does_not_write_is_still_refused(base):
    assert run(base, "pdms", f"{V1}{V11}2,Total,True,1,1,1,1,1,1,1\n", "params: {score: score}")[0] == "error"


def test_drives_can_be_joined_in_as_the_manual_says(base):
    base.write("data/log.csv", f"{V1}{V11}2,average,True,1,1,0.75,0.7,1,1,0.875\n")
    base.write("data/drives.csv", "token,log_name\na,monday\nb,monday\n")
    body = "data: [data/log.csv, data/drives.csv]\nsql: SELECT * FROM log JOIN drives USING (token)"
    base.card(
        CHECK, f"verifies: {CLAIM}\nbasis: reanalysis\nmethod: pdms\n{body}\nparams: {{cluster: log_name}}"
    )
    values = base.json("run", CHECK)["runs"][0]["values"]
    assert (values["mean"], values["ci_low"]) == (0.875, None)


def test_an_invalid_scenario_prevents_a_pass_until_the_card_leaves_it_out(base):
    table = f"{V1}{V11}2,c,False,,,,,,,\n3,average,False,1,1,0.75,0.7,1,1,0.875\n"
    outcome, values, reasons = run(base, "pdms", table, "params: {score: score}")
    assert (outcome, values["n"], values["invalid"], values["mean"]) == ("inconclusive", 2, 1, 0.875)
    advice = reasons.split("`")[1]
    assert run(base, "pdms", table, f"params: {{score: score}}\n{advice}")[0] == "meets"


def test_v2s_one_stage_file(base):
    rows = "0,a,True,1,1,1,1,0,1,0,1,,0.5\n1,b,True,1,1,1,1,1,1,1,1,0,0.875\n"
    table = f",token,valid,{V2},score\n{rows}2,average_all_frames,True,1,1,1,1,0.5,1,0.5,1,0,0.6875\n"
    assert "`extended_comfort: where-present`" in run(base, "epdms", table)[2]
    outcome, values, _ = run(base, "epdms", table, "params: {score: score, extended_comfort: where-present}")
    assert (outcome, values["mean"], values["without_ec"]) == ("meets", 0.6875, 1)
    outcome, _, reasons = run(
        base, "epdms", table, "params: {cluster: log_name, extended_comfort: where-present}"
    )
    assert (outcome, "join a table of tokens and drives" in reasons) == ("error", True)


def test_the_two_stage_file(base):
    outcome, values, reasons = run(base, "epdms", TWO_STAGE, "params: {score: score}")
    assert (outcome, values["n"], values["mean"]) == ("meets", 6, None)
    assert [values[name] for name in ("stage_one", "stage_two_unweighted", "combined")] == [
        0.75,
        0.625,
        0.5625,
    ]
    assert (values["combined_min"], values["combined_max"]) == (0.75 + 0.6875 - 1, 0.6875)
    assert "NAVSIM's own figure" in reasons


@pytest.mark.parametrize(
    ("old", "new", "outcome", "reason"),
    [
        ("0.5625", "0.9", "inconclusive", "the scenarios give 0.4375 to 0.6875"),
        ("1,b,True,0.5,1,1,1,1,1,1,1,1,,,,,,,,,,0.5\n", "", "inconclusive", "Rows are missing"),
        ("combined,True", "combined,False", "inconclusive", "one valid row"),
        ("2,c,True,", "2,c,True,1", "error", "exactly one of"),
    ],
)
def test_a_two_stage_score_that_the_rows_do_not_bear_out(base, old, new, outcome, reason):
    claim = "descriptive: true\nexpect: {combined: {min: 0.5}}"
    assert run(base, "epdms", TWO_STAGE, claim)[0] == "meets"
    found, _, reasons = run(base, "epdms", TWO_STAGE.replace(old, new), claim)
    assert (found, reason in reasons) == (outcome, True)


@given(st.integers(0, 1000))
def test_the_range_holds_the_score_under_any_weights(seed):
    rng = np.random.default_rng(seed)
    first, second = rng.random(4), rng.uniform(*np.sort(rng.random(2)), (4, 3))
    weighted = (second * rng.dirichlet([0.2] * 3, 4)).sum(axis=1)
    for known in (None, weighted.mean()):
        low, high = two_stage_range(first, second.ravel(), known)
        assert low - 1e-12 <= (first * weighted).mean() <= high + 1e-12


def test_ten_good_scenarios_do_not_show_a_high_mean(base):
    rows = "".join(f"{i},t{i},True,1,1,1,{0.9 + i / 100},1,1,1\n" for i in range(10))
    outcome, values, _ = run(base, "pdms", V1 + rows, "expect: {ci_low: {min: 0.95}}")
    assert (outcome, values["ci_low"] > 0.95) == ("inconclusive", True)


@pytest.mark.parametrize("n", [3, 10, 30])
def test_the_deciding_interval_covers_real_scores_where_the_percentile_one_does_not(n):
    scores = np.loadtxt(shared("data/navsim_diffusiondrive_500.csv"), delimiter=",", skiprows=1, usecols=-1)
    samples, truth = np.random.default_rng(n).choice(scores, (500, n)), scores.mean()
    misses = [(found.low > truth, found.high < truth) for found in map(score_estimate, samples)]
    assert np.mean(misses, axis=0).max() <= 0.025
    assert np.mean([score_interval(sample, resamples=200)[0] > truth for sample in samples]) > 0.04


def test_with_many_units_it_is_students_interval_and_copies_add_nothing():
    rng = np.random.default_rng(0)
    scores = rng.random(2000)
    found = score_estimate(scores)
    student = stats.ttest_1samp(scores, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(tuple(student), abs=5e-4)
    drives = np.repeat(np.arange(2000), rng.integers(20, 22, 2000))
    copies = score_estimate(scores[drives], drives)
    assert copies.high - copies.low == pytest.approx(found.high - found.low, rel=0.01)
