"""Lint. Each module here declares its rules and the functions that apply them, and is found by its place."""

import importlib
import pkgutil
from collections.abc import Iterable
from functools import cache

from kb.library import Library
from kb.model.findings import Finding, Level
from kb.rules.registry import CHECKERS, Checker


@cache
def checkers() -> list[Checker]:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return CHECKERS


def all_findings(library: Library) -> list[Finding]:
    return _run(library, checkers())


def structural_findings(library: Library) -> list[Finding]:
    """Only what stops `sign`, `project`, `run` and `build`."""
    needed = [
        checker for checker in checkers() if any(rule.level is Level.STRUCTURAL for rule in checker.rules)
    ]
    return [finding for finding in _run(library, needed) if finding.rule.level is Level.STRUCTURAL]


def _run(library: Library, chosen: Iterable[Checker]) -> list[Finding]:
    found = [*library.load_findings, *(finding for checker in chosen for finding in checker.find(library))]
    return sorted(dict.fromkeys(found), key=lambda finding: (finding.place, finding.rule.name))
