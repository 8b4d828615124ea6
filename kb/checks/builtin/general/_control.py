"""The known-bad case: a check's own units, changed so that its claim is clearly false."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from kb.methods.general.claims import Question
from kb.model.cards import Bound

if TYPE_CHECKING:
    from kb.methods.general.findings import Case
    from kb.methods.general.samples import Sample

Limit = tuple[float, int]
"""A bound, and the way in which it is broken: −1 for downwards, and 1 for upwards."""

_ESTIMATED = ("estimate", "difference", "ci_low", "ci_high", "a", "b")
_MOST_UNITS = 100_000


def limits_of(bound: Bound) -> list[Limit]:
    limits = [*((at, -1) for at in bound.floors), *((at, 1) for at in bound.ceilings)]
    if isinstance(bound.equals, float):
        limits += [(bound.equals + way * (bound.tolerance or 0), way) for way in (-1, 1)]
    return limits


def beyond(at: float, way: int, distance: float = 0.0) -> float:
    return at + way * (max(distance, abs(at) / 10) or 1)


def false_cases(case: "Case", question: Question, expect: Mapping[str, Bound]) -> Iterator["Case"]:
    """The claim's own bounds are broken if there are any, and otherwise those of `expect`."""
    targets = [("", at, -1 if name in ("at_least", "above") else 1) for name, at in question.limits.items()]
    if not targets:
        targets = [
            (name, *limit) for name in _ESTIMATED if name in expect for limit in limits_of(expect[name])
        ]
    for name, at, way in targets:
        if case.a.is_rate and (case.b is None or case.b.is_rate):
            yield from _with_worst_outcomes(case, name, way, question)
        else:
            yield _shifted(case, name, at, way, question)


def _shifted(case: "Case", name: str, at: float, way: int, question: Question) -> "Case":
    """One system is moved until the whole interval lies well beyond the bound. The spread stays."""
    from kb.methods.general.choice import fit_of

    moved = case.b if name == "b" and case.b else case.a
    found = fit_of(question.statistic, moved, None if name in ("a", "b") else case.b, paired=question.paired)(
        question.level
    )
    width = 0.0 if found.low is None or found.high is None else found.high - found.low
    sample = replace(moved, values=moved.values + (beyond(at, way, 2 * width) - found.value))
    return replace(case, b=sample) if name == "b" else replace(case, a=sample)


def _with_worst_outcomes(case: "Case", name: str, way: int, question: Question) -> Iterator["Case"]:
    """0/1 outcomes can't be shifted, so they are all turned against the claim.

    A few such outcomes may not yet rule out a bound near 0 or 1, so then they are repeated.
    """
    import numpy as np

    def turned(sample: "Sample", to_one: bool, times: int) -> "Sample":
        values = np.full(len(sample) * times, float(to_one))
        if question.statistic != "mean":
            values[0] = not to_one  # Only a rate has an interval when there is no spread.
        return replace(sample, values=values, strata=np.tile(sample.strata, times))

    a_is_one, times = (way > 0) != (name == "b"), 1
    while times == 1 or case.n * times <= _MOST_UNITS:
        yield replace(
            case, a=turned(case.a, a_is_one, times), b=case.b and turned(case.b, not a_is_one, times)
        )
        times *= 4
