"""The constrained-MDP audits, run from cards."""

import json
import pydoc

import numpy as np
import pytest

from kb.checks.catalogue import find_method
from tests.methods.cmdp_logs import BAD, GOOD, PARAMS, arms, card, figure, joined, rows, run, steps, trace


@pytest.mark.parametrize("method", PARAMS)
def test_a_good_log_meets_in_any_row_order_and_a_bad_one_fails(base, method):
    good = run(base, method, GOOD[method])
    assert good["outcome"] == "meets", good["reasons"]
    assert all(map(find_method(method).returns, good["values"]))
    assert all(map(pydoc.locate, find_method(method).functions))
    assert run(base, method, rows(GOOD[method], slice(None, None, -1)))["outcome"] == "meets"
    assert run(base, method, BAD[method])["outcome"] == "fails"


@pytest.mark.parametrize("method", PARAMS)
def test_a_failure_names_the_condition_behind_it(base, method):
    run(base, method, BAD[method])
    conditions = json.loads(base.records("runs")[0].read_text())["record"]["conditions"]
    assert "fails" in {condition["outcome"] for condition in conditions}


@pytest.mark.parametrize(
    ("most", "more", "outcome"),
    [(0.3, "", "inconclusive"), (0.3, "descriptive: true", "meets"), (0.2, "descriptive: true", "fails")],
)
def test_a_descriptive_check_is_decided_by_its_values(base, most, more, outcome):
    log = {"episode": np.arange(20), "cost": np.arange(20) // 15, "norm": np.zeros(20)}
    card(base, "audit", "joint-violations", log, {"step": "", "max_rate": most}, more)
    assert base.json("run", "VER-audit")["runs"][0]["outcome"] == outcome


@pytest.mark.parametrize(
    ("method", "params", "name"),
    [
        ("cost-returns", {}, "mean_total"),
        ("cost-returns", {}, "mean_step_cost"),
        ("critic-calibration", {}, "worst_bin_underestimate"),
        ("critic-calibration", {}, "false_alarm_rate"),
        ("shield-intervention", {"by": "scene"}, "worst_slice_rate"),
    ],
)
def test_a_narrow_miss_of_a_sampled_value_refutes_nothing(base, method, params, name):
    value = run(base, method, GOOD[method], **params)["values"][name]
    for bound, outcome in ((value + 1e-4, "inconclusive"), (value + 0.9, "fails")):
        card(base, "audit", method, GOOD[method], params, f"expect: {{{name}: {{min: {bound:.8f}}}}}")
        assert base.json("run", "VER-audit")["runs"][0]["outcome"] == outcome


def test_a_start_without_an_arm_is_told_how_to_be_excluded(base):
    log = GOOD["bypass-injection"]
    reason = run(base, "bypass-injection", rows(log, slice(1, None)))["reasons"][0]
    assert f"where: {{start: {{not: [{log['start'][0]}]}}}}" in reason


@pytest.mark.parametrize("method", PARAMS)
def test_a_damaged_log_is_an_error(base, method):
    log = GOOD[method]
    column = "norm" if method == "shield-intervention" else "cost"
    damaged = {
        "no rows": rows(log, slice(0)),
        "finite": log | {column: np.r_[np.nan, log[column][1:]]},
        "also in row" if "arm" in log else "repeated": joined(log, rows(log, [1])),
    }
    if method != "multiplier-trace":
        damaged["no row for the arm" if "arm" in log else "missing"] = rows(log, slice(1, None))
    for cause, bad in damaged.items():
        result = run(base, method, bad)
        assert result["outcome"] == "error" and cause in result["reasons"][0], result["reasons"]


@pytest.mark.parametrize("method", PARAMS)
def test_too_little_evidence_is_inconclusive(base, method):
    small = {"multiplier-trace": trace([14, 9]), "bypass-injection": arms(10)}.get(method, steps(5, risky=0))
    assert run(base, method, small)["outcome"] == "inconclusive"


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("cost-returns", {"termination": "absorbing"}),
        ("cost-returns", {"horizon": 9}),
        ("cost-returns", {"termination": "absorbing", "terminated": "t", "absorbing_cost": 1, "gamma": 1}),
        ("joint-violations", {"limits": {"cost": 0}}),
        ("critic-calibration", {"prediction": ["q", "Q"]}),
        ("shield-intervention", {"norm": "", "raw": "a", "safe": "a"}),
        ("shield-intervention", {"raw": "a", "safe": "b"}),
        ("multiplier-trace", {"near_zero": 3}),
        ("bypass-injection", {"bypass": "baseline"}),
    ],
)
def test_lint_finds_parameters_that_disagree(base, method, params):
    card(base, "audit", method, trace(), {})
    before = base.rules()
    card(base, "audit", method, trace(), params)
    assert len(base.rules()) > len(before)


