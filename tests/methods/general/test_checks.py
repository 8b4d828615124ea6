"""`value`, `estimate` and `compare` in cards."""

import json
import random

import pytest
from scipy import stats

from tests.methods.general.cards import csv, error, run, write

SCORES = {"ours": [14, 25, 36], "theirs": [10, 20, 30], "near": [14, 24, 37]}
HEADER = "method,task,seed,reward"
ROWS = [
    (method, task, seed, score + seed - 2)
    for method, scores in SCORES.items()
    for task, score in zip(("hop", "run", "walk"), scores, strict=True)
    for seed in (1, 2, 3)
]
TABLE = csv(HEADER, ROWS)
UNITS = "column: reward, unit: task, average_over: seed"
OURS = f"{UNITS}, by: method, a: ours"
WINS = f"{OURS}, b: theirs, claim: higher"
OUTCOMES = csv("x,y", [(1, 0)] * 12 + [(1, 1)] * 8)


def record(base):
    """The newest run as the ledger has it."""
    runs = (json.loads(file.read_text())["record"] for file in base.records("runs"))
    return max(runs, key=lambda run: run["date"])


def test_a_comparison_gives_its_numbers_a_sentence_a_condition_and_a_figure(base):
    found = run(base, "compare", WINS, TABLE)
    low, high = stats.ttest_rel(SCORES["ours"], SCORES["theirs"]).confidence_interval()
    expected = {"n": 3, "a": 25, "b": 20, "difference": 5, "ci_low": low, "ci_high": high}
    assert {name: found["values"][name] for name in expected} == pytest.approx(expected)
    assert (found["outcome"], found["control"]["outcome"]) == ("meets", "fails")
    assert found["reasons"] == [
        "ours is higher than theirs: 25.00 against 20.00, a difference of +5.00 [2.52, 7.48] over 3 tasks "
        "(95% paired Student interval, widened for skew)"
    ]
    kept = record(base)
    assert [(c["name"], c["bound"]["above"], c["outcome"]) for c in kept["conditions"]] == [
        ("difference", 0, "meets")
    ]
    (series,), (mark,) = kept["figure"]["series"], kept["figure"]["marks"]
    assert [*series["y"], *series["low"], *series["high"], mark["at"]] == pytest.approx([5, low, high, 0])


def test_an_inconclusive_comparison_says_what_would_settle_it(base):
    found = run(base, "compare", f"{WINS}, margin: 4", TABLE)
    assert (found["outcome"], found["values"]["units_needed"]) == ("inconclusive", 7)
    assert found["reasons"][0].startswith("ours is not shown to be higher than theirs by more than 4: ")
    assert found["reasons"][1].startswith("about 7 tasks would settle it")


def test_several_baselines(base):
    found = run(base, "compare", f"{OURS}, b: [theirs, near], claim: higher", TABLE)
    values = found["values"]
    assert (found["outcome"], values["baseline"], values["difference"]) == ("inconclusive", "near", 0)
    assert [each["verdict"] for each in values["baselines"].values()].count("meets") == 1
    assert "the least favourable of 2 baselines" in found["reasons"][0]


@pytest.mark.parametrize("expect", ["{ci_low: {above: 0}}", "{ci_high: {below: 7}}"])
def test_expect_must_hold_against_every_baseline(base, expect):
    found = run(base, "compare", f"{OURS}, b: [theirs, near]", TABLE, f"expect: {expect}")
    assert found["outcome"] == "inconclusive"


@pytest.mark.parametrize(
    ("more", "outcome"),
    [
        ("expect: {difference: {max: 1}}\ndescriptive: true", "fails"),
        ("expect: {difference: {max: 100}}\ndescriptive: true", "meets"),
        ("expect: {difference: {equals: 0}}", "fails"),
        ("expect: {b: {min: 25}}\ndescriptive: true", "fails"),
    ],
)
def test_a_value_that_holds_for_one_baseline_only_does_not_meet(base, more, outcome):
    table = "task,ours,near,far\n" + "".join(f"t{n},{30 + n},{30 + n},{10 + n + n % 2}\n" for n in range(6))
    found = run(base, "compare", "a: ours, b: [near, far]", table, more)
    assert (found["values"]["baseline"], found["outcome"]) == ("near", outcome)
    assert outcome == "meets" or "(vs far)" in found["reasons"][0]


