"""The verdict on a set of test results, from pytest or from JUnit XML."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.method import Measurement
from kb.model.records import Figure, Series

Result = Literal["passed", "failed", "skipped", "errors"]

VALUES = {
    "tests": "How many tests were selected.",
    "passed": "How many passed.",
    "failed": "How many failed.",
    "skipped": "How many were skipped, deselected, expected to fail, or passed only on a retry.",
    "errors": "How many crashed.",
}
VERDICT = (
    "It meets when every selected test passed, and fails when one failed. Otherwise a crash is an error. "
    "A skipped or retried test, an interrupted run, or a selection that matches no test is inconclusive."
)
INTERRUPTED = "the tests were interrupted"
_MOST_NAMED = 10


class Case(NamedTuple):
    name: str
    result: Result
    message: str = ""


def verdict(cases: list[Case], unmatched: list[str], of_the_run: Sequence[str]) -> Measurement:
    """`unmatched` are the selectors that matched no test. `of_the_run` are doubts about all of the tests."""
    counts = Counter(case.result for case in cases)
    results: tuple[Result, ...] = ("passed", "failed", "skipped", "errors")
    values = {"tests": len(cases)} | {result: counts[result] for result in results}

    def named(result: Result, verb: str) -> list[str]:
        chosen = [case for case in cases if case.result == result][:_MOST_NAMED]
        return [
            f"{case.name} {verb}: {case.message.strip().partition(chr(10))[0]:.200}".rstrip(": ")
            for case in chosen
        ]

    if counts["errors"] and not counts["failed"]:
        raise ValueError("; ".join(named("errors", "crashed")))
    criteria = Criteria()
    criteria.forbid("failed", counts["failed"], *named("failed", "failed"), *named("errors", "crashed"))
    criteria.need("doubts_on_the_run", len(of_the_run), *of_the_run, max=0)
    criteria.need("skipped", counts["skipped"], *named("skipped", "didn't run to a pass"), max=0)
    criteria.need("unmatched", len(unmatched), *(f"{each} matches no test" for each in unmatched), max=0)
    criteria.need("tests", len(cases), "no test ran", min=1)
    bars = Series(name="tests", kind="bar", x=list[str](results), y=[counts[result] for result in results])
    figure = Figure(title="Test results", x_label="result", y_label="tests", series=[bars])
    return criteria.measurement(values, figure, counted(len(cases), "tests"))
