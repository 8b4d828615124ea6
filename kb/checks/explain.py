"""The reasons behind the state of a gate, a block, a check or a past failure."""

from kb.checks.failures import PastFailure
from kb.checks.history import Histories, History
from kb.checks.reasons import Reason, because
from kb.review.gates import Gates, GateState
from kb.review.projection import Drift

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
        reasons.append(because("failure-holds", check=run.card))
    return reasons