def test_per_gives_a_table(base):
    values = run(base, "estimate", "column: reward, unit: seed, per: [method, task]", TABLE)["values"]
    assert (values["n"], values["estimate"], len(values["table"])) == (3, None, 9)
    row = next(row for row in values["table"] if row["per"] == {"method": "ours", "task": "run"})
    student = stats.ttest_1samp([24, 25, 26], 0).confidence_interval()
    assert [row[name] for name in ("n", "estimate", "ci_low", "ci_high")] == pytest.approx([3, 25, *student])


def test_a_bound_with_per_is_on_every_group(base):
    params = "column: reward, unit: seed, per: [method, task], at_least: "
    assert run(base, "estimate", params + "1", TABLE)["outcome"] == "meets"
    found = run(base, "estimate", params + "19", TABLE)
    assert found["outcome"] == "fails"
    assert found["reasons"][0].startswith(
        "for method theirs, task hop, the mean of reward is below 19: 10.00 ["
    )


def test_compare_per_task(base):
    rows = [(m, t, s, r + s * (m == "ours")) for m, t, s, r in ROWS]
    params = "column: reward, by: method, a: ours, b: theirs, unit: seed, per: task"
    table = run(base, "compare", params, csv(HEADER, rows))["values"]["table"]
    assert {row["per"]["task"]: row["difference"] for row in table} == {"hop": 6, "run": 7, "walk": 8}


@pytest.mark.parametrize(("statistic", "expected"), [("mean", 20), ("median", 20), ("iqm", 20)])
def test_each_task_of_a_suite_weighs_the_same(base, statistic, expected):
    rows = [("easy", 30 + i % 2 * 2 - 1) for i in range(12)] + [("hard", 9), ("hard", 11)] * 2
    found = run(base, "estimate", f"column: x, strata: task, statistic: {statistic}", csv("task,x", rows))
    assert found["values"]["estimate"] == pytest.approx(expected)


def test_descriptive_lets_the_value_decide(base):
    params = f"{WINS}, margin: 4"
    found = run(base, "compare", params, TABLE, "descriptive: true")
    assert (found["outcome"], found["control"]["outcome"]) == ("meets", "fails")
    assert found["reasons"][0].endswith("+5.00 over 3 tasks (these rows only)")
    tie = run(base, "compare", f"{OURS}, b: near, claim: higher", TABLE, "descriptive: true")
    assert tie["outcome"] == "fails"


@pytest.mark.parametrize("params", [WINS, "column: reward, by: method, a: ours, b: near, paired: false"])
def test_the_order_of_rows_changes_nothing(base, params):
    rng = random.Random(0)
    rows = [(*row[:3], row[3] + rng.random()) for row in [*ROWS, ROWS[0]]]
    first = run(base, "compare", params, csv(HEADER, rows))
    second = run(base, "compare", params, csv(HEADER, rng.sample(rows, len(rows))))
    assert first["values"]["ci_low"] and first["values"] == second["values"]


