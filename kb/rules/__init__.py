"""Lint. Each module here declares its rules and the functions that apply them, and is found by its place."""

import importlib
import pkgutil
from functools import cache

from kb.library import Library
from kb.model.findings import Finding, Level, Rule, in_order
from kb.rules.house import broken_house_rules
from kb.rules.registry import CHECKERS, Checker


@cache
def checkers() -> dict[Checker, tuple[Rule, ...]]:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return CHECKERS


def all_findings(library: Library, *, house_rules: bool = True) -> list[Finding]:
    chosen = (find for find in checkers() if house_rules or find is not broken_house_rules)
    return in_order([*library.faults, *(finding for find in chosen for finding in find(library))])


def all_errors(library: Library) -> list[Finding]:
    """The errors among `all_findings`, without the time that its warnings take."""
    strict = [find for find, rules in checkers().items() if any(rule.level is Level.ERROR for rule in rules)]
    found = [*library.faults, *(finding for find in strict for finding in find(library))]
    return in_order(finding for finding in found if finding.severity == "error")
