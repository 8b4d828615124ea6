"""docs/results/checks.md, "Failures stay in view", as tables."""

from dataclasses import replace

import pytest

from kb.model.records import Reading
from kb.status.failures import FailureFacts, PastFailure, fate_of, row_change, row_totals
from tests.quick import entry_of, made_up_run

FAILED = entry_of(made_up_run("fails", reasons=["cost is 12", "n is 3"]))
RERUN = {"new_data": True, "has_result": True}
ROWS = [
    ("amended", {"amended": True}),
    ("deleted", {"deleted": True}),
    ("elsewhere", {"still_fails": True}),
    ("edited", {"edited": True}),
    ("same-inputs", {"new_data": False}),
    ("awaits-run", {"has_result": False}),
    ("frozen-data", {"frozen": True}),
    ("fewer-rows", {"rows": "fewer"}),
    ("uncounted-data", {"rows": "unknown"}),
    ("earlier-data", {"passed_before": True}),
    ("new-inputs", {}),
]


@pytest.mark.parametrize("row", range(len(ROWS)), ids=[fate for fate, _ in ROWS])
def test_the_first_row_that_applies_decides(row):
    fate, facts = ROWS[row]
    later = {name: value for _, each in reversed(ROWS[row:]) for name, value in each.items()}
    assert fate_of(FailureFacts(**RERUN | facts)) == fate
    assert fate_of(FailureFacts(**RERUN | later)) == fate


@pytest.mark.parametrize("facts", [{}, {"frozen": True}, {"passed_before": True}])
def test_a_new_version_of_a_method_is_new_evidence_on_the_same_data(facts):
    assert fate_of(FailureFacts(new_method=True, has_result=True, **facts)) == "new-inputs"


def counted(uncounted=(), **rows):
    return made_up_run(rows=rows, data=[*rows, *uncounted])


def of_edition_1(n, **fields):
    return made_up_run(edition=1, values={"n": n}, data=["a.csv"], **fields)


NO_DATA = {"id": "VER-a", "verifies": ["CLM-a"], "basis": "formula", "method": "python"}


@pytest.mark.parametrize(
    ("then", "now", "changed", "change", "totals"),
    [
        (counted(a=10), counted(a=10), ["a"], "enough", (10, 10)),
        (counted(a=10), counted(a=11), ["a"], "enough", (10, 11)),
        (counted(a=10), counted(a=9), ["a"], "fewer", (10, 9)),
        (counted(a=10, b=10), counted(a=9, b=50), ["a", "b"], "fewer", (20, 59)),
        (counted(a=10, b=1), counted(a=10), ["b"], "fewer", (11, 10)),
        (counted(a=10, b=1), counted(a=10, c=1), ["b", "c"], "fewer", (11, 11)),
        (counted(a=10, b=0), counted(a=10, c=1), ["b", "c"], "enough", (10, 11)),
        (counted(a=10, b=1), counted(c=10, d=1), ["a", "b", "c", "d"], "enough", (11, 11)),
        (counted(a=10, b=1), counted(a=11), ["a", "b"], "enough", (11, 11)),
        (counted(a=10), counted(a=10, b=1), ["b"], "enough", (10, 11)),
        (counted(["limits"], a=10), counted(["limits"], a=20), ["a"], "enough", (10, 20)),
        (counted(["limits"], a=10), counted(a=20), ["a", "limits"], "unknown", (10, 20)),
        (counted(a=10), counted(["limits"], a=20), ["a", "limits"], "unknown", (10, 20)),
        (counted(["a"]), counted(a=10), ["a"], "unknown", None),
        (counted(a=10), counted(["a"]), ["a"], "unknown", None),
        (made_up_run(edition=2, rows={"a": 10}), counted(a=9), ["a"], "fewer", (10, 9)),
        (of_edition_1(10), of_edition_1(10), ["a.csv"], "enough", (10, 10)),
        (of_edition_1(10), made_up_run(values={"n": 9}, rows={"a.csv": 99}), ["a.csv"], "fewer", (10, 9)),
        (made_up_run(values={"n": 10}, rows={"a.csv": 5}), of_edition_1(9), ["a.csv"], "fewer", (10, 9)),
        (of_edition_1(None), of_edition_1(10), ["a.csv"], "unknown", None),
        (of_edition_1(True), of_edition_1(10), ["a.csv"], "unknown", None),
        (of_edition_1(10, check=NO_DATA), of_edition_1(10), ["a.csv"], "unknown", None),
    ],
)
def test_rows_are_compared_in_all_and_in_each_file(then, now, changed, change, totals):
    assert row_change(then, now, changed) == change
    assert row_totals(then, now) == totals