@pytest.mark.parametrize(
    ("method", "params", "table", "expect"),
    [
        ("value", "column: x", "x\n85.7\n", "{value: {equals: 85.7, tolerance: 50}}"),
        ("value", "column: x", "x\n0\n", "{value: {max: 0}}"),
        ("estimate", "column: reward, at_least: 1, at_most: 90", TABLE, "{}"),
        ("estimate", "column: reward, statistic: median, at_most: 1000000", TABLE, "{n: {min: 3}}"),
        ("estimate", "column: reward, statistic: iqm, strata: task", TABLE, "{ci_low: {min: 0}}"),
        ("estimate", "column: x, at_least: 0.01", OUTCOMES, "{}"),
        ("estimate", "column: x", OUTCOMES, "{estimate: {equals: 1}}"),
        ("estimate", "column: x, at_least: 0.1", "x\n" + "true\n" * 9 + "False\n", "{}"),
        ("compare", "a: x, b: y, claim: higher", OUTCOMES, "{}"),
        ("compare", "a: y, b: x, claim: lower, paired: false", OUTCOMES, "{}"),
        ("compare", "a: x, b: y, claim: same, margin: 0.95", OUTCOMES, "{}"),
        ("compare", "a: x, b: y", OUTCOMES, "{b: {max: 0.9}}"),
        ("compare", f"{OURS}, b: [theirs, near], claim: not-lower, margin: 9", TABLE, "{}"),
        ("compare", f"{OURS}, b: theirs", TABLE, "{difference: {above: 0}}"),
        ("compare", f"{OURS}, b: theirs", TABLE, "{b: {max: 50}}"),
    ],
)
def test_the_own_control_fails_and_so_the_claim_is_supported(base, method, params, table, expect):
    found = run(base, method, params, table, f"expect: {expect}")
    assert (found["outcome"], found["control"]["outcome"]) == ("meets", "fails")


@pytest.mark.parametrize(
    ("params", "expect"), [("column: y, at_most: 25", "{}"), ("column: y", "{n: {min: 3}}")]
)
def test_a_check_that_no_result_could_fail_gets_no_control(base, params, expect):
    found = run(base, "estimate", params, OUTCOMES, f"expect: {expect}")
    assert (found["outcome"], found["control"]) == ("meets", None)
    assert base.status() != "supported"


def test_one_unit_is_inconclusive(base):
    found = run(base, "estimate", "column: x, at_least: 1", "x\n85.7\n")
    assert (found["outcome"], found["values"]["interval"]) == ("inconclusive", None)
    assert found["reasons"][0] == (
        "the mean of x is not shown to be at least 1: 85.7 over 1 row (one unit gives no interval)"
    )


def test_a_repeat_adds_no_unit_and_is_told(base):
    found = run(base, "compare", WINS, csv(HEADER, [*ROWS, ("ours", "hop", 1, 15)]))
    assert (found["values"]["n"], found["values"]["a"]) == pytest.approx((3, (14.25 + 25 + 36) / 3))
    repeat, otherwise = record(base)["reading"]["notes"]
    assert repeat.startswith("1 of the rows of ours repeat another's task, seed (such as task hop, seed 1)")
    assert "if repeats are first averaged into one row, ours is higher than theirs: 25.11" in otherwise


def test_a_verdict_that_rests_on_repeats_is_not_earned(base):
    rows = [
        (task, seed, x + i / 10) for i, task in enumerate("abc") for seed, x in enumerate([0, 0, 9, 9, 9])
    ]
    rows = [(task, min(seed, 2), x) for task, seed, x in rows]
    params = "column: x, unit: task, average_over: seed, at_least: 4"
    found = run(base, "estimate", params, csv("task,seed,x", rows))
    assert found["outcome"] == "inconclusive" and "depends on repeated rows" in found["reasons"][0]


def test_a_forgotten_column_is_an_error(base):
    table = csv(f"{HEADER},step", [(*row, step) for row in ROWS for step in (1, 2)])
    assert "differ in step. Choose one with `where: {step: …}` or `last`" in error(
        base, "compare", WINS, table
    )
    unaveraged = WINS.replace(" average_over: seed,", "")
    assert "`average_over: [seed]`" in error(base, "compare", unaveraged, TABLE)


def test_averages_over_different_things_are_told(base):
    run(base, "compare", WINS, csv(HEADER, ROWS[1:]))
    note = "ours and theirs are averaged over different values of seed in 1 of the units"
    assert record(base)["reading"]["notes"] == [note]


