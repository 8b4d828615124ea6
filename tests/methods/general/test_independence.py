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
