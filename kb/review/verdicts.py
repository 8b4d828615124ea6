"""Recording a reviewer's verdict."""

from datetime import UTC, datetime
from typing import Literal

from kb.errors import KbError, Refusal
from kb.graph import Graph
from kb.model.config import Gate, Reviewer
from kb.model.findings import suggest
from kb.model.fingerprint import content_of
from kb.model.records import Review
from kb.review.bindings import unavailable
from kb.review.gates import Gates, GateState
from kb.store.ledger import Ledger


def gate_named(gates: Gates, name: str) -> Gate:
    """The gate that a user named. Raises KbError when there is none."""
    known = gates.config.all_gates
    if name not in known:
        raise KbError(f"no gate {name}: {suggest(name, known, 'the gates are ' + ', '.join(known))}")
    return known[name]


def gate_on(gates: Gates, graph: Graph, name: str, card_id: str) -> GateState:
    """Raises KbError when the gate or the card doesn't exist, or the gate doesn't apply to the card."""
    gate, node = gate_named(gates, name), graph.node(card_id)
    if name not in gates.of(card_id):
        hint = f"; {node.owner} covers its parts" if node.is_part else ""
        raise KbError(f"{name} applies to {gate.kind} cards, not to {card_id}{hint}")
    return gates.of(card_id)[name]


def admit(gates: Gates, state: GateState, email: str) -> Reviewer:
    """The reviewer behind an address. Raises Refusal when they may not review this card now."""
    if objection := gates.objection(email, state.gate, state.card):
        if objection.endswith("self-review"):
            objection += ". If you work alone, set `allow_self_review` under `gates` in kb.yaml"
        raise Refusal(objection)
    reviewer = gates.config.reviewer(email)
    assert reviewer is not None
    if reviewer.retired:
        raise Refusal(f"{email} is retired, and adds no more reviews")
    if state.gate.require_signature and not reviewer.key:
        raise Refusal(f"{state.name} requires a signature, and {email} has no `key` in kb.yaml")
    if missing := unavailable(gates.binder.binding(state.card)):
        raise Refusal(f"the review would cover {', '.join(missing)}, which can't be read")
    return reviewer


def draft(
    gates: Gates,
    graph: Graph,
    ledger: Ledger,
    state: GateState,
    reviewer: Reviewer,
    verdict: Literal["signed", "rejected"],
    note: str,
) -> Review:
    """The record of a verdict on the card as it was loaded, and so as the reviewer was shown it."""
    binds = gates.binder.binding(state.card)
    rejections = [
        entry.digest
        for entry in ledger.of(Review, state.card)
        if (entry.record.gate, entry.record.verdict) == (state.name, "rejected")
        and entry.record.reviewer.casefold() == reviewer.id.casefold()
    ]
    return Review(
        type="review",
        card=state.card,
        date=datetime.now(UTC),
        binds=binds,
        gate=state.name,
        verdict=verdict,
        reviewer=reviewer.id,
        reviewer_kind=reviewer.kind,
        note=note,
        checklist=state.gate.checklist if verdict == "signed" else [],
        answers=rejections if verdict == "signed" else [],
        seen={card: content_of(graph.cards[card].card) for card in binds.cards},
    )
