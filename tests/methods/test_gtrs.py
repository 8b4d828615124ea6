import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.transform import Rotation

from kb.methods.driving import epdms, pdms, score_interval
from kb.methods.targets import heading_error, refinement_target, refinement_target_as_written, rotate_labels
from tests.support import CHECK, CLAIM, shared

UNIT = st.floats(0, 1)
TERMS = ("nc", "dac", "ddc", "tlc", "ep", "ttc", "lk", "hc", "ec")
PDMS = "token,no_at_fault_collisions,drivable_area_compliance,ego_progress,"
PDMS += "time_to_collision_within_bound,comfort,score\n"
EPDMS = f"token,{','.join(TERMS)},human_dac,score\n"
COLUMNS = ", ".join(f"{term}: {term}" for term in TERMS) + ", score: score"
LABELS = "sample,step,angle,x,y,x_aug,y_aug,h,h2\n"
VIEW = "rotates: view, angle_unit: degrees, tolerance: 0.01"
HEADINGS = f"{VIEW}, heading: h, heading_aug: h2, heading_tolerance: 0.1"
TARGETS = "metric,truth,prediction,teacher,target\n"


def run(base, method, params, table):
    base.write("data/log.csv", table)
    head = f"verifies: {CLAIM}\nbasis: synthetic\nmethod: {method}\ndata: data/log.csv"
    base.card(CHECK, f"{head}\nparams: {{{params}}}")
    result = base.json("run", CHECK)["runs"][0]
    return result["outcome"], result["values"], "\n".join(result["reasons"])


def test_every_published_navsim_row_matches(base):
    table = shared("data/navsim_diffusiondrive_500.csv").read_bytes()
    outcome, values, _ = run(base, "epdms", "score: score, extended_comfort: none, cluster: log_name", table)
    assert (outcome, values["n"], values["mismatches"]) == ("meets", 500, 0)
    assert values["mean"] == pytest.approx(0.846571, abs=5e-7)
    assert values["ci_low"] < values["mean"] < values["ci_high"]
    outcome, _, reasons = run(base, "epdms", "score: score", table)
    assert outcome == "error"
    assert "extended_comfort: none" in reasons
    assert run(base, "pdms", "score: score, c: history_comfort", table)[0] == "fails"


@pytest.mark.parametrize(
    ("rows", "outcome", "reason"),
    [
        ("a,0.5,1,0.4,1,1,0.375\nb,1,0,1,1,1,0", "meets", ""),
        ("a,0.5,1,0.4,1,1,0.375", "meets", "only one unit"),
        ("a,0.5,1,0.4,1,1,0.75\nb,1,0,1,1,1,0", "fails", "row 2"),
        ("a,1,1,1,1,1,100", "error", "not percent"),
        ("a,1,1,NaN,1,1,1", "error", "row 2"),
        ("a,1,1,1,1,1,1\na,1,1,1,1,1,1", "error", "only once"),
        ("", "error", "rows"),
    ],
)
def test_pdms(base, rows, outcome, reason):
    found, _, reasons = run(base, "pdms", "score: score", PDMS + rows)
    assert found == outcome
    assert reason in reasons


def test_epdms_forgives_what_the_human_fails_and_never_guesses_ec(base):
    table = EPDMS + "a,1,0,0.5,1,0.2,1,1,1,0,0,0.3125\nb,1,1,1,1,0,1,0,1,,1,0.5"
    declared = f"{COLUMNS}, extended_comfort: where-present"
    outcome, values, _ = run(base, "epdms", f"{declared}, human: {{dac: human_dac}}", table)
    assert (outcome, values["mean"], values["without_ec"]) == ("meets", 0.40625, 1)
    assert run(base, "epdms", declared, table)[0] == "fails"
    assert run(base, "epdms", f"{COLUMNS}, human: {{dac: human_dac}}", table)[0] == "error"
    base.edit(f"cards/{CHECK}.yaml", "human_dac", "dac")
    assert "invalid-value" in base.rules()


@given(st.fixed_dictionaries(dict.fromkeys(TERMS, UNIT)), st.sampled_from(TERMS))
def test_a_human_zero_counts_as_one_and_nothing_else_does(terms, term):
    assert epdms(**terms, human={term: 0}) == epdms(**terms | {term: 1})
    assert 0 <= epdms(**terms, human={term: 0.5}) == epdms(**terms) <= 1


def test_scores_refuse_columns_of_different_shapes():
    with pytest.raises(ValueError, match="shape"):
        pdms(nc=[[1], [1]], dac=[1, 1], ep=1, ttc=1, c=1)


