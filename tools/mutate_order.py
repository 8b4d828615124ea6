"""A pytest plugin for `make mutate`: the tests that killed a mutant's neighbours run first.

A run ends at its first failure, so the order decides how long a mutant takes. It never decides the verdict.
"""

import os
from collections import Counter
from pathlib import Path

import pytest

_KILLS = Path("kills.tsv")


def _function() -> str:
    """Such as `kb.status.claims.x_standing`. Empty while mutmut tries no mutant."""
    return os.environ.get("MUTANT_UNDER_TEST", "").rpartition("__mutmut_")[0]


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    if not (_function() and _KILLS.exists()):
        return
    module = _function().rpartition(".")[0]
    lines = _KILLS.read_text("utf-8").splitlines()
    kills = [line.split("\t", 1) for line in lines if line.startswith(f"{module}.")]
    in_function = Counter(test for function, test in kills if function == _function())
    by_file = Counter(test.partition("::")[0] for _, test in kills)
    items.sort(key=lambda item: (-in_function[item.nodeid], -by_file[item.nodeid.partition("::")[0]]))


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    if report.failed and _function():
        with _KILLS.open("a", encoding="utf-8") as kills:
            kills.write(f"{_function()}\t{report.nodeid}\n")
