"""A check's result, as its own page and each claim that it verifies show it."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from kb.checks.registration import substance, timing_of
from kb.model.fingerprint import content_of
from kb.model.records import Reading, Run, Timing
from kb.paper.tables import ResultTable, table_of
from kb.review.worddiff import diff_content
from kb.site.charts import chart
from kb.site.data.reviews import Diff
from kb.site.data.runs import basis_of, check_as_run, recorded_basis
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
    edits: Sequence[Diff]
    """How the check has changed since the run."""
    thresholds: Sequence[Measure]
    others: Sequence[Measure]
    """The values that have no threshold."""
    rule: Markup
    """By which the method gives a verdict of its own."""
    reasons: Sequence[str]
    chart: Chart | None
    reading: Reading | None
    table: ResultTable | None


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
    rows: str
    reasons: Sequence[str]


def shown_basis(site: Site, history: History) -> ShownBasis | None:
    name, gates = basis_of(history), site.library.state(history.check.id).gates
    # A sign-off of today's card says nothing of the one that ran.
    return ShownBasis(name, "signed" in gates.values() and not _edits(history)) if name else None


def shown_result(site: Site, history: History) -> ShownResult:
    run = history.shown
    values = measures(history, run, run)
    return ShownResult(
        state=history.state,
        edits=_edits(history),
        thresholds=[each for each in values if each.threshold],
        others=[each for each in values if not each.threshold],
        rule=site.prose.line(_rule(site, history), site.graph.nodes[history.check.id]),
        reasons=run.reasons if run else (),
        chart=_chart(run) if run else None,
        reading=run.reading if run else None,
        table=table_of(run, "", site.library.config.language) if run else None,
    )


def shown_control(history: History) -> ShownControl:
    run = history.shown
    if not check_as_run(history).control and not (run and run.control):
        return ShownControl("control.measurement" if run and run.outcome == "measured" else "control.none")
    if history.state == "stale":
        return ShownControl("control.must-fail", "stale")
    outcome = run.control.outcome if run and run.control else "not-run"
    if outcome == "fails":
        return ShownControl("control.failed")
    return ShownControl("control.must-fail", outcome)


def shown_protocol(site: Site, history: History) -> ShownProtocol:
    run, protocol = history.shown, check_as_run(history).protocol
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
            rows=f"{sum(entry.record.rows.values()):,}" if entry.record.rows else "",
            reasons=entry.record.reasons,
        )
        for entry in reversed(history.runs)
    ]


def _edits(history: History) -> list[Diff]:
    if history.state != "stale":
        return []
    then, now = (substance(content_of(check)) for check in (check_as_run(history), history.check))
    return [Diff(diff.field, diff.brief()) for diff in diff_content(then, now)]


def _rule(site: Site, history: History) -> str:
    """No record holds a method's rule, so it is known only for today's method in today's version."""
    run, plan = history.shown, site.library.plans.of(history.check.id)
    if plan is None or (run and run.outcome == "measured"):
        return ""
    today = (plan.check.method, str(plan.method.version))
    return plan.method.verdict if run is None or (run.check["method"], run.method_version) == today else ""


def _chart(run: Run) -> Chart | None:
    if run.figure and (svg := chart(run.figure)):
        return Chart(run.figure.title, recorded_basis(run), svg)
    return None
