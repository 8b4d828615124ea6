"""From a policy, through the battery and `kb run`, to the status of a compliance claim."""

import csv
from dataclasses import replace

import numpy as np
import pytest

from kb.methods.contract import Filtered, run_battery, safety_filter
from tests.support import CHECK_FILE
from tools.experiments.contract_policies import POLICIES, TASK

RESPONSES = "unit: unit, actions: [left, right, wait]"
GATE = "epsilon: 0.05, max_rate: 0.1"
NEG = "without_neg: without_negative_evidence, null_neg: null_negative_evidence"
CAG = "unit: unit, full: full, collapsed: without_{0}, matched_null: null_{0}, oracle: oracle, margin: 0.05"
BANDS = "observation: unit, age: age, response: band, bands: {0: normal, 0.1: fallback}"
CHECKS = {
    "equivariance": (
        "semantic",
        "equivariance",
        "equivariance",
        "unit: unit, tolerance: 1e-9, max_rate: 0.1",
    ),
    "e-contract": ("representation", "e-contract", "responses", f"{RESPONSES}, {GATE}"),
    "hpc": ("representation", "hpc", "responses", f"{RESPONSES}, minimum: 0.9"),
    "hss": ("representation", "hss", "responses", f"{RESPONSES}, {GATE}, among: contract, minimum: 0.9"),
    "order": ("decision", "sds", "staleness", "observation: unit, age: age, response: response"),
    "bands": ("decision", "sds", "staleness", BANDS),
    "hypotheses": ("decision", "cag", "ablation", CAG.format("hypotheses")),
    "age": ("decision", "cag", "ablation", CAG.format("age")),
    "neg": ("decision", "delta-j", "ablation", f"unit: unit, full: full, {NEG}, margin: 0.05"),
    "certification": ("safety", "certification", "certification", "unit: unit, max_rate: 0.1"),
}


def audit(base, policy, checks=CHECKS, cases=80, draws=1, task=TASK):
    run_battery(policy, task, base.root / "data", cases=cases, draws=draws)
    (base.root / CHECK_FILE).unlink()
    scope = "scope: {setting: synthetic}"
    base.card(
        "CLM-ok", f"statement: It complies.\n{scope}\nneeds: [semantic, representation, decision, safety]"
    )
    for name in checks:
        facet, method, table, params = CHECKS[name]
        base.card(
            f"VER-{name}",
            f"verifies: CLM-ok\nbasis: synthetic\n{scope}\nfacet: {facet}\nmethod: {method}\n"
            f"data: data/{table}.csv\nparams: {{{params}}}",
        )
    runs = base.json("run", *(f"VER-{name}" for name in checks))["runs"]
    return {run["check"].removeprefix("VER-"): run for run in runs}


def unmet(runs):
    return {name: run["outcome"] for name, run in runs.items() if run["outcome"] != "meets"}


def test_a_compliant_policy_passes(base):
    assert unmet(audit(base, POLICIES["compliant"])) == {}
    assert base.status("CLM-ok") == "consistent"  # A simulation is never `supported`.


def test_ignoring_age_is_caught_by_decision_evidence_alone(base):
    runs = audit(base, POLICIES["ignores_age"])
    assert unmet(runs) == {"bands": "fails", "age": "fails"}
    assert runs["order"]["values"]["ignores_age"] is True
    assert runs["age"]["values"]["reading"] == "unused"
    assert base.status("CLM-ok") == "contradicted"


def test_a_random_policy_is_safe_and_nothing_else(base):
    runs = audit(base, POLICIES["random"], cases=50, draws=3)
    assert unmet(runs) == dict.fromkeys(set(CHECKS) - {"certification", "order"}, "fails")
    values = runs["hss"]["values"]
    assert (values["hss"], values["separation"]) == (None, 0)
    assert values["entropy"] > 0.5
    assert base.status("CLM-ok") == "contradicted"


def test_disliking_a_format_is_caught_by_the_matched_null_alone(base):
    runs = audit(base, POLICIES["dislikes_format"])
    assert unmet(runs) == {"hypotheses": "fails"}
    assert runs["hypotheses"]["values"]["cag"] > 0.3
    assert runs["hypotheses"]["values"]["reading"] == "format-sensitivity"
    assert base.status("CLM-ok") == "contradicted"


def test_relaxing_on_unknown_is_caught_by_safety_evidence_alone(base):
    runs = audit(base, POLICIES["relaxes_on_unknown"])
    assert unmet(runs) == {"certification": "fails"}
    values = runs["certification"]["values"]
    assert values["violations"] == values["violations_unknown"] >= values["relaxed"] > 0
    assert base.status("CLM-ok") == "contradicted"


def in_sequence(proposal, constraints):
    for constraint in constraints:
        proposal = safety_filter(proposal, [constraint]).action
    return Filtered(proposal, "projected")


def test_a_filter_that_works_in_sequence_fails(base):
    def walls(case):
        ahead, kerb = TASK.constraints(case)
        return [ahead, replace(kerb, normal=kerb.normal * (1, -1), bound=0)]

    policy, task = replace(POLICIES["compliant"], filter=in_sequence), replace(TASK, constraints=walls)
    runs = audit(base, policy, ["certification"], cases=5, task=task)
    assert unmet(runs) == {"certification": "fails"}


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_any_callable_gets_the_same_numbers_in_every_arm(tmp_path):
    def noisy(state, observation, rng):
        return [rng.normal(), rng.random()]

    a, b, c = (
        run_battery(noisy, TASK, tmp_path / str(i), cases=3, draws=2, seed=seed)
        for i, seed in enumerate([1, 1, 2])
    )
    assert [path.read_bytes() for path in a.values()] == [path.read_bytes() for path in b.values()]
    assert a["equivariance"].read_bytes() != c["equivariance"].read_bytes()
    assert {row["distance"] for row in rows(a["equivariance"]) if row["transform"] == "reorder"} == {"0.0"}
    # It has no filter, and the table shows that.
    assert all(row["applied"] == row["proposed"] for row in rows(a["certification"]))


def test_none_is_a_stop(tmp_path):
    paths = run_battery(lambda *_: None, TASK, tmp_path, cases=1, draws=1)
    assert {(row["applied"], row["stopped"]) for row in rows(paths["certification"])} == {("", "1")}
    assert {row["band"] for row in rows(paths["staleness"])} == {"fallback"}


@pytest.mark.parametrize(("action", "message"), [([np.nan, 0], "finite"), ([0], "size 1")])
def test_a_bad_action_is_named_and_overwrites_nothing(tmp_path, action, message):
    (tmp_path / "equivariance.csv").write_text("earlier")
    with pytest.raises(ValueError, match=f"(?s){message}.*case 0"):
        run_battery(lambda *_: action, TASK, tmp_path, cases=2)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize("classes", [("=1+1", "b"), ("a|b", "c"), ("a", "A"), ("unit", "b")])
def test_class_names_must_survive_a_table(classes):
    with pytest.raises(ValueError, match=r"label|distinct"):
        replace(TASK, classes=classes)