@pytest.mark.parametrize(
    ("field", "read", "used", "change"),
    [
        ("last", 100, 10, "enough"),
        ("last", 99, 10, "fewer"),
        ("sql", 100, 9, "fewer"),
        ("where", 99, 10, "enough"),
        ("sql", None, None, "enough"),
    ],
)
def test_under_last_and_sql_the_rows_read_and_used_count_too(field, read, used, change):
    def run(reading):
        return made_up_run(check=made_up_run().check | {field: "x"}, rows={"a": 10}, reading=reading)

    shorter = run(Reading(files=1, rows_read=100, rows_used=10)).model_copy(update={"rows": {"a": 9, "b": 9}})
    assert row_change(run(shorter.reading), shorter, ["a"]) == "fewer"
    later = Reading(files=1, rows_read=read, rows_used=used) if read else None
    assert row_change(run(Reading(files=1, rows_read=100, rows_used=10)), run(later), ["a"]) == change


@pytest.mark.parametrize(
    ("fate", "advice"),
    [
        ("amended", ["failure-holds"]),
        ("deleted", ["failure-holds"]),
        ("elsewhere", ["failure-holds-here"]),
        ("edited", ["failure-holds"]),
        ("same-inputs", []),
        ("awaits-run", []),
        ("frozen-data", ["failure-holds"]),
        ("fewer-rows", ["failure-holds"]),
        ("uncounted-data", ["failure-holds"]),
        ("earlier-data", ["failure-holds"]),
        ("new-inputs", []),
    ],
)
def test_only_new_inputs_or_a_reviewed_reason_answer_a_failure(fate, advice):
    failure = PastFailure(entry=FAILED, fate=fate)
    first, *others = failure.reasons
    assert failure.holds == (fate != "new-inputs")
    assert first.code == f"failed-{fate}"
    assert str(first).startswith("VER-a failed on 2026-01-01 (cost is 12)")
    assert [reason.code for reason in others] == advice
    assert all("VER-a" in str(reason) for reason in others)
    explained = replace(failure, reason="It was a typo.")
    assert not explained.holds
    assert [str(reason) for reason in explained.reasons] == [str(first), "the reason given: It was a typo."]
    assert replace(explained, reason_waits=True).holds == failure.holds


def test_a_failure_says_whose_it_was_and_how_the_rows_changed():
    entry = replace(entry_of(made_up_run("fails")), original=made_up_run("fails", card="VER-old"))
    failure = PastFailure(entry=entry, fate="new-inputs", inherited_from="CLM-old", rows=(10, 20))
    assert [str(reason) for reason in failure.reasons] == [
        "VER-old failed on 2026-01-01 (by the method's own verdict), on earlier data or an earlier method",
        "VER-a failed on CLM-old, and this claim took over its place, words or check",
        "the data of VER-a has changed: 10 rows on 2026-01-01, 20 now",
    ]


def test_exports_carry_a_failure():
    failure = PastFailure(entry=FAILED, fate="fewer-rows")
    bare = {
        "check": "VER-a",
        "record": FAILED.digest,
        "date": "2026-01-01T00:00:00+00:00",
        "reasons": ["cost is 12", "n is 3"],
        "holds": True,
        "reason": None,
        "rows_before": None,
        "rows_after": None,
    }
    assert failure.as_json() == bare
    explained = {"holds": False, "reason": "A typo.", "rows_before": 10, "rows_after": 9}
    assert replace(failure, reason="A typo.", rows=(10, 9)).as_json() == bare | explained
