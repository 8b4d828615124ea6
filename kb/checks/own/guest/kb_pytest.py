"""The driver of the method `pytest`."""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

_BEST_FIRST = ("passed", "skipped", "errors", "failed")


class _Recorder:
    """A pytest plugin. A test has the worst result of its last attempt, its subtests included."""

    def __init__(self) -> None:
        self.interrupted = False
        self._seen: dict[str, list[tuple[str, str]]] = {}
        self._attempted: set[Any] = set()

    def cases(self) -> list[tuple[str, str, str]]:
        """The name, result and message of each test. One that wasn't seen to pass is skipped."""
        return [
            (name, *max(seen or [("skipped", "")], key=lambda s: (_BEST_FIRST.index(s[0]), bool(s[1]))))
            for name, seen in self._seen.items()
        ]

    def pytest_itemcollected(self, item: Any) -> None:
        self._seen[item.nodeid] = []

    def pytest_collectreport(self, report: Any) -> None:
        if not report.passed:
            said = report.longreprtext.strip().rpartition("\n")[2].removeprefix("E ") if report.failed else ""
            self._seen[report.nodeid] = [("errors" if report.failed else "skipped", said)]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_setup(self, item: Any) -> Generator[None, Any, None]:
        # Plugins that retry each report it in their own way, or not at all. All set the test up again.
        if item in self._attempted:
            self._seen[item.nodeid] = [("skipped", "it was retried")]
        self._attempted.add(item)
        yield

    def pytest_runtest_logreport(self, report: Any) -> None:
        seen = self._seen[report.nodeid]
        is_subtest = hasattr(report, "context")
        if report.failed:
            seen.append(("errors", ""))
        elif not report.passed or hasattr(report, "wasxfail"):
            seen.append(("skipped", ""))
        elif report.when == "call" and not is_subtest:
            seen.append(("passed", ""))

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        # A test that raises anything else has crashed, and must not pass for a control that fails.
        if report.when == "call" and call.excinfo.errisinstance((AssertionError, pytest.fail.Exception)):
            self._seen[report.nodeid].append(("failed", str(call.excinfo.value)))
        elif report.when != "collect":
            self._seen[report.nodeid].append(("errors", call.excinfo.exconly()))

    def pytest_keyboard_interrupt(self) -> None:
        self.interrupted = True


def drive(tests: list[str], top: str) -> Iterator[tuple[int, bool, list[tuple[str, str, str]]]]:
    """As `python -m pytest` would. Tests are named from the folder `top`."""
    sys.path.insert(0, str(Path.cwd()))
    recorder = _Recorder()
    options = ["-q", "-o", "addopts=", "-p", "no:cacheprovider", "--rootdir", top, "--confcutdir", top]
    code = int(pytest.main([*options, *tests], plugins=[recorder]))
    yield code, recorder.interrupted, recorder.cases()
