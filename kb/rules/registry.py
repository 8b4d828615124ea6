"""How a function becomes part of lint."""

from collections.abc import Callable, Iterable

from kb.library import Library
from kb.model.findings import Finding, Level, Rule

Checker = Callable[[Library], Iterable[Finding]]

CHECKERS: dict[Checker, tuple[Rule, ...]] = {}
"""Each with the rules that it applies."""


def applies(*rules: Rule) -> Callable[[Checker], Checker]:
    """Registers a function that yields findings of these rules."""
    if any(rule.level is Level.STRUCTURAL for rule in rules):
        raise ValueError("a structural rule decides statuses, so it belongs in kb.library.structure")

    def register(find: Checker) -> Checker:
        CHECKERS[find] = rules
        return find

    return register
