"""Rows that are no new units, and files that a card doesn't tell apart."""

import gzip

import pytest

from tests.methods.general.cards import csv, error, run
from tests.support import CHECK

CURVE = csv("step,x", [(step, 5 + step % 3) for step in range(20)])


def test_a_training_curve_is_no_sample(base):
    assert "training curve" in error(base, "estimate", "column: x, at_least: 1", CURVE)


def test_a_curve_can_be_measured_and_its_interval_decides_nothing(base):
    found = run(base, "estimate", "column: x", CURVE, "expect: {ci_low: {min: 1}}")
    assert (found["outcome"], found["values"]["estimate"]) == ("inconclusive", pytest.approx(5.95))
    assert "training curve" in found["reading"]["notes"][0]


@pytest.mark.parametrize(("params", "more"), [(", unit: step", ""), ("", "descriptive: true")])
def test_the_advice_on_a_curve_works(base, params, more):
    assert run(base, "estimate", f"column: x, at_least: 1{params}", CURVE, more)["outcome"] == "meets"


def test_runs_that_stopped_at_different_epochs_are_a_sample(base):
    table = csv("epoch,x", zip([9, 4, 7, 12, 3, 8], [5, 6, 5, 7, 6, 5], strict=True))
    assert run(base, "estimate", "column: x, at_least: 1", table)["outcome"] == "meets"


def test_rows_that_a_query_copies_are_no_units(base):
    sql = "sql: SELECT x FROM data, range(100)"
    assert "copied row" in error(base, "estimate", "column: x, at_least: 1.9", "x\n1\n2\n3\n", sql)


def test_rows_that_share_a_seed_are_noted(base):
    table = csv("seed,x", [(row % 3, row) for row in range(12)])
    assert "`unit: seed`" in run(base, "estimate", "column: x", table)["reading"]["notes"][0]


@pytest.mark.parametrize(("method", "params"), [("value", ""), ("estimate", ", unit: item")])
def test_files_that_no_column_tells_apart_are_named(base, method, params):
    for name in "12":
        base.write(f"logs/{name}.csv", f"item,x,error\na,{name},0.{name}\n")
    assert "Each is from another file" in error(base, method, f"column: x{params}", data="logs/*.csv")


def test_last_names_a_file_that_it_passes_over(base):
    for name in "12":
        base.write(f"logs/{name}.csv", f"step,x\n{name},{name}\n")
    found = run(base, "value", "column: x", more="last: {column: step}", data="logs/*.csv")
    assert "`last` keeps no row of logs/1.csv" in found["reading"]["notes"][0]


def test_cutting_one_log_short_answers_no_failure(base):
    base.write("logs/1.csv", "step,x\n1,1\n2,9\n")
    base.write("logs/2.csv", "step,x\n1,1\n")
    more = "last: {column: step, per: [seed]}\ndescriptive: true"
    assert (
        run(base, "estimate", "column: x, at_most: 2", more=more, data="logs/{seed}.csv")["outcome"]
        == "fails"
    )
    base.write("logs/1.csv", "step,x\n1,1\n")
    base.append("logs/2.csv", "2,1\n")
    base.kb("run", CHECK, code=0)
    assert "fewer rows" in base.reasons() and base.status() == "inconclusive"


@pytest.mark.parametrize(("name", "packed"), [("log.jsonl", bytes), ("log.jsonl.gz", gzip.compress)])
def test_a_nested_object_is_still_a_column(base, name, packed):
    lines = "".join(f'{{"x": {row}, "config": {{"lr": {row}}}}}\n' for row in (1, 2))
    found = run(
        base, "value", "column: x", packed(lines.encode()), """where: {config: '{"lr":2}'}""", data=name
    )
    assert found["values"] == {"value": 2}


