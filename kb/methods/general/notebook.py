"""`value`, `estimate` and `compare` on arrays. They give what the checks of the same names give."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from kb.methods.general.claims import Claim, Question, Statistic, claim_limits, estimate_limits
from kb.methods.general.findings import Case, Finding, findings_of, least_favourable, span_of, units_needed
from kb.methods.general.samples import Sample
from kb.methods.general.sentences import Names, sentence
from kb.methods.verdicts import Verdict


@dataclass(frozen=True, kw_only=True)
class _Result:
    n: int
    ci_low: float | None
    ci_high: float | None
    interval: str
    verdict: Verdict | None
    units_needed: int | None
    sentence: str = field(repr=False)

    def __str__(self) -> str:
        return self.sentence


@dataclass(frozen=True, kw_only=True)
class Estimated(_Result):
    estimate: float


@dataclass(frozen=True, kw_only=True)
class Compared(_Result):
    a: float
    b: float
    difference: float
    baseline: str
    baselines: Mapping[str, "Compared"] = field(default_factory=dict, repr=False)


def value(values: ArrayLike) -> float:
    """The one figure that a selection holds.

    Parameters
    ----------
    values : array_like
        A number, or an array that holds exactly one.

    Returns
    -------
    float

    Raises
    ------
    ValueError
        If there are no values or several, or the value isn't a finite number.

    Examples
    --------
    >>> from kb.methods import value
    >>> value([85.7])
    85.7
    """
    numbers = np.asarray(values, dtype=np.float64).ravel()
    if len(numbers) != 1:
        raise ValueError(
            f"`value` needs exactly one value, and got {len(numbers)}. For several, use `estimate`"
        )
    return float(_sample(numbers, False, "values").values[0])


def estimate(
    values: ArrayLike,
    *,
    statistic: Statistic = "mean",
    at_least: float | None = None,
    at_most: float | None = None,
    strata: bool = False,
    descriptive: bool = False,
    level: float = 0.95,
) -> Estimated:
    """A mean, a rate, a median or an interquartile mean, with its interval and a verdict.

    Parameters
    ----------
    values : array_like
        One number for each independent unit. Average a unit's repeats first.
    statistic : {"mean", "median", "iqm"}
        "iqm" is the interquartile mean: the mean of the middle half. The mean of 0/1 values is a rate.
    at_least, at_most : float, optional
        What is claimed of the true value. With neither, there is no verdict.
    strata : bool
        `values` is runs × tasks, as in rliable, and the tasks are a fixed suite. The statistic is then the
        mean or the median of the task means, or the IQM of all runs.
    descriptive : bool
        The claim is about these values only, so the estimate decides and the interval doesn't.
    level : float
        The confidence level of the two-sided interval.

    Returns
    -------
    Estimated
        It has `n`, `estimate`, `ci_low`, `ci_high` and the name of the `interval`. The ends are None where
        the data gives no interval. `verdict` is "meets", "fails", "inconclusive" or None. If it is
        inconclusive, `units_needed` says about how many units would settle it. It prints as a sentence.

    Raises
    ------
    ValueError
        If `values` is empty, has the wrong shape or holds NaN or infinity, or if the bounds conflict.

    Examples
    --------
    For 20 successes in 20, the low end is 0.025^(1/20). It reaches 0.9 with 36 in 36.

    >>> from kb.methods import estimate
    >>> solved = estimate([1] * 20, at_least=0.9)
    >>> print(solved)
    the mean of the values is not shown to be at least 0.9: 1.0000 [0.8316, 1.0000] over 20 units (95% ...)
    >>> solved.verdict, solved.units_needed
    ('inconclusive', 36)
    """
    limits = estimate_limits(at_least, at_most)
    question = Question(limits=limits, statistic=statistic, descriptive=descriptive, level=level)
    (finding,) = findings_of([Case(_sample(values, strata, "values"))], question)
    return Estimated(
        n=finding.case.n,
        estimate=finding.found.value,
        ci_low=finding.found.low,
        ci_high=finding.found.high,
        interval=finding.found.interval,
        verdict=finding.verdict,
        units_needed=units_needed(finding, question),
        sentence=sentence(finding, question, Names("the values", "runs" if strata else "units")),
    )


def compare(
    a: ArrayLike,
    b: ArrayLike | Mapping[str, ArrayLike],
    *,
    claim: Claim | None = None,
    margin: float | None = None,
    paired: bool = True,
    statistic: Statistic = "mean",
    strata: bool = False,
    descriptive: bool = False,
    level: float = 0.95,
) -> Compared:
    """The difference a − b between two systems, with its interval and a verdict.

    Parameters
    ----------
    a : array_like
        The system that the claim is about: one number for each independent unit.
    b : array_like, or a mapping from names to array_like
        The baseline, or several. The intervals for several are corrected so that they hold together.
    claim : {"higher", "lower", "not-lower", "not-higher", "same"}, optional
        What `a` is, compared with every baseline. Without it, there is no verdict.
    margin : float, optional
        The largest difference that doesn't matter. "same" needs it.
    paired : bool
        The values at one position belong to the same unit.
    statistic, strata, descriptive, level
        As in `estimate`.

    Returns
    -------
    Compared
        As from `estimate`, with `a`, `b` and `difference` in place of `estimate`. With several baselines
        these are for the least favourable, which `baseline` names, and `baselines` has the result for each.

    Raises
    ------
    ValueError
        As `estimate` does. Also if paired values differ in shape, or "same" has no margin.

    Examples
    --------
    The differences are 1 to 5, so Student's interval is 3 ± 2.776 × √(2.5 / 5).

    >>> from kb.methods import compare
    >>> ours, theirs = [82, 80, 84, 81, 83], [81, 78, 81, 77, 78]
    >>> result = compare(ours, theirs, claim="higher")
    >>> print(result)
    a is higher than b: 82.00 against 79.00, a difference of +3.00 [1.04, 4.96] over 5 units (95% ...)
    >>> compare(ours, theirs, claim="higher", margin=2).verdict
    'inconclusive'
    """
    limits = claim_limits(claim, margin)
    question = Question(
        limits=limits, claim=claim, statistic=statistic, paired=paired, descriptive=descriptive, level=level
    )
    ours, baselines = _sample(a, strata, "a"), b if isinstance(b, Mapping) else {"b": b}
    cases = [Case(ours, _sample(values, strata, name), name) for name, values in baselines.items()]
    if not cases:
        raise ValueError("`b` names no baseline")
    for case in cases:
        assert case.b
        if len(case.b.counts) != len(ours.counts):
            raise ValueError(f"a has {len(ours.counts)} tasks and {case.baseline} has {len(case.b.counts)}")
        if paired and len(case.b) != len(ours):
            sizes = f"a has {len(ours)} values and {case.baseline} has {len(case.b)}"
            raise ValueError(f"{sizes}, so they aren't pairs. For independent samples, pass paired=False")
    findings, names = findings_of(cases, question), Names("a", "runs" if strata else "units")
    each = {finding.case.baseline: _compared(finding, question, names) for finding in findings}
    chosen = least_favourable(findings, question)
    if claim is None:
        chosen = replace(chosen, found=span_of(findings, chosen))
    return replace(
        each[chosen.case.baseline],
        ci_low=chosen.found.low,
        ci_high=chosen.found.high,
        interval=chosen.found.interval,
        sentence=sentence(chosen, question, names, findings),
        baselines=each,
    )


def _compared(finding: Finding, question: Question, names: Names) -> Compared:
    case = finding.case
    assert case.b
    return Compared(
        n=case.n,
        a=case.a.statistic(question.statistic),
        b=case.b.statistic(question.statistic),
        difference=finding.found.value,
        ci_low=finding.found.low,
        ci_high=finding.found.high,
        interval=finding.found.interval,
        verdict=finding.verdict,
        units_needed=units_needed(finding, question),
        sentence=sentence(finding, question, names),
        baseline=case.baseline,
    )


def _sample(values: ArrayLike, strata: bool, name: str) -> Sample:
    numbers = np.asarray(values, dtype=np.float64)
    if strata and numbers.ndim != 2:
        raise ValueError(f"with strata=True, {name} must be a table of runs × tasks")
    if not strata and numbers.ndim != 1:
        raise ValueError(
            f"{name} must be a flat list, with one number for each unit. Average each unit's repeats first, "
            "or pass strata=True for runs × tasks"
        )
    if not numbers.size or not np.isfinite(numbers).all():
        raise ValueError(f"{name} must hold at least one number, and no NaN or infinity")
    tasks = numbers.shape[1] if strata else 1
    return Sample(numbers.ravel(), np.arange(numbers.size) % tasks)
