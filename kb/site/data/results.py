"""A check's result, as its own page and each claim that it verifies show it."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from kb.checks.registration import timing_of
from kb.model.records import Run, Timing
from kb.site.charts import chart
from kb.site.data.runs import basis_of, recorded_basis, shown_run
from kb.site.data.site import Site
from kb.site.data.values import Measure, measures
from kb.status.runs import CheckState, History

VERSION_DIGITS = 12


class ShownBasis(NamedTuple):
    name: str
    reviewed: bool


class Chart(NamedTuple):
    title: str
    basis: str
    svg: Markup


class ShownResult(NamedTuple):
    state: CheckState
    thresholds: Sequence[Measure]
    others: Sequence[Measure]
    """The values that have no threshold."""
    rule: Markup
    """By which the method gives a verdict of its own."""
    reasons: Sequence[str]
    chart: Chart | None


class ShownControl(NamedTuple):
    key: str
    state: str = ""
    """Empty when the sentence says it."""


class ShownProtocol(NamedTuple):
    link: Markup
    version: str
    timing: Timing | None
    """None without a run."""


class Attempt(NamedTuple):
    day: str
    time: str
    outcome: str
    current: bool
    basis: str
    timing: Timing
    protocol: str
    version: str
    reasons: Sequence[str]


def shown_basis(site: Site, history: History) -> ShownBasis | None:
    name, gates = basis_of(history), site.library.state(history.check.id).gates
    return ShownBasis(name, name == history.check.basis and "signed" in gates.values()) if name else None


def shown_result(site: Site, history: History) -> ShownResult:
    run, plan = shown_run(history), site.library.plans.of(history.check.id)
    values = measures(history, run, run)
    rule = plan.method.verdict if plan else ""
    return ShownResult(
        state=history.state,
        thresholds=[each for each in values if each.threshold],
        others=[each for each in values if not each.threshold],
        rule=site.prose.line(rule, site.graph.nodes[history.check.id]),
        reasons=run.reasons if run else (),
        chart=_chart(run) if run else None,
    )


def shown_control(history: History) -> ShownControl:
    run = shown_run(history)
    if not history.check.control:
        return ShownControl("control.none")
    if history.state == "stale":
        return ShownControl("control.must-fail", "stale")
    outcome = run.control.outcome if run and run.control else "not-run"
    if outcome == "fails":
        return ShownControl("control.failed")
    return ShownControl("control.must-fail", outcome)


def shown_protocol(site: Site, history: History) -> ShownProtocol:
    run, protocol = shown_run(history), history.check.protocol
    return ShownProtocol(
        link=site.prose.link(protocol) if protocol else Markup(),
        version=run.registration.version[:VERSION_DIGITS] if run and run.registration.protocol else "",
        timing=timing_of(site.library.ledger, run) if run else None,
    )


def attempts(site: Site, history: History) -> list[Attempt]:
    """The latest first."""
    return [
        Attempt(
            day=str(entry.record.date.date()),
            time=entry.record.date.strftime("%H:%M %Z"),
            outcome=entry.record.outcome,
            current=entry.digest in history.current_digests,
            basis=recorded_basis(entry.record),
            timing=timing_of(site.library.ledger, entry.record),
            protocol=entry.record.registration.protocol,
            version=entry.record.registration.version[:VERSION_DIGITS],
            reasons=entry.record.reasons,
        )
        for entry in reversed(history.runs)
    ]


def _chart(run: Run) -> Chart | None:
    if run.figure and (svg := chart(run.figure)):
        return Chart(run.figure.title, recorded_basis(run), svg)
    return None
