"""From samples and a claim to verdicts. Checks and notebooks both come through here."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from kb.methods.general.choice import fit_of, why_no_interval
from kb.methods.general.claims import Question
from kb.methods.general.samples import Fit, Sample
from kb.methods.intervals import ROUNDING
from kb.methods.verdicts import Estimate, Verdict, verdict

MOST_TIMES = 2.0**14
"""A claim that needs more than this many times the units lies, in effect, on its bound."""


@dataclass(frozen=True)
class Case:
    """One system, or one system and one baseline."""

    a: Sample
    b: Sample | None = None
    baseline: str = ""
    group: Mapping[str, str] = field(default_factory=dict)
    """The labels of its row in a table of results."""

    @property
    def n(self) -> int:
        return min(len(sample) for sample in (self.a, self.b) if sample)


@dataclass(frozen=True)
class Finding:
    case: Case
    found: Estimate
    """The statistic or, with a baseline, the difference."""
    verdict: Verdict | None
    fit: Fit
    level: float


def findings_of(cases: Sequence[Case], question: Question) -> list[Finding]:
    """With Bonferroni's correction for the baselines, and also for the groups if a claim is made of all."""
    count = len(cases) if question.limits else len({case.baseline for case in cases})
    level = 1 - (1 - question.level) / count
    findings = []
    for case in cases:
        fit = fit_of(question.statistic, case.a, case.b, paired=question.paired)
        found = fit(level)
        if count > 1 and found.interval:
            together = f"so that {count} intervals have {100 * question.level:g}% together"
            found = replace(found, interval=f"{found.interval}, {together}")
        findings.append(Finding(case, found, _verdict(found, question), fit, level))
    return findings


def _verdict(found: Estimate, question: Question) -> Verdict | None:
    if not question.limits:
        return None
    return verdict(as_described(found.value, question) if question.descriptive else found, **question.limits)


def as_described(value: float, question: Question) -> Estimate:
    """A value that decides by itself. A mean that misses its bound only by floating point lies on it."""
    limits = question.limits.values()
    value = next((limit for limit in limits if math.isclose(value, limit, rel_tol=ROUNDING)), value)
    return Estimate(value, value, value)


def least_favourable(findings: Sequence[Finding], question: Question) -> Finding:
    """The one with the worst verdict, and then with the least room. With no claim, the lowest."""

    def rank(finding: Finding) -> tuple[int, float, float]:
        found = as_described(finding.found.value, question) if question.descriptive else finding.found
        low = -math.inf if found.low is None else found.low
        high = math.inf if found.high is None else found.high
        outcomes = ("fails", "inconclusive", "meets", None)
        return outcomes.index(finding.verdict), question.room(low, high), found.value

    return min(findings, key=rank)


def span_of(findings: Sequence[Finding], chosen: Finding) -> Estimate:
    """An interval that holds all the findings' intervals. What is true of all of it is true of each."""
    if len(findings) == 1:
        return chosen.found
    lows = [each.found.low for each in findings if each.found.low is not None]
    highs = [each.found.high for each in findings if each.found.high is not None]
    if len(lows) < len(findings):
        return Estimate(chosen.found.value)
    return Estimate(chosen.found.value, min(lows), max(highs), f"span of each {chosen.found.interval}")


def units_needed(finding: Finding, question: Question) -> int | None:
    """About how many units would settle an inconclusive finding, if its estimate and spread stayed."""
    case = finding.case
    if finding.verdict != "inconclusive":
        return None
    if not finding.found.interval:
        return why_no_interval(question.statistic, case.a, case.b, finding.level)[1]

    def settles(times: float) -> bool:
        return verdict(finding.fit(finding.level, times), **question.limits) != "inconclusive"

    if not settles(MOST_TIMES):
        return None
    few, enough = case.n, round(case.n * MOST_TIMES)
    while enough > max(few + 1, few * 1.01):
        middle = max(few + 1, math.isqrt(few * enough))
        few, enough = (few, middle) if settles(middle / case.n) else (middle, enough)
    step: int = 10 ** max(len(str(enough)) - 2, 0)
    return math.ceil(enough / step) * step
