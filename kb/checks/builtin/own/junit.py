"""JUnit XML from a run elsewhere, such as a cluster."""

from dataclasses import replace
from typing import TYPE_CHECKING

from kb.checks.method import Declaring, Measurement, Method
from kb.checks.own import suites
from kb.model.fields import Filled, Many, items

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

MAX_BYTES = 64 << 20

_MOST_NAMED = 5


class Params(Declaring):
    tests: Many[Filled] = items(
        "The tests that count, each a test's name, a class name, or both joined by a dot. Default: all."
    )


def _selects(selector: str, name: str) -> bool:
    return f".{selector}." in f".{name}." or f".{selector}[" in f".{name}"


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.checks.own.junit_xml import read_report

    file = inputs.root / inputs.data
    if not inputs.is_whole_file:
        raise ValueError(
            "`junit` reads one whole report, so `where` has no use. Choose tests with the parameter `tests`"
        )
    if file.stat().st_size > MAX_BYTES:
        raise ValueError(f"{inputs.data} is over 64 MiB. Write it without captured output")
    report = read_report(file, inputs.data)
    cases = [c for c in report.cases if not params.tests or any(_selects(t, c.name) for t in params.tests)]
    unmatched = [test for test in params.tests if not any(_selects(test, case.name) for case in cases)]
    measured = suites.verdict(cases, unmatched, report.doubts)
    disagreements = report.disagreements[:_MOST_NAMED]
    # A listed failure stands whatever the counts say, so that spoiling a report can't hide it.
    if disagreements and measured.verdict != "fails":
        raise ValueError(f"{inputs.data} disagrees with itself: {'; '.join(disagreements)}")
    return replace(
        measured,
        reasons=[*measured.reasons, *disagreements, *report.notes[:_MOST_NAMED]],
        unwatched=[] if params.files else ["changes to the tested code, since `files` lists none"],
    )


METHOD = Method(
    name="junit",
    version=2,
    summary="Reads the JUnit XML report in `data`, and executes nothing.",
    family="own",
    verdict=f"{suites.VERDICT} Counts that disagree with the listed tests are an error.",
    params=Params,
    values=suites.VALUES,
    measure=measure,
    reports_on_code=True,
    data_files=lambda params: params.inputs,
    code_files=lambda params: params.files,
)