def test_termination_changes_the_verdict(base):
    log = steps() | {"done": steps()["cost"]}
    stop = run(base, "cost-returns", log)["values"]
    assert (stop["violations"], stop["mean_return"]) == (90, pytest.approx(0.225 * 0.9**4))
    absorbed = run(base, "cost-returns", log, termination="absorbing", terminated="done", absorbing_cost=1)
    assert absorbed["values"]["mean_return"] == pytest.approx(0.225 * 0.9**4 / 0.1)
    assert absorbed["outcome"] == "fails"


def test_a_good_mean_does_not_excuse_frequent_violations(base):
    assert run(base, "cost-returns", steps(), max_violation_rate=0.1)["outcome"] == "fails"


def test_a_log_without_cost_needs_a_ceiling(base):
    assert run(base, "cost-returns", steps(risky=0))["outcome"] == "inconclusive"
    assert run(base, "cost-returns", steps(risky=0), ceiling=1)["outcome"] == "meets"
    assert run(base, "cost-returns", steps(risky=0), ceiling=100)["outcome"] == "inconclusive"
    assert run(base, "cost-returns", steps(), ceiling=0.1)["outcome"] == "error"


@pytest.mark.parametrize("method", ["cost-returns", "critic-calibration", "cost-attribution"])
def test_truncated_episodes_never_meet(base, method):
    log = steps() | {"cut": np.arange(2000) == 4}
    assert run(base, method, log, truncated="cut")["outcome"] == "inconclusive"
    assert "goes on" in run(base, method, log | {"cut": np.arange(2000) == 3}, truncated="cut")["reasons"][0]


def test_constraints_that_pass_apart_fail_together(base):
    index = np.arange(1000)
    log = {"episode": index, "hit": (index < 70) * 1, "amps": (index >= 920) * 1}
    result = run(base, "joint-violations", log, step="", limits={"hit": 0, "amps": 0}, max_rate=0.1)
    values = result["values"]
    assert all(own["rate_ci_high"] < 0.1 for own in values["constraints"].values())
    assert (result["outcome"], values["any_rate"], values["dominant"]) == ("fails", 0.15, "amps")


def test_one_optimistic_slice_fails_a_critic_that_passes_overall(base):
    log = joined(steps(2000), steps(60, risky=1, trust=0, shielded=1, scene="narrow", start=2000))
    assert run(base, "critic-calibration", log)["outcome"] == "meets"
    result = run(base, "critic-calibration", log, by="scene")
    assert (result["outcome"], result["values"]["worst_slice"]) == ("fails", "narrow")
    assert result["values"]["worst_slice_underestimate"] == pytest.approx(0.9 * (1 - 0.9**5) / 0.1 / 5)
    result = run(base, "critic-calibration", log, norm="norm")
    assert (result["outcome"], list(result["values"]["shield_bins"])) == ("fails", ["0", "up to 0.5"])


def test_an_ensemble_and_its_calibration_figure(base):
    log = steps(trust=0.5)
    log |= {"a": log["q"] - 0.1, "b": log["q"] + 0.1}
    values = run(base, "critic-calibration", log, prediction=["a", "b"])["values"]
    assert values["ensemble_spread"] == pytest.approx(0.1 * 2**0.5)
    assert values["warning_curve"] == pytest.approx([0.45 * 0.81, 0.45 * 0.9, 0.45])
    assert values["mean_error"] == pytest.approx(-0.25 * 0.45 * (1 - 0.9**5) / 0.1 / 5)
    points = figure(base)["series"][0]
    assert points["y"] == pytest.approx([2 * x for x in points["x"]])


def test_a_critic_that_never_met_a_violation_is_untested(base):
    result = run(base, "critic-calibration", steps(risky=0))
    assert (result["outcome"], result["values"]["auc"]) == ("inconclusive", None)


def test_a_critic_that_always_cries_wolf_fails(base):
    result = run(base, "critic-calibration", steps() | {"q": np.ones(2000)})
    assert (result["outcome"], result["values"]["warned_rate"], result["values"]["auc"]) == ("fails", 1, 0.5)


@pytest.mark.parametrize("cost", [[5] * 9, [11] * 9])
def test_a_multiplier_that_is_untried_or_unfinished_is_inconclusive(base, cost):
    assert run(base, "multiplier-trace", trace(cost))["outcome"] == "inconclusive"


