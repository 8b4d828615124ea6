"""JUnit XML from a run elsewhere, such as a cluster."""

from typing import TYPE_CHECKING
from xml.etree import ElementTree

from kb.checks.builtin import _suites
from kb.checks.builtin._suites import Case, Result
from kb.checks.method import Declaring, Measurement, Method
from kb.model.fields import Filled, Many, items

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

MAX_BYTES = 64 << 20

_RESULTS: dict[str, Result] = {
    "failure": "failed",
    "error": "errors",
    "skipped": "skipped",
    "flakyFailure": "skipped",
    "flakyError": "skipped",
}


class Params(Declaring):
    tests: Many[Filled] = items(
        "The tests that count, each a test's name, a class name, or both joined by a dot. Default: all."
    )


def _case(element: ElementTree.Element) -> Case:
    name = ".".join(filter(None, (element.get("classname"), element.get("name"))))
    for tag, result in _RESULTS.items():
        if (found := element.find(tag)) is not None:
            return Case(name, result, found.get("message") or found.text or "")
    # GoogleTest and CTest say so in attributes.
    ran = (
        element.get("status", "run") in ("run", "passed")
        and element.get("result", "completed") == "completed"
    )
    return Case(name, "passed" if ran else "skipped")


def _read(inputs: "Inputs") -> list[Case]:
    file = inputs.root / inputs.data
    if inputs.where:
        raise ValueError("`where` keeps rows of a table. Choose tests with the parameter `tests`")
    if file.stat().st_size > MAX_BYTES:
        raise ValueError(f"{inputs.data} is over 64 MiB. Write it without captured output")
    try:
        root = ElementTree.parse(file).getroot()
    except ElementTree.ParseError as error:
        raise ValueError(f"{inputs.data} is cut or is not XML: {error}") from None
    if root.tag not in ("testsuites", "testsuite"):
        raise ValueError(f"{inputs.data} is not JUnit XML: its root is <{root.tag}>")
    for suite in root.iter("testsuite"):
        listed = [_case(element).result for element in suite.iter("testcase")]
        declared = [int(suite.get(count) or 0) for count in ("tests", "failures", "errors")]
        faults = listed.count("failed") + listed.count("errors")
        if not faults and (
            declared[0] > len(listed) or declared[1] or declared[2] or suite.find("error") is not None
        ):
            raise ValueError(
                f"{inputs.data}: the suite {suite.get('name')} counts tests or faults that it doesn't list"
            )
    return [_case(element) for element in root.iter("testcase")]


def _selects(selector: str, name: str) -> bool:
    return f".{selector}." in f".{name}." or f".{selector}[" in f".{name}"


def measure(inputs: "Inputs", params: Params) -> Measurement:
    cases = [
        case
        for case in _read(inputs)
        if not params.tests or any(_selects(t, case.name) for t in params.tests)
    ]
    return _suites.verdict(
        cases, [t for t in params.tests if not any(_selects(t, case.name) for case in cases)]
    )


METHOD = Method(
    name="junit",
    version=1,
    summary="Reads the JUnit XML report in `data`, and executes nothing.",
    family="own",
    verdict=_suites.VERDICT,
    params=Params,
    values=_suites.VALUES,
    measure=measure,
    reports_on_code=True,
    data_files=lambda params: params.inputs,
    code_files=lambda params: params.files,
)
