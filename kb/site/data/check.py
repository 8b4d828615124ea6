"""The page of a check."""

from collections.abc import Sequence
from typing import NamedTuple

from kb.graph import Node
from kb.model.cards import Check, Control
from kb.model.selection import entries_of
from kb.site.data import results
from kb.site.data.card import Card, card_of
from kb.site.data.fields import Field, fields_of
from kb.site.data.runs import check_as_run
from kb.site.data.site import Site
from kb.site.data.values import Measure, Pairs, Report, measures, pairs, report_of
from kb.status.runs import History


class Inputs(NamedTuple):
    data: str
    where: Pairs
    selection: Pairs
    """What else chooses its rows."""
    params: Pairs


class ControlResult(NamedTuple):
    thresholds: Sequence[Measure]
    reasons: Sequence[str]


class CheckPage(NamedTuple):
    card: Card
    basis: results.ShownBasis | None
    fields: Sequence[Field]
    result: results.ShownResult
    report: Report | None
    method: str
    inputs: Inputs
    protocol: results.ShownProtocol
    control: results.ShownControl
    control_inputs: Inputs | None
    control_result: ControlResult | None
    attempts: Sequence[results.Attempt]


def check_page(site: Site, node: Node) -> CheckPage:
    history = site.library.histories.of(node.id)
    check = check_as_run(history)
    return CheckPage(
        card=card_of(site, node),
        basis=results.shown_basis(site, history),
        fields=fields_of(site, node),
        result=results.shown_result(site, history),
        report=report_of(history.shown),
        method=check.method,
        inputs=_inputs(check),
        protocol=results.shown_protocol(site, history),
        control=results.shown_control(history),
        control_inputs=_inputs(check.control) if check.control else None,
        control_result=_control_result(history),
        attempts=results.attempts(site, history),
    )


def _inputs(case: Check | Control) -> Inputs:
    fields = case.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    selection: dict[str, object] = {
        name: fields[name] for name in ("rows", "sql", "last", "snapshot") if name in fields
    }
    data, where = ", ".join(entries_of(case.data)), pairs(fields.get("where", {}))
    return Inputs(data, where, pairs(selection), pairs(case.params))


def _control_result(history: History) -> ControlResult | None:
    run = history.shown
    if not (run and run.control):
        return None
    thresholds = [each for each in measures(history, run, run.control) if each.threshold]
    return ControlResult(thresholds, run.control.reasons)
