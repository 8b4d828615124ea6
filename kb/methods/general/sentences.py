"""A finding in plain words, with its numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from kb.methods.general.choice import why_no_interval
from kb.methods.general.claims import Question
from kb.methods.general.findings import Finding

_STATISTICS = {"mean": "mean", "median": "median", "iqm": "IQM"}
_COMPARISONS = {
    # What meets, what fails, and what is inconclusive.
    "higher": ("is higher than {}{by}", "is not higher than {}{by}", "is not shown to be higher than {}{by}"),
    "lower": ("is lower than {}{by}", "is not lower than {}{by}", "is not shown to be lower than {}{by}"),
    "not-lower": (
        "is not lower than {}{by}",
        "is lower than {}{by}",
        "is not shown to be at least as high as {}{within}",
    ),
    "not-higher": (
        "is not higher than {}{by}",
        "is higher than {}{by}",
        "is not shown to be at least as low as {}{within}",
    ),
    "same": ("is the same as {}{within}", "differs from {}{by}", "is not shown to be the same as {}{within}"),
}
_OUTCOMES = ("meets", "fails", "inconclusive")


@dataclass(frozen=True)
class Names:
    subject: str
    """The system or the column that the claim is about."""
    units: str = "units"
    strata: str = "tasks"


def sentence(finding: Finding, question: Question, names: Names, among: Sequence[Finding] = ()) -> str:
    """`among` are the findings of which this is the least favourable."""
    case, found = finding.case, finding.found
    shown = _Numbers(finding, question)
    statistic = _STATISTICS[question.statistic]
    decides = found.low is not None and found.high is not None and not question.descriptive
    interval = f" [{shown(found.low)}, {shown(found.high)}]" if decides else ""
    if case.b:
        a, b = (shown(sample.statistic(question.statistic)) for sample in (case.a, case.b))
        a = a if question.statistic == "mean" else f"{statistic} {a}"
        numbers = f"{a} against {b}, a difference of {shown(found.value, '+')}{interval}"
        text = f"{names.subject} {_comparison(finding, question)}: {numbers}"
    else:
        numbers = f"{shown(found.value)}{interval}"
        text = f"the {statistic} of {names.subject} is {_bounds(finding, question)}{numbers}"
    if case.group:
        text = f"for {', '.join(f'{column} {label}' for column, label in case.group.items())}, {text}"
    basis = found.interval or why_no_interval(question.statistic, case.a, case.b, finding.level)[0]
    if question.descriptive:
        basis = "these rows only"
    if len(among) > 1:
        kind = "baselines" if not case.group else "groups" if not case.b else "comparisons"
        basis += f"; the {'least favourable' if question.limits else 'strongest'} of {len(among)} {kind}"
    return f"{text} over {_amount(finding, question, names)} ({basis})"


def advice(finding: Finding, question: Question, names: Names, needed: int | None) -> str:
    """What would settle an inconclusive finding. Empty for any other."""
    case = finding.case
    if finding.verdict != "inconclusive":
        return ""
    each = " for each system" if case.b and not question.paired else ""
    if not finding.found.interval:
        more = f"at least {needed} {names.units}{each} are needed" if needed else "it needs units that differ"
        if min(sample.counts.min() for sample in (case.a, case.b) if sample) < 2 and not needed:
            more = f"it needs 2 or more {names.units}{' in every stratum' if case.a.is_suite else ''}{each}"
        return f"{more}. If the claim is about these rows only, set `descriptive: true`"
    if needed is None:
        hint = (
            ". To show that a difference is small, claim `same`, `not-lower` or `not-higher` with a `margin`"
        )
        on_bound = (
            f"the estimate lies on or very near the bound, so more {names.units} are unlikely to settle it"
        )
        return on_bound + (hint if case.b and not any(question.limits.values()) else "")
    spread = f" ({math.ceil(needed / len(case.a.counts))} in each stratum)" if case.a.is_suite else ""
    against = " against the claim" if question.room(finding.found.value, finding.found.value) < 0 else ""
    return (
        f"about {needed:,} {names.units}{each}{spread} would settle it{against}, "
        "if the estimate and the spread stay as they are"
    )


def _comparison(finding: Finding, question: Question) -> str:
    if question.claim is None or finding.verdict is None:
        return f"compared with {finding.case.baseline}"
    margin = max(map(abs, question.limits.values()))
    by, within = (f" by more than {margin:.15g}", f" within {margin:.15g}") if margin else ("", "")
    phrase = _COMPARISONS[question.claim][_OUTCOMES.index(finding.verdict)]
    return phrase.format(finding.case.baseline, by=by, within=within)


def _bounds(finding: Finding, question: Question) -> str:
    if finding.verdict is None:
        return ""
    limits = {name.replace("_", " "): f"{at:.15g}".replace("-", "−") for name, at in question.limits.items()}
    bounds = " and ".join(f"{name} {at}" for name, at in limits.items())
    if finding.verdict != "fails":
        return f"{'' if finding.verdict == 'meets' else 'not shown to be '}{bounds}: "
    is_low = finding.found.value < question.limits.get("at_least", -math.inf)
    return f"below {limits['at least']}: " if is_low else f"above {limits['at most']}: "


def _amount(finding: Finding, question: Question, names: Names) -> str:
    a, b = finding.case.a, finding.case.b
    count = f"{len(a):,} and {len(b):,}" if b and not question.paired else f"{len(a):,}"
    units = names.units.removesuffix("s") if count == "1" else names.units
    return f"{count} {units}" + (f" in {len(a.counts):,} {names.strata}" if a.is_suite else "")


class _Numbers:
    """Rounds to three digits of the interval's half-width, or more if a number would look like its bound."""

    def __init__(self, finding: Finding, question: Question) -> None:
        found = finding.found
        self.decimals: int | None = None
        if found.low is None or found.high is None or found.high == found.low:
            return
        self.decimals = max(0, 2 - math.floor(math.log10((found.high - found.low) / 2)))
        for gap in (
            abs(x - at) for x in (found.value, found.low, found.high) for at in question.limits.values()
        ):
            self.decimals = max(self.decimals, -math.floor(math.log10(gap)) if gap else 0)

    def __call__(self, number: float | None, sign: str = "-") -> str:
        assert number is not None
        is_plain = self.decimals is not None and self.decimals <= 8 and abs(number) < 1e15
        text = f"{number:{sign}.{self.decimals}f}" if is_plain else f"{number:{sign}.10g}"
        return "0" if number == 0 else f"−{text[1:]}" if number < 0 else text
