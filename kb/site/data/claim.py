"""The page of a claim or a theorem."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from kb.graph import Node
from kb.library.states import CardState
from kb.model import ids
from kb.model.cards import Claim, Theorem
from kb.site.data.answer import Answer, answer_of
from kb.site.data.card import Card, card_of
from kb.site.data.caveats import bases_of, gates_over
from kb.site.data.diagrams import Diagram, chain
from kb.site.data.fields import Statement, fields_of, statement_of
from kb.site.data.results import ShownCheck, shown_check
from kb.site.data.runs import check_as_run, scope_gaps_of
from kb.site.data.site import Ref, RefOf, Site
from kb.site.data.values import Pairs, pairs
from kb.status.gates import GateState
from kb.status.runs import History
from kb.views.matrix import Row

_BLOCKING_REASONS = ("gate", "check-gate", "drift", "origin-gone")


class Origin(NamedTuple):
    source: Ref | None
    formalization: Ref
    theorem: str
    """Its anchor in the formalization."""


class Signer(NamedTuple):
    reviewer: str
    day: str


class GateOver(NamedTuple):
    name: str
    state: str
    card: Ref
    signers: Sequence[Signer]
    self_reviewed: bool


class ClaimCheck(NamedTuple):
    """A check, as it bears on one claim."""

    ref: Ref
    counts: bool
    amended_by: Sequence[Ref]
    facet: str
    scope: Pairs
    scope_gaps: Sequence[str]
    shown: ShownCheck
    notes: Markup


class ClaimPage(NamedTuple):
    card: Card
    statement: Statement
    answer: Answer
    origin: Origin | None
    lost_origin: str
    """The ID of a theorem that it names and that is gone."""
    about: Sequence[Ref]
    scope: Pairs
    assumptions: Sequence[Ref]
    bases: Mapping[str, str]
    supporting: Sequence[Ref]
    contradicting: Sequence[Ref]
    drifted: Markup
    """Says that no review covers its words. Empty when it hasn't drifted."""
    gates: Sequence[GateOver]
    blocked: bool
    blockers: Sequence[Ref]
    chain: Diagram | None
    failed: Sequence[Markup]
    """Links to the checks whose earlier failure stands."""
    facets: Mapping[str, Sequence[ClaimCheck]]
    checks: Sequence[ClaimCheck]


def claim_page(site: Site, node: Node) -> ClaimPage:
    assert isinstance(node.item, Claim | Theorem)
    library, state, row = site.library, site.library.state(node.id), site.row(node.id)
    counted = {history.check.id for history in state.counted}
    ref = _refs_for(site, state, counted)
    checks = {h.check.id: _check(site, h, row, ref(h.check.id), h.check.id in counted) for h in state.checks}
    answer = answer_of(site, state)
    order = [finding.ref.id for finding in (answer.lead, *answer.others) if finding]
    drifted, blocked = node.id in library.projections.drifts, state.status == "blocked"
    return ClaimPage(
        card=card_of(site, node, fields_of(site, node, elsewhere=("scope", "assumes", "about")), ref),
        statement=statement_of(site, node),
        answer=answer,
        origin=_origin(site, row) if row.formalization else None,
        lost_origin=node.item.origin if isinstance(node.item, Claim) and not row.formalization else "",
        about=site.refs(site.graph.targets(node.id, "about")),
        scope=pairs(node.item.scope),
        assumptions=site.refs(row.assumptions),
        bases=bases_of(row),
        supporting=site.refs(row.supporting),
        contradicting=site.refs(row.contradicting),
        drifted=site.prose.line(site.words["drifted-review"], node) if drifted else Markup(),
        gates=[_gate(site, gate) for gate in gates_over(library, row)],
        blocked=blocked,
        blockers=site.refs(_blockers(state)) if blocked else (),
        chain=chain(site.graph, row, ref),
        failed=[site.prose.link(check) for check in row.failed],
        facets={
            need: [checks[history.check.id] for history in state.counted if history.check.facet == need]
            for need in library.projections.needs(node.id)
        },
        checks=[checks[check] for check in dict.fromkeys([*order, *checks])],
    )


def _refs_for(site: Site, state: CardState, counted: set[str]) -> RefOf:
    """Whether a check still counts is decided claim by claim."""
    own = {}
    for ref in site.refs(history.check.id for history in state.checks):
        if ref.id in counted and "amended" in ref.caveats:
            own[ref.id] = replace(ref, caveats=[key for key in ref.caveats if key != "amended"])
        elif ref.id not in counted and "amended" not in ref.caveats:
            own[ref.id] = replace(ref, caveats=[*ref.caveats, "amended"])
    return lambda node_id: own.get(node_id) or site.ref(node_id)


def _origin(site: Site, row: Row) -> Origin:
    theorem = next(iter(site.graph.targets(row.claim.id, "from")), row.claim.id)
    source = site.ref(row.source) if row.source else None
    return Origin(source, site.ref(row.formalization), ids.local(theorem))


def _gate(site: Site, gate: GateState) -> GateOver:
    reviews = (entry.record for entry in gate.current if gate.is_signed_by(entry.record.reviewer))
    signers = [Signer(review.reviewer, str(review.date.date())) for review in reviews]
    return GateOver(gate.name, gate.state, site.ref(gate.card), signers, gate.self_reviewed)


def _blockers(state: CardState) -> list[str]:
    """The cards whose review or drift holds a claim back."""
    causes = (reason for reason in state.reasons if reason.code in _BLOCKING_REASONS)
    cards = dict.fromkeys(dict(reason.details)["card"] for reason in causes)
    return [card for card in cards if card != state.node.id]


def _check(site: Site, history: History, row: Row, ref: Ref, counts: bool) -> ClaimCheck:
    check = check_as_run(history)
    return ClaimCheck(
        ref=ref,
        counts=counts,
        amended_by=() if counts else site.refs(history.amended_by),
        facet=check.facet,
        scope=pairs(check.scope),
        scope_gaps=scope_gaps_of(history, row),
        shown=shown_check(site, history),
        notes=site.prose.notes(site.graph.nodes[ref.id]),
    )
