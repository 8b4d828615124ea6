"""The reasons behind the state of a gate, a block, a freeze or a check's timing."""

from typing import TYPE_CHECKING

from kb.checks.registration import timing_of
from kb.graph import Node
from kb.model.records import Run
from kb.review.freezes import Freezes
from kb.review.gates import Gates
from kb.review.projection import Drift
from kb.status.failures import row_totals
from kb.status.gates import GateState
from kb.status.reasons import Reason, because
from kb.status.runs import History
from kb.store.ledger import Ledger

if TYPE_CHECKING:
    from kb.library.library import Library

_MOST_CHANGES = 5


def gate_reasons(gates: Gates, state: GateState) -> list[Reason]:
    waits = state.state != "signed"
    reasons = [because("gate", gate=state.name, card=state.card, state=state.state)] if waits else []
    reasons += [because("rejected", reviewer=e.record.reviewer, note=e.record.note) for e in state.rejections]
    if state.damaged:
        reasons.append(because("damaged", card=state.card))
    if waits:
        for entry in state.lapsed:
            changes = gates.changes(entry)[:_MOST_CHANGES]
            reasons += [
                because("lapsed", reviewer=entry.record.reviewer, change=change) for change in changes
            ]
        if 0 < len(state.current) < state.gate.reviewers:
            reasons.append(
                because("too-few", gate=state.name, have=len(state.current), need=state.gate.reviewers)
            )
        reasons += [because("void", reviewer=entry.record.reviewer, why=why) for entry, why in state.void]
    for review in (entry.record for entry in state.current):
        reasons.append(because("signed", gate=state.name, reviewer=review.reviewer, date=review.date.date()))
    if state.self_reviewed:
        reasons.append(because("self-reviewed", gate=state.name))
    return reasons + [
        because("advisory", reviewer=e.record.reviewer, verdict=e.record.verdict) for e in state.advisory
    ]


def block_reasons(library: "Library", node_id: str) -> list[Reason]:
    """Why a node is blocked. Empty when it isn't."""
    cause = library.blocks.get(node_id)
    if isinstance(cause, Drift):
        return [because("drift" if cause.fields else "origin-gone", card=cause.card, origin=cause.origin)]
    return gate_reasons(library.gates, cause) if cause else []


def data_reasons(library: "Library", history: History) -> list[Reason]:
    """What a reader should know of the rows behind a check's result."""
    check, plan, result = history.check.id, library.plans.of(history.check.id), history.result
    if not (plan and result):
        return []
    reasons = [because("descriptive", check=check)] if history.check.descriptive else []
    if plan.snapshot_of:
        reasons.append(because("from-snapshot", check=check, path=history.check.snapshot))
    reasons += [
        because("reading", check=check, note=note)
        for note in (result.reading.notes if result.reading else ())
    ]
    earlier = library.histories.last_on_other_data(plan) if history.runs[1:] else None
    if earlier and (rows := row_totals(earlier, result)):
        reasons.append(because("rows", check=check, date=earlier.date.date(), before=rows[0], after=rows[1]))
    return reasons


def registration_reasons(ledger: Ledger, freezes: Freezes, history: History) -> list[Reason]:
    """Under which rules a check's result came about.

    Nothing is said of a check with no protocol or freeze.
    """
    check = history.check
    rules = check.protocol or check.id
    if not history.current or not (check.protocol or freezes.of(check.id)):
        return []
    run = history.deciding.record
    reasons = [
        because(
            f"run-{timing_of(ledger, run)}",
            check=check.id,
            card=rules,
            version=run.binds.cards.get(rules, "")[:12],
        )
    ]
    if (holdout := freezes.holdout(rules)) and (
        early := [e for e in holdout.runs if not holdout.was_open_for(e.record)]
    ):
        return [*reasons, _touched("holdout-touched-early", rules, early[0].record)]
    if run.registration.data_seen:
        reasons.append(because("data-seen", check=check.id, card=rules))
    return reasons


def _touched(code: str, protocol: str, run: Run) -> Reason:
    return because(code, card=protocol, check=run.card, date=run.date.date())


def freeze_reasons(freezes: Freezes, node: Node) -> list[Reason]:
    """Whether a card is frozen, and what has happened to its holdout."""
    card = node.id
    if not freezes.of(card):
        return [because("not-frozen", card=card)] if node.kind == "PRO" else []
    reasons = [
        because("frozen", card=card, reviewer=e.record.by, date=e.record.date.date())
        for e in freezes.of(card)[:1]
    ]
    if freezes.breaches(card):
        reasons.append(because("frozen-changed", card=card))
    holdout = freezes.holdout(card)
    if holdout is None:
        return reasons
    for opening in (entry.record for entry in (*holdout.unsealings, *holdout.opened_elsewhere)):
        reasons.append(
            because("holdout-unsealed", card=opening.card, reviewer=opening.by, date=opening.date.date())
        )
    for run in (entry.record for entry in holdout.runs):
        reasons.append(
            _touched("holdout-touched" if holdout.was_open_for(run) else "holdout-touched-early", card, run)
        )
    if not holdout.runs:
        reasons.append(
            because("holdout-sealed" if holdout.state == "sealed" else "holdout-untouched", card=card)
        )
    return reasons
