"""The reasons behind the state of a gate, a block, a check or a past failure."""

from kb.checks.failures import PastFailure
from kb.checks.history import Histories, History
from kb.checks.reasons import Reason, because
from kb.checks.registration import timing_of
from kb.model.records import Run
from kb.review.freezes import Freezes
from kb.review.gates import Gates, GateState
from kb.review.projection import Drift
from kb.store.ledger import Ledger

_MOST_CHANGES = 5


def gate_reasons(gates: Gates, state: GateState) -> list[Reason]:
    reasons = [because("gate", gate=state.name, card=state.card, state=state.state)] * (
        state.state != "signed"
    )
    reasons += [because("rejected", reviewer=e.record.reviewer, note=e.record.note) for e in state.rejections]
    reasons += [because("damaged", card=state.card)] * state.damaged
    if state.state != "signed":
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
    reasons += [because("self-reviewed", gate=state.name)] * state.self_reviewed
    return reasons + [
        because("advisory", reviewer=e.record.reviewer, verdict=e.record.verdict) for e in state.advisory
    ]


def drift_reason(drift: Drift) -> Reason:
    return because("drift" if drift.fields else "origin-gone", card=drift.card, origin=drift.origin)


def why(history: History) -> str:
    """What the deciding run says for itself."""
    return "; ".join(history.deciding.record.reasons) or "by the method's own verdict"


def check_reason(histories: Histories, history: History) -> Reason:
    check, state = history.check.id, history.state
    if state == "stale":
        return because(
            state, check=check, why="; ".join(histories.staleness(history.runs[-1].record)[:_MOST_CHANGES])
        )
    if history.disagrees:
        return because("disagree", check=check)
    if state in ("not-run", "meets"):
        return because(state, check=check)
    return because(state, check=check, why=why(history))


def failure_reasons(failure: PastFailure) -> list[Reason]:
    run = failure.entry.record
    cause = run.reasons[0] if run.reasons else "by the method's own verdict"
    reasons = [because(f"failed-{failure.fate}", check=run.card, date=run.date.date(), why=cause)]
    if failure.reason:
        reasons.append(because("failure-explained", reason=failure.reason))
    elif failure.holds and failure.fate != "same-inputs":
        reasons.append(because("failure-holds", check=failure.check))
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
    return reasons + [because("data-seen", check=check.id, card=rules)] * run.registration.data_seen


def _touched(code: str, protocol: str, run: Run) -> Reason:
    return because(code, card=protocol, check=run.card, date=run.date.date())


def freeze_reasons(freezes: Freezes, card: str) -> list[Reason]:
    """Whether a card is frozen, and what has happened to its holdout."""
    reasons = [
        because("frozen", card=card, reviewer=e.record.by, date=e.record.date.date())
        for e in freezes.of(card)[:1]
    ]
    reasons += [because("frozen-changed", card=card)] * bool(freezes.breaches(card))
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