def test_a_run_from_a_snapshot_has_its_own_notes(base):
    table = csv("seed,episode,x", [(row % 3, row, row) for row in range(12)])
    run(base, "estimate", "column: x, unit: seed, average_over: episode", table, "snapshot: used.csv")
    (base.root / "data/results.csv").unlink()
    found = run(base, "estimate", "column: x", more="snapshot: used.csv")
    assert "share a value of seed" in found["reading"]["notes"][0]


def notes(found):
    return " ".join(found["reading"]["notes"])


def test_a_curve_with_several_episodes_at_each_step_is_no_sample(base):
    table = csv("timesteps,x", [(row // 10, row % 7) for row in range(60)])
    assert "training curve" in error(base, "estimate", "column: x, at_least: 1", table)


def test_episodes_that_mostly_reach_the_time_limit_are_a_sample(base):
    table = csv("timesteps,x", [(500 if row % 5 else 100 + row, row % 7) for row in range(60)])
    assert run(base, "estimate", "column: x, at_least: 1", table)["outcome"] == "meets"


@pytest.mark.parametrize("unit", ["step, average_over: seed", "[step, seed]"])
def test_naming_the_step_as_the_unit_does_not_make_a_curve_a_sample(base, unit):
    table = csv("step,seed,x", [(step, seed, step**0.5 + seed / 9) for step in range(20) for seed in (1, 2)])
    params = f"column: x, at_least: 1, unit: {unit}"
    assert "neighbouring values of step" in error(base, "estimate", params, table)
    assert run(base, "estimate", params, table, "descriptive: true")["outcome"] == "meets"


def test_independent_iterations_are_units_also_where_groups_differ(base):
    rows = [(task, row, 100 * task + row * 7 % 11) for task in (1, 2) for row in range(30)]
    params = "column: x, at_least: 1, unit: iteration, per: task"
    found = run(base, "estimate", params, csv("task,iteration,x", rows))
    assert found["outcome"] == "meets" and "each value of iteration counts" in notes(found)


@pytest.mark.parametrize("name", ["seed_dir", "id", "doc_id"])
def test_other_shared_labels_are_noted_and_stay_out_of_the_snapshot(base, name):
    table = csv(f"{name},x", [(row % 3, row) for row in range(12)])
    assert f"`unit: {name}`" in notes(run(base, "estimate", "column: x", table, "snapshot: used.csv"))
    assert base.read("used.csv").splitlines()[0] == "kb_rows,x"


def test_epochs_that_repeat_samples_get_their_own_advice(base):
    table = csv("id,epoch,x", [(each, epoch, each % 2) for each in range(4) for epoch in range(8)])
    assert "`unit: id`" in error(base, "estimate", "column: x, at_least: 0.1", table)


@pytest.mark.parametrize(("on", "is_noted"), [("task", True), ("task, seed", False)])
def test_a_join_on_too_few_columns_is_noted(base, on, is_noted):
    table = csv("step,task,seed,x", [(row // 6, row % 3, row % 2, row) for row in range(60)])
    sql = f"sql: SELECT a.x FROM data a JOIN data b USING (step, {on}) WHERE step = 9"
    assert ("If a join copied rows" in notes(run(base, "estimate", "column: x", table, sql))) == is_noted


@pytest.mark.parametrize(("wanted", "is_noted"), [("{min: 2}", True), ("{empty: false}", False)])
def test_choosing_rows_by_their_result_is_noted(base, wanted, is_noted):
    found = run(base, "estimate", "column: x", "x\n1\n2\n3\n", f"where: {{x: {wanted}}}")
    assert ("the result itself" in notes(found)) == is_noted


@pytest.mark.parametrize(("bound", "is_noted"), [(5, True), (0.5, False)])
def test_a_percentage_as_the_bound_on_shares_is_noted(base, bound, is_noted):
    found = run(base, "estimate", f"column: x, at_most: {bound}", "x\n0.2\n0.3\n0.25\n")
    assert ("If you mean 5%, write 0.05" in notes(found)) == is_noted
