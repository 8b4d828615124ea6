"""A user's pytest tests, by node ID."""

import posixpath
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator

from kb.checks.builtin import _own, _process, _suites
from kb.checks.builtin._suites import Case
from kb.checks.builtin._usercode import drive
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


def _node_id(text: str) -> str:
    if text.startswith(("-", "@")):
        raise ValueError("give a node ID such as tests/test_x.py::test_y, not an option")
    path, separator, rest = text.partition("::")
    return posixpath.normpath(path) + separator + rest


class Params(_own.OwnParams):
    tests: Many[Annotated[Filled, AfterValidator(_node_id)]] = required(
        "Node IDs, such as `tests/test_x.py::test_y`; files; or folders."
    )


class _Recorder:
    """A pytest plugin. Each test counts as skipped until it has been seen to pass."""

    def __init__(self) -> None:
        self.cases: dict[str, Case] = {}

    def pytest_itemcollected(self, item: Any) -> None:
        self.cases[item.nodeid] = Case(item.nodeid, "skipped")

    def pytest_collectreport(self, report: Any) -> None:
        if not report.passed:
            said = report.longreprtext.strip().rpartition("\n")[2].removeprefix("E ") if report.failed else ""
            self.cases[report.nodeid] = Case(report.nodeid, "errors" if report.failed else "skipped", said)

    def pytest_runtest_logreport(self, report: Any) -> None:
        name = report.nodeid
        if (
            report.when == "call"
            and report.passed
            and not hasattr(report, "wasxfail")
            and self.cases[name].result == "skipped"
        ):
            self.cases[name] = Case(name, "passed")
        elif report.failed and self.cases[name].result != "failed":
            self.cases[name] = Case(name, "errors", f"in {report.when}")

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        import pytest

        # A test that raises anything else has crashed, and must not pass for a control that fails.
        if report.when == "call" and call.excinfo.errisinstance((AssertionError, pytest.fail.Exception)):
            self.cases[report.nodeid] = Case(report.nodeid, "failed", str(call.excinfo.value))
        elif report.when != "collect" and self.cases[report.nodeid].result != "failed":
            self.cases[report.nodeid] = Case(report.nodeid, "errors", call.excinfo.exconly())


def _run_tests(tests: list[str]) -> Iterator[tuple[int, list[Case]]]:
    """Runs in the subprocess, as `python -m pytest` would."""
    import pytest

    sys.path.insert(0, str(Path.cwd()))
    recorder = _Recorder()
    options = ["-q", "-o", "addopts=", "-p", "no:cacheprovider", "--rootdir", ".", "--confcutdir", "."]
    yield int(pytest.main([*options, *tests], plugins=[recorder])), list(recorder.cases.values())


def _selects(selector: str, name: str) -> bool:
    return selector in (".", name) or name.startswith((f"{selector}::", f"{selector}/", f"{selector}["))


def measure(inputs: "Inputs", params: Params) -> Measurement:
    with _own.data_path(inputs) as data:
        variables = _own.variables(data, params)
        ((code, cases),) = drive(
            inputs, "pytest", _run_tests, params.tests, timeout=params.timeout, variables=variables
        )
    cases = [case._replace(message=_process.portable(case.message, inputs.root)) for case in cases]
    unmatched = [test for test in params.tests if not any(_selects(test, case.name) for case in cases)]
    measurement = _suites.verdict(cases, unmatched)
    if code and measurement.verdict == "meets":
        raise ValueError(f"pytest exited with code {code}, although no test failed")
    return measurement


METHOD = Method(
    name="pytest",
    version=1,
    summary="Runs your pytest tests.",
    family="own",
    verdict=_suites.VERDICT,
    params=Params,
    values=_suites.VALUES,
    measure=measure,
    needs_data=False,
    data_files=lambda params: params.inputs,
    code_files=lambda params: [*(test.partition("::")[0] for test in params.tests), *params.files],
)