def test_the_interval_matches_scipy_and_copies_in_a_cluster_add_nothing():
    scores = np.random.default_rng(1).random(200)
    oracle = stats.bootstrap((scores,), np.mean, method="percentile", random_state=0).confidence_interval
    assert score_interval(scores) == pytest.approx(tuple(oracle), abs=0.004)
    copies = score_interval(np.repeat(scores, 5), np.repeat(np.arange(200), 5))
    assert copies == pytest.approx(score_interval(scores))


@pytest.mark.parametrize(
    ("params", "rows", "outcome", "reason"),
    [
        (HEADINGS, "a,1,90,2,0,0,-2,-170,100\nb,1,0,1,1,1,1,5,5", "meets", ""),
        (VIEW.replace("view", "scene"), "a,1,90,2,0,0,2,,", "meets", ""),
        (VIEW, "a,1,90,2,0,2,0,,", "fails", "weren't rotated"),
        (VIEW, "a,1,90,2,0,0,2,,", "fails", "opposite way"),
        (VIEW, "a,1,1.5708,2,0,0,-2,,", "fails", "angle_unit"),
        (VIEW.replace("degrees", "radians"), "a,1,90,2,0,0,-2,,", "fails", "angle_unit"),
        (HEADINGS, "a,1,90,2,0,0,-2,10,10", "fails", "headings"),
        (VIEW, "a,1,0,2,0,2,0,,\nb,1,90,0,0,0,0,,", "inconclusive", "unrotated"),
        (VIEW, "a,1,90,2,0,0,-2,,\na,2,0,2,0,2,0,,", "error", "changes within"),
        (VIEW, "a,1,90,2,0,0,-2,,\na,1,90,2,0,0,-2,,", "error", "only once"),
        (VIEW, "a,1,90,2,0,,,,", "error", "x_aug"),
        (VIEW, "", "error", "rows"),
    ],
)
def test_rotation_consistency(base, params, rows, outcome, reason):
    found, _, reasons = run(base, "rotation-consistency", params, LABELS + rows)
    assert found == outcome
    assert reason in reasons


@given(st.floats(-50, 50), st.floats(-50, 50), st.floats(-7, 7))
def test_rotation_matches_scipy(x, y, angle):
    expected = Rotation.from_euler("z", angle).apply([x, y, 0])[:2]
    assert rotate_labels([x, y], angle) == pytest.approx(expected, abs=1e-9)
    assert heading_error(x, x + angle - 2 * np.pi + 0.1, angle) == pytest.approx(0.1)


def test_the_sources_form_breaks_its_own_bound():
    assert refinement_target_as_written(0, 0.9, 0.15, prediction=0.95) == pytest.approx(1.10)
    assert refinement_target(0, 0.9, 0.15) == 0.15


@given(UNIT, UNIT, UNIT)
def test_the_corrected_target_is_the_point_within_delta_nearest_the_teacher(y, s, delta):
    assert refinement_target(y, s, delta) == pytest.approx(sorted([y - delta, s, y + delta])[1], abs=1e-12)


@pytest.mark.parametrize(
    ("params", "rows", "outcome", "reason"),
    [
        ("corrected, delta: 0.15", "nc,0,0.95,0.9,", "meets", "checks the formula"),
        ("source, delta: 0.15", "nc,0,0.95,0.9,", "fails", "it is 1.1,"),
        ("source, delta: 0.15, target: target", "nc,0,0.95,0.9,1.1", "fails", "further than δ"),
        ("corrected, target: target, deltas: {nc: 0.1, ep: 0.3}", "nc,0,,1,0.1\nep,1,,0,0.7", "meets", ""),
        ("corrected, delta: 0.15, target: target", "nc,0,,0.9,0", "fails", "don't follow"),
        ("corrected, delta: 0.15, target: target", "nc,0,,0.1,0.1", "inconclusive", "untested"),
        ("corrected, deltas: {nc: 0.1}", "ep,0,,1,", "error", "no δ for metric ep"),
        ("corrected, delta: 0.1", "nc,0,,NaN,", "error", "row 2"),
        ("corrected, delta: 0.1, unit: metric", "nc,0,,1,\nnc,0,,1,", "error", "only once"),
        ("corrected, delta: 0.1", "", "error", "rows"),
    ],
)
def test_refinement_target(base, params, rows, outcome, reason):
    found, _, reasons = run(base, "refinement-target", f"form: {params}", TARGETS + rows)
    assert found == outcome
    assert reason in reasons
