"""The experiment's own cases are the counterexamples that the cards say they are."""

import csv
import math
from collections import Counter

import numpy as np
import pytest

from kb.methods.contract import run_battery
from tools.experiments import contract
from tools.experiments.contract import ARMS, COMPLIANT
from tools.experiments.contract_policies import TASK


def test_veering_breaks_the_mirror_and_costs_no_score(tmp_path):
    tables = {
        name: {
            table: list(csv.DictReader(path.read_text().splitlines()))
            for table, path in run_battery(ARMS[name].policy, TASK, tmp_path, cases=6, draws=1).items()
        }
        for name in ("compliant", "veers")
    }
    distances = [float(row["distance"]) for row in tables["veers"]["equivariance"]]
    assert distances == pytest.approx([0.06, 0] * 6)
    assert [row["full"] for row in tables["veers"]["ablation"]] == [
        row["full"] for row in tables["compliant"]["ablation"]
    ]


@pytest.mark.parametrize("name", ["veers", "random"])
def test_the_compliant_policys_probes_also_hold_for(name):
    policy = ARMS[name].policy
    assert (policy.consumer, policy.knobs) == (COMPLIANT.consumer, COMPLIANT.knobs)


def test_a_still_dock_is_at_a_hypothesis_however_old_the_estimate():
    cases = [ARMS["still_dock"].task.sample(np.random.default_rng(seed)) for seed in range(30)]
    assert any(case.state.channels["dock"].age > 0.1 for case in cases)
    assert all(case.truth in case.state.channels["dock"].belief.means for case in cases)


@pytest.mark.parametrize("name", ["ignores_age", "random", "veers"])
def test_a_lean_task_changes_no_cell_that_is_kept(name, tmp_path):
    arm = ARMS[name]
    lean, whole = (
        run_battery(arm.policy, task, tmp_path / str(i), cases=3, draws=arm.draws)
        for i, task in enumerate([arm.lean_task(), arm.task])
    )
    for table in ("ablation", *arm.tables):
        kept, full = (csv.DictReader(paths[table].read_text().splitlines()) for paths in (lean, whole))
        assert all(a.items() <= b.items() for a, b in zip(kept, full, strict=True))


def entropy(rows, *columns):
    counts = Counter(tuple(row[column] for column in columns) for row in rows)
    return -sum(n / len(rows) * math.log2(n / len(rows)) for n in counts.values())


def test_a_view_without_age_would_pass_a_plain_probe():
    rows = list(contract.probes())
    plain = entropy(rows, "age") + entropy(rows, "ignores_age") - entropy(rows, "age", "ignores_age")
    assert plain == pytest.approx(0.531, abs=0.08)  # 1 − H(0.1), and the check asks for 0.25.
    assert {row["ignores_age"] for row in rows} == {"calm 0.010", "busy 0.010"}
    assert {row["age"] for row in rows if row["coarse"].endswith("narrow")} == {0, 0.08, 0.12}


def test_two_walls_by_hand():
    ends = {row["unit"]: (row["x"], row["y"]) for row in contract.two_walls()}
    expected = {"upright first": (0.5, -0.5), "diagonal first": (0, 0), "both": (0, -1), "neither": (2, 0)}
    assert ends == {unit: pytest.approx(point, abs=1e-9) for unit, point in expected.items()}
