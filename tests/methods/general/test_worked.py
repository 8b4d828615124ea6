"""The worked values of public results, from the files as they were published."""

import json
import shutil

import numpy as np
import pytest

from kb.methods import compare
from tests.methods.general.cards import error, run
from tests.support import CHECK, PROJECT, shared

TDMPC = "results/{method}/{task}.csv"
TD_WINS = "column: reward, by: method, a: tdmpc2, b: tdmpc, unit: task, average_over: seed, claim: higher"
AT_A_MILLION = "where: {step: 1000000}"


def copy(base, folder):
    shutil.copytree(shared(f"data/results/{folder}"), base.root / "results", copy_function=shutil.copyfile)
    for each in (base.root / "results", *(base.root / "results").rglob("*")):
        each.chmod(0o755)


def holds_student(values, low, high):
    """One end is Student's, and the other lies beyond Student's."""
    ends = values["ci_low"], values["ci_high"]
    is_one_the_same = ends[0] == pytest.approx(low, abs=1e-6) or ends[1] == pytest.approx(high, abs=1e-6)
    return is_one_the_same and ends[0] <= low + 1e-6 and ends[1] >= high - 1e-6


def test_tdmpc2_at_a_million_steps(base):
    copy(base, "tdmpc2")
    found = run(base, "compare", TD_WINS, more=f"{AT_A_MILLION}\nsnapshot: used.csv", data=TDMPC)
    values = found["values"]
    assert [values[name] for name in ("n", "a", "b", "difference")] == pytest.approx(
        [39, 792.805128, 781.560897, 11.244231], abs=1e-6
    )
    assert holds_student(values, -20.559442, 43.047903)
    assert found["outcome"] == "inconclusive"
    assert " ".join(found["reasons"][:2]) in (PROJECT / "docs/results/claims.md").read_text().replace(
        "\n", " "
    )
    notes = "\n".join(found["reading"]["notes"])
    assert (
        "65 values of task, whose files have no column reward" in notes
        and "15 of the rows of tdmpc repeat" in notes
    )
    assert "792.8 against 779.4" in notes
    shutil.rmtree(base.root / "results")
    assert base.json("run", CHECK, "--verify")["runs"][0]["mismatches"] == []


def test_tdmpc2_without_a_task(base):
    copy(base, "tdmpc2")
    found = run(base, "compare", TD_WINS, more="where: {step: 1000000, task: {not: [dog-run]}}", data=TDMPC)
    assert (found["outcome"], found["values"]["n"]) == ("inconclusive", 38)


def test_tdmpc2_at_each_runs_last_step(base):
    copy(base, "tdmpc2")
    found = run(base, "compare", TD_WINS, more="last: {column: step, per: [method, task, seed]}", data=TDMPC)
    assert found["values"]["difference"] == pytest.approx(156.939316, abs=1e-6)
    assert holds_student(found["values"], 89.802432, 224.076201)
    assert (found["outcome"], found["control"]["outcome"]) == ("meets", "fails")


def test_tdmpc2_as_a_fixed_suite(base):
    copy(base, "tdmpc2")
    params = "column: reward, by: method, a: tdmpc2, b: tdmpc, strata: task, unit: seed, paired: false"
    assert run(base, "compare", params, more=AT_A_MILLION, data=TDMPC)["values"]["n"] == 39 * 3


def test_tdmpc2_with_no_step_chosen(base):
    copy(base, "tdmpc2")
    assert "differ in step" in error(base, "compare", TD_WINS, data=TDMPC)


def test_tdmpc2_as_a_table_counts_no_repeat_as_a_seed(base):
    copy(base, "tdmpc2")
    params = "column: reward, unit: seed, per: [method, task]"
    table = run(base, "estimate", params, more=AT_A_MILLION, data=TDMPC)["values"]["table"]
    assert (len(table), max(row["n"] for row in table)) == (2 * 39, 3)


ATARI = pytest.mark.parametrize(
    ("statistic", "spr", "drq"),
    [
        ("mean", 0.6157957429, 0.4647412514),
        ("median", 0.3956293829, 0.3129013991),
        ("iqm", 0.3366493195, 0.2796469291),
    ],
)


@ATARI
def test_atari_in_a_notebook(statistic, spr, drq):
    folder = shared("data/results/atari100k")
    games = [line.split(",") for line in (folder / "baselines.csv").read_text().splitlines()[1:]]
    random, human = np.array([game[1:] for game in games], float).T
    runs = (json.loads((folder / f"{name}.json").read_text()) for name in ("SPR", "DrQ-eps"))
    a, b = ((np.array([each[game[0]] for game in games]).T - random) / (human - random) for each in runs)
    result = compare(a, b, statistic=statistic, strata=True, paired=False, claim="higher")
    assert (result.a, result.b) == pytest.approx((spr, drq), abs=1e-9)
    assert result.verdict == "meets"


@ATARI
def test_atari_as_rliable_does(base, statistic, spr, drq):
    copy(base, "atari100k")
    sql = "SELECT r.method, r.key AS game, (r.value - b.random) / (b.human - b.random) AS score "
    sql += "FROM data1 r JOIN baselines b ON r.key = b.game"
    params = (
        f"column: score, by: method, a: SPR, b: DrQ-eps, strata: game, paired: false, statistic: {statistic}"
    )
    data = "['results/{method}.json', results/baselines.csv]"
    found = run(base, "compare", f"{params}, claim: higher", more=f"sql: {sql}", data=data)
    assert found["outcome"] == "meets", found["reasons"]
    assert [found["values"][name] for name in ("n", "a", "b")] == pytest.approx([2600, spr, drq], abs=1e-9)


@pytest.mark.parametrize(
    ("model", "expected"),
    [("claude-2.1", [1, 0.831567, 1]), ("mixtral-8x7b-instruct", [0.6, 0.360543, 0.808810])],
)
def test_tool_use_rates(base, model, expected):
    copy(base, "evals")
    values = run(base, "estimate", f"column: {model}", data="results/tool_use.csv")["values"]
    assert [values[name] for name in ("estimate", "ci_low", "ci_high")] == pytest.approx(expected, abs=1e-6)


def test_tool_use_agrees_with_mcnemar(base):
    copy(base, "evals")
    params = "a: claude-2.1, b: mixtral-8x7b-instruct, claim: higher"
    found = run(base, "compare", params, data="results/tool_use.csv")
    assert (found["outcome"], found["values"]["interval"]) == ("meets", "95% exact McNemar interval")
    rows = [line.split(",")[:2] for line in base.read("results/tool_use.csv").splitlines()[1:]]
    a, b = ([float(row[side]) for row in rows] for side in (0, 1))
    p = 0.0078125
    assert compare(a, b, level=1 - p * 1.001).ci_low > 0 > compare(a, b, level=1 - p * 0.999).ci_low