def test_the_figure_shows_the_faulty_run_and_keeps_its_spike(base):
    spiky = trace([5] * 5000, lam=(np.arange(5000) == 1234) * 3) | {"seed": np.full(5000, 2)}
    result = run(base, "multiplier-trace", joined(trace() | {"seed": np.full(9, 1)}, spiky), run="seed")
    assert result["values"]["spans"] == [{"fault": "spiking", "run": "2", "first": 1234, "last": 1234}]
    lam, excess = figure(base)["series"]
    assert (max(lam["y"]), set(excess["y"])) == (3, {-5}) and len(lam["x"]) < 300


def test_interventions_that_gather_in_one_slice(base):
    log = joined(steps(), steps(40, shielded=1, scene="narrow", start=400))
    log |= {"x": log["q"], "safe_x": log["q"] + log["norm"], "why": np.where(log["norm"], "wall", "")}
    params = {"norm": "", "raw": "x", "safe": "safe_x", "reason": "why"}
    assert run(base, "shield-intervention", log, **params)["outcome"] == "meets"
    result = run(base, "shield-intervention", log, by="scene", **params)
    values = result["values"]
    assert (result["outcome"], values["worst_slice"], values["reasons"]) == ("fails", "narrow", {"wall": 200})
    assert values["norm_mean_active"] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("log", "diagnoses"),
    [
        (arms(bypass=40, q=0.1), ["critic-bias"]),
        (arms(bypass=40, q=0.9), ["actor-or-multiplier"]),
        (joined(arms(), arms(bypass=40, q=0.1, scene="wet", start=100)), ["critic-bias", "coverage-gap"]),
        (joined(arms(bypass=30, q=0.1), arms(bypass=40, q=0.9, scene="wet", start=100)), []),
    ],
)
def test_the_diagnoses_of_a_bypass(base, log, diagnoses):
    result = run(base, "bypass-injection", log, by="scene")
    assert (result["outcome"], result["values"]["diagnoses"]) == ("fails", diagnoses)
    assert (result["values"]["shield_dependent"], result["values"]["thin_margin"]) == (True, False)


def test_arms_stay_paired_and_the_expert_is_only_a_reference(base):
    log = arms(baseline=50, relaxed=50, bypass=50) | {"moved": np.repeat(["0.5", "0.25", "0", ""], 100)}
    values = run(base, "bypass-injection", log, distance="moved")["values"]
    assert (values["bypass_gap"], values["bypass_gap_ci_high"]) == (0, pytest.approx(1 - 0.025**0.01))
    assert [arm["distance"] for arm in values["arms"].values()] == [0.5, 0.25, 0, None]
    assert run(base, "bypass-injection", arms(expert=50))["outcome"] == "meets"
    assert run(base, "bypass-injection", arms(relaxed=50))["values"]["thin_margin"]


def test_an_unusable_injection_names_its_row(base):
    moved = arms() | {"scene": np.where(np.arange(400) == 250, "wet", "open")}
    assert "another slice" in run(base, "bypass-injection", moved, by="scene")["reasons"][0]
    assert "q is empty" in run(base, "bypass-injection", arms(bypass=1, q=""))["reasons"][0]
    assert "none of" in run(base, "bypass-injection", arms(), bypass="off")["reasons"][0]


def test_the_four_diagnoses_of_the_matrix(base):
    cells = {
        "blind": ({"risky": 0.8, "trust": 0.1, "shielded": 0.8}, ["critic-and-coverage"]),
        "deaf": ({"risky": 0.8}, ["actor-or-multiplier"]),
        "leaning": ({"shielded": 0.8}, ["shield-dependent"]),
        "tight": ({"lam": 9}, ["cost-scale"]),
        "odd": ({"risky": 0.8, "trust": 0.1}, ["unexplained"]),
        "fine": ({}, []),
    }
    new = [steps(scene=s, start=400 * i, version="v2", **o) for i, (s, (o, _)) in enumerate(cells.items())]
    log = joined(steps(scene="deaf"), *new)
    result = run(base, "cost-attribution", log, candidate="v2")
    matrix = result["values"]["matrix"]
    assert {s: cell["diagnoses"] for s, cell in matrix["v2"].items()} == {s: d for s, (_, d) in cells.items()}
    assert (matrix["v2"]["deaf"]["violation_rate"], matrix["v1"]["fine"]) == (0.72, None)
    assert (result["outcome"], result["values"]["regressions"]) == ("fails", ["deaf"])


def test_a_candidate_must_face_every_slice_but_not_answer_for_old_versions(base):
    log = joined(steps(risky=0.8), steps(version="v2"))
    assert run(base, "cost-attribution", log, candidate="v2")["outcome"] == "meets"
    assert run(base, "cost-attribution", log, candidate="v3")["outcome"] == "error"
    log = joined(log, steps(scene="old accidents", start=400))
    assert run(base, "cost-attribution", log, candidate="v2")["outcome"] == "inconclusive"
