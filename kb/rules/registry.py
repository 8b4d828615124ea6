"""How a function becomes part of lint."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from kb.library import Library
from kb.model.findings import Finding, Rule

Find = Callable[[Library], Iterable[Finding]]


@dataclass(frozen=True)
class Checker:
    rules: tuple[Rule, ...]
    find: Find


CHECKERS: list[Checker] = []


def applies(*rules: Rule) -> Callable[[Find], Find]:
    """Registers a function that yields findings of these rules."""

    def register(find: Find) -> Find:
        CHECKERS.append(Checker(rules, find))
        return find

    return register
