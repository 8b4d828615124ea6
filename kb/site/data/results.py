"""A check and its result, as its own page and each claim that it verifies show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from markupsafe import Markup

from kb.checks.registration import substance, timing_of
from kb.model.cards import Check
from kb.model.fingerprint import content_of
from kb.model.records import Run, Timing
from kb.paper.tables import ResultTable, table_of
from kb.review.worddiff import diff_content
from kb.site.data.conditions import Gauge, Measure, Telling, planned
from kb.site.data.figures import Chart, chart_of
from kb.site.data.language import Language, language_of
from kb.site.data.origin import Inputs, Origin, inputs_of, origin_of
from kb.site.data.reviews import Diff
from kb.site.data.runs import basis_of, check_as_run, recorded_basis
from kb.site.data.site import Site
from kb.site.data.values import Pairs, Values, pairs, values_of
from kb.site.phrases import with_code
from kb.status.runs import CheckState, History

VERSION_DIGITS = 12
_MOST_ROWS = 12
"""Of a table of conditions. The rest are folded away."""


class ShownBasis(NamedTuple):
    name: str
    reviewed: bool


class Table(NamedTuple):
    rows: Sequence[Measure]
    folded: Sequence[Measure]
    """Preconditions that hold, and the end of a long table."""


class ShownControl(NamedTuple):
    key: str
    """Of the sentence that says how it came out."""
    tone: str = ""
    inputs: Inputs | None = None
    """How it differs from the check. None when the method made it."""
    sentence: Markup = Markup()
    thresholds: Sequence[Measure] = ()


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
    note: Markup


@dataclass(frozen=True, eq=False, slots=True)
class ShownCheck:
    """All of it is as the run in view recorded it. Only without a run does it come from today's card."""

    id: str
    state: CheckState
    outcome: str
    """Of the run in view, which may be stale. Empty without one."""
    basis: ShownBasis | None
    edits: Sequence[Diff]
    """How the check has changed since the run."""
    sentence: Markup
    gauges: Sequence[Gauge]
    conditions: Table
    is_partial: bool
    """An older kb recorded the run, and left out some conditions of its method."""
    rule: Markup
    """By which the method gives a verdict of its own. It is shown where no conditions say that."""
    reasons: Sequence[Markup]
    estimates: ResultTable | None
    chart: Chart | None
    values: Values | None
    control: ShownControl
    origin: Origin | None
    method: str
    inputs: Inputs
    defaults: Pairs
    protocol: ShownProtocol
    attempts: Sequence[Attempt]
    outcomes_differ: bool


_SHOWN: WeakKeyDictionary[Site, dict[str, ShownCheck]] = WeakKeyDictionary()


def shown_check(site: Site, history: History) -> ShownCheck:
    """Worked out once, for all the pages that show it."""
    known = _SHOWN.setdefault(site, {})
    if history.check.id not in known:
        known[history.check.id] = _shown_check(site, history)
    return known[history.check.id]


def _shown_check(site: Site, history: History) -> ShownCheck:
    run, check, language = history.shown, check_as_run(history), language_of(site.library.config.language)
    telling = Telling(language, run, run) if run else None
    has_rule = not run or (run.edition < 3 and run.outcome != "measured")
    rule = _rule(site, history) if has_rule else ""
    return ShownCheck(
        id=history.check.id,
        state=history.state,
        outcome=run.outcome if run else "",
        basis=shown_basis(site, history),
        edits=_edits(history),
        sentence=_sentence(language, run, telling) if run and telling else Markup(),
        gauges=telling.gauges if telling else (),
        conditions=_table(telling.table() if telling else planned(check.expect)),
        is_partial=bool(run and rule),
        rule=with_code(rule),
        reasons=[language.phrases.html(reason) for reason in run.reasons] if run else (),
        estimates=table_of(run, "", site.library.config.language) if run else None,
        chart=chart_of(language, run, telling) if run and telling else None,
        values=values_of(run) if run and run.values else None,
        control=_control(language, check, run),
        origin=origin_of(site, language, check, run) if run else None,
        method=check.method,
        inputs=inputs_of(check),
        defaults=pairs(run.defaults) if run else {},
        protocol=shown_protocol(site, history),
        attempts=_attempts(site, language, history, telling),
        outcomes_differ=len({entry.record.outcome for entry in history.runs}) > 1,
    )


def shown_basis(site: Site, history: History) -> ShownBasis | None:
    name, gates = basis_of(history), site.library.state(history.check.id).gates
    # A sign-off of today's card says nothing of the one that ran.
    return ShownBasis(name, "signed" in gates.values() and not _edits(history)) if name else None


def shown_protocol(site: Site, history: History) -> ShownProtocol:
    run, protocol = history.shown, check_as_run(history).protocol
    return ShownProtocol(
        link=site.prose.link(protocol) if protocol else Markup(),
        version=run.registration.version[:VERSION_DIGITS] if run and run.registration.protocol else "",
        timing=timing_of(site.library.ledger, run) if run else None,
    )


def _sentence(language: Language, run: Run, telling: Telling) -> Markup:
    """Where no number decided, the method's first reason is all that there is to tell."""
    words = language.words
    told = telling.sentence or Markup(words.get(f"told.{run.outcome}", ""))
    if telling.has_numbers or not run.reasons:
        return told
    return (
        told + words["between-sentences"] + Markup("<q>{}</q>").format(language.phrases.html(run.reasons[0]))
    )


def _table(rows: list[Measure]) -> Table:
    shown = [row for row in rows if not (row.precondition and row.verdict == "meets")][:_MOST_ROWS]
    kept = set(map(id, shown))
    return Table(shown, [row for row in rows if id(row) not in kept])


def _control(language: Language, check: Check, run: Run | None) -> ShownControl:
    inputs = inputs_of(check.control) if check.control else None
    if not (run and run.control):
        if inputs:
            return ShownControl("control.not-run", "not-run", inputs)
        key = "control.measurement" if run and run.outcome == "measured" else "control.none"
        return ShownControl(key if run else "control.none-yet")
    control, telling = run.control, Telling(language, run, run.control)
    sentence = (
        telling.sentence if telling.has_numbers else language.phrases.html("; ".join(control.reasons[:1]))
    )
    tone = {"fails": "meets", "meets": "fails"}.get(control.outcome, control.outcome)
    return ShownControl(f"control.{control.outcome}", tone, inputs, sentence, telling.table())


def _attempts(site: Site, language: Language, history: History, shown: Telling | None) -> list[Attempt]:
    """The latest first."""

    def note(run: Run) -> Markup:
        telling = shown if shown and run is history.shown else Telling(language, run, run)
        return telling.brief if telling.has_numbers else language.phrases.html("; ".join(run.reasons[:1]))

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
            note=note(entry.record) if history.runs[1:] else Markup(),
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
    if plan is None:
        return ""
    today = (plan.check.method, str(plan.method.version))
    return plan.method.verdict if run is None or (run.check["method"], run.method_version) == today else ""