def test_a_missing_partner_says_how_to_exclude_it(base):
    table = csv(HEADER, ROWS[3:])
    message = error(base, "compare", WINS, table)
    assert (
        "theirs has task hop, and ours doesn't. To leave it out, add `where: {task: {not: [hop]}}`" in message
    )
    assert run(base, "compare", WINS, table, "where: {task: {not: [hop]}}")["values"]["n"] == 2
    suite = "column: reward, by: method, a: ours, b: theirs, strata: task, paired: false"
    assert "`where: {task: {not: [hop]}}`" in error(base, "compare", suite, table)


def test_an_empty_cell_says_how_to_exclude_it_even_on_both_sides(base):
    table = csv(HEADER, [(m, task, s, "" if task == "hop" else r) for m, task, s, r in ROWS])
    message = error(base, "compare", WINS, table)
    assert "row 2: reward is empty" in message and "`where: {reward: {empty: false}}`" in message
    assert run(base, "compare", WINS, table, "where: {reward: {empty: false}}")["values"]["n"] == 2


def test_rows_of_other_systems_are_counted_and_not_judged(base):
    run(base, "compare", WINS, TABLE + "crashed,hop,1,\n")
    reading = record(base)["reading"]
    assert (reading["rows_used"], reading["left_out"]) == (18, {"method not in a or b": 10})


def files(base, without):
    for method, scores in SCORES.items():
        for task, score in zip(("hop", "run", "walk"), scores, strict=True):
            column = "success" if (method, task) in without else "reward"
            base.write(f"data/{method}/{task}.csv", f"seed,{column}\n1,{score}\n")
    return "data/{method}/{task}.csv"


def test_a_unit_whose_files_all_lack_the_column_is_left_out_and_counted(base):
    found = run(base, "compare", WINS, data=files(base, [("ours", "hop"), ("theirs", "hop")]))
    assert found["values"]["n"] == 2
    assert record(base)["reading"]["left_out"]["files without reward"] == 2


def test_a_column_that_one_side_lacks_is_an_error(base):
    assert "has no column `reward`" in error(base, "compare", WINS, data=files(base, [("ours", "hop")]))


def test_an_unknown_system_is_an_error(base):
    assert "did you mean" in error(base, "compare", f"{OURS}, b: thiers", TABLE)


def test_value_says_how_to_narrow_the_rows(base):
    message = error(base, "value", "column: reward", TABLE)
    assert "27 rows are selected. They differ in method, task, seed" in message
    assert "`where: {method: near}`" in message
    assert "`where: {x: {empty: false}}`" in error(base, "value", "column: x", "step,x\n1,\n2,0.5\n")


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ("column: reward, by: method, a: ours, b: theirs", "Add `unit:`"),
        ("column: reward, a: ours, b: theirs", "`column` needs `by`"),
        ("by: method, a: ours, b: theirs, unit: task", "give `column`"),
        ("a: x, b: X", "compared with itself"),
        (f"{OURS}, b: ours", "named twice"),
        ("a: x, b: y, average_over: seed", "needs `unit`"),
        ("a: x, b: y, unit: task, strata: task", "only one role"),
        ("a: x, b: y, claim: same", "needs a `margin`"),
        ("a: x, b: y, margin: 1", "goes with a `claim`"),
    ],
)
def test_lint_refuses_what_makes_no_sense(base, params, message):
    write(base, "compare", params, TABLE)
    assert message in base.kb("lint", code=1).output


def test_the_general_methods_are_listed_first(base):
    first = ["value", "estimate", "compare"]
    assert [method["name"] for method in base.json("methods")["methods"]][:3] == first
    assert [line.split()[0] for line in base.kb("methods").output.splitlines()[1:4]] == first
    headings = [line for line in base.kb("methods", "--markdown").output.splitlines() if line[:4] == "### "]
    assert [heading[4:] for heading in headings[:3]] == first
