"""Gathering the facts on a claim or theorem. `kb.status.claims` decides."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from kb.graph import Node
from kb.library import explain
from kb.library.failures import PastFailure
from kb.model.cards import Claim, Conflict, Theorem
from kb.status.claims import CheckFacts, ClaimFacts, Dispute, Failure, Report, scope_gaps
from kb.status.gates import GateState
from kb.status.reasons import Reason, because
from kb.status.runs import History

if TYPE_CHECKING:
    from kb.library.library import Library

_MOST_CHANGES = 5


class Bearing(NamedTuple):
    """What the ledger holds on a claim."""

    checks: list[History]
    counted: list[History]
    failures: list[PastFailure]


def bearing_on(library: "Library", node: Node) -> Bearing:
    checks = [library.histories.of(check) for check in library.projections.sources(node.id, "verifies")]
    failures = (
        f for claim in library.projections.alike(node.id) for f in library.past_failures.get(claim, ())
    )
    return Bearing(
        checks,
        [history for history in checks if not history.amended_by],
        list({failure.entry.digest: failure for failure in failures}.values()),
    )


def facts_of(library: "Library", node: Node, bearing: Bearing) -> ClaimFacts:
    claim, projections = node.item, library.projections
    assert isinstance(claim, Claim | Theorem)
    rules = [card for history in bearing.counted for card in (history.check.id, history.check.protocol)]
    return ClaimFacts(
        blocks=explain.block_reasons(library, node.id) + _waiting_checks(library, bearing),
        checks=[check_facts(library, history, claim.scope) for history in bearing.counted],
        needs=projections.needs(node.id),
        about_simulation=claim.scope.get("setting") == "synthetic",
        supporting=_reports(library, node, "supports"),
        contradicting=_reports(library, node, "contradicts"),
        conflicts=[dispute(library, card) for card in projections.sources(node.id, "between")],
        failures=[Failure(failure.holds, explain.failure_reasons(failure)) for failure in bearing.failures],
        changed_since_frozen=[card for card in rules if library.freezes.breaches(card)],
        stub=isinstance(claim, Claim) and claim.stub,
        readable=not library.structural_errors,
    )


def notes_on(library: "Library", bearing: Bearing) -> list[Reason]:
    """What a reader should know, and decides nothing."""
    notes = [because("amended", check=h.check.id, card=card) for h in bearing.checks for card in h.amended_by]
    for history in bearing.counted:
        protocol = history.check.protocol
        notes += explain.registration_reasons(library.ledger, library.freezes, history)
        amendments = library.graph.sources(protocol, "amends")
        notes += [because("protocol-amended", origin=protocol, card=card) for card in amendments]
    return notes


def check_facts(library: "Library", history: History, claimed: Mapping[str, str]) -> CheckFacts:
    """`claimed` is the scope of the claim."""
    check, why = history.check, ""
    if history.current:
        why = "; ".join(history.deciding.record.reasons) or "by the method's own verdict"
    elif history.runs:
        why = "; ".join(library.histories.staleness(history.runs[-1].record)[:_MOST_CHANGES])
    return CheckFacts(
        id=check.id,
        state=history.state,
        basis=check.basis,
        facet=check.facet,
        scope_gaps=scope_gaps(check.scope, claimed),
        has_control=check.control is not None,
        runs_disagree=history.disagrees,
        why=why,
    )


def dispute(library: "Library", card: str) -> Dispute:
    conflict = library.graph.cards[card].card
    assert isinstance(conflict, Conflict)
    return Dispute(card, bool(conflict.resolution), card in library.blocks)


def _reports(library: "Library", node: Node, link: str) -> list[Report]:
    """A projected observation is named as its evidence, unless that is blocked."""
    graph = library.graph
    cards = library.projections.sources(node.id, link)
    reports = [Report(card, card in library.blocks, graph.nodes[card].file.card.stub) for card in cards]
    projected = {
        origin for each in reports if not each.blocked for origin in graph.targets(each.card, "from")
    }
    return [report for report in reports if report.card not in projected]


def _waiting_checks(library: "Library", bearing: Bearing) -> list[Reason]:
    """What sets a check or a failure aside bears on the claim as much as a check does."""
    cards = [card for history in bearing.checks for card in history.amended_by or [history.check.id]]
    cards += [failure.explained_by for failure in bearing.failures]
    return [
        because("check-gate", check=card, gate=cause.name, card=cause.card, state=cause.state)
        for card in cards
        if isinstance(cause := library.blocks.get(card), GateState)
    ]
