"""Gathering the facts on a claim or theorem. `kb.status.claims` decides."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from kb.checks.controls import recorded_side_failures
from kb.checks.judging import conditions_of
from kb.graph import Node
from kb.library import explain
from kb.library.objections import Objection
from kb.model.cards import Claim, Conflict, Theorem
from kb.model.records import Entry, Run
from kb.model.wording import reason_in
from kb.status.claims import CheckFacts, ClaimFacts, Dispute, Report, can_refute, is_refuted, scope_gaps
from kb.status.failures import PastFailure
from kb.status.gates import GateState
from kb.status.reasons import Reason, because
from kb.status.runs import History

if TYPE_CHECKING:
    from kb.library.library import Library

_MOST_CHANGES = 5
_LONGEST_PATH = 8


class Bearing(NamedTuple):
    """What the ledger holds on a claim."""

    checks: list[History]
    counted: list[History]
    failures: list[PastFailure]


def bearing_on(library: "Library", node: Node) -> Bearing:
    checks = [library.histories.of(check) for check in library.projections.sources(node.id, "verifies")]
    counted = [
        history for history in checks if not library.amendments.replacing_for(history.check.id, node.id)
    ]
    return Bearing(checks, counted, library.failures.of(node.id, counted))


def facts_of(library: "Library", node: Node, bearing: Bearing) -> ClaimFacts:
    claim, projections = node.item, library.projections
    assert isinstance(claim, Claim | Theorem)
    rules = [card for history in bearing.counted for card in (history.check.id, history.check.protocol)]
    rules += [check for each in projections.alike(node.id) for check in library.freezes.checks_of(each)]
    against = [each for each in library.objections.get(node.id, ()) if not each.excused_by]
    return ClaimFacts(
        blocks=explain.block_reasons(library, node.id) + _waiting_checks(library, node, bearing),
        checks=[check_facts(library, history, claim.scope) for history in bearing.counted],
        needs=projections.needs(node.id),
        supporting=_supporting(library, node.id),
        contradicting=_contradicting(library, [each for each in against if each.link == "contradicts"]),
        conflicts=[
            dispute(library, each.card)._replace(inherited_from=each.inherited_from)
            for each in against
            if each.link == "between"
        ],
        failures=bearing.failures,
        path_to_refuted=library.paths_to_refuted.get(node.id, ()),
        changed_since_frozen=[card for card in rules if library.freezes.breaches(card)],
        stub=isinstance(claim, Claim) and claim.stub,
        readable=not library.structural_errors,
    )


def paths_to_refuted(library: "Library") -> dict[str, tuple[str, ...]]:
    """For all that rests on a refuted claim, the way to the nearest. A long one is cut in the middle."""
    refuted = [claim for claim in library.failures.claims if _is_refuted(library, library.graph.nodes[claim])]
    paths: dict[str, tuple[str, ...]] = {}
    for node_id, through in library.graph.dependents(refuted).items():
        if through is not None:
            path = (node_id, *paths.get(through, (through,)))
            paths[node_id] = path if len(path) <= _LONGEST_PATH else (*path[:4], "…", *path[-3:])
    return paths


def _is_refuted(library: "Library", node: Node) -> bool:
    assert isinstance(node.item, Claim | Theorem)
    bearing = bearing_on(library, node)
    checks = [check_facts(library, history, node.item.scope) for history in bearing.counted]
    return is_refuted(ClaimFacts(checks=checks, failures=bearing.failures))


def notes_on(library: "Library", node: Node, bearing: Bearing) -> list[Reason]:
    """What a reader should know, and decides nothing."""
    notes = []
    for history in bearing.checks:
        check = history.check.id
        replacing = library.amendments.replacing_for(check, node.id)
        code = "amended" if replacing else "amended-elsewhere"
        notes += [
            because(code, check=check, card=card)
            for card in (replacing or library.amendments.lineage(check))[:1]
        ]
    for history in bearing.counted:
        protocol = history.check.protocol
        notes += explain.data_reasons(library, history)
        notes += explain.registration_reasons(library.ledger, library.freezes, history)
        amendments = library.graph.sources(protocol, "amends")
        notes += [because("protocol-amended", origin=protocol, card=card) for card in amendments]
    if tries := _earlier_tries(library, node.id, bearing.counted):
        checks = ", ".join(dict.fromkeys(run.card for run in tries))
        notes.append(because("tried-before", count=len(tries), checks=checks, date=tries[-1].date.date()))
    return notes + [
        because(
            "objection-excused", card=each.card, origin=each.inherited_from, reason=each.excused_by.reason
        )
        for each in library.objections.get(node.id, ())
        if each.excused_by
    ]


def _earlier_tries(library: "Library", claim: str, counted: list[History]) -> list[Run]:
    """Trying until a check meets gives false wins, so a reader is told of the tries that settled nothing."""
    if not any(history.state == "meets" for history in counted):
        return []
    current = {digest for history in counted for digest in history.current_digests}
    tries = (entry for each in library.projections.alike(claim) for entry in library.unsettled.get(each, ()))
    runs = {entry.digest: entry.record for entry in tries if entry.digest not in current}
    return sorted(runs.values(), key=lambda run: run.date)


def unsettled_runs(library: "Library") -> dict[str, list[Entry[Run]]]:
    """By claim, the runs in which an interval crossed its bound. Their checks may be gone."""
    found: dict[str, list[Entry[Run]]] = {}
    for entry in library.ledger.every(Run):
        if any(each.interval and each.outcome == "inconclusive" for each in entry.record.conditions):
            for claim in entry.record.verified:
                found.setdefault(claim, []).append(entry)
    return found


def check_facts(library: "Library", history: History, claimed: Mapping[str, str]) -> CheckFacts:
    """`claimed` is the scope of the claim."""
    check, result, why = history.check, history.result, ""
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
        has_control=check.control is not None or bool(result and result.control),
        uncertain=_uncertain(result) if result else (),
        can_refute=can_refute(check.basis, check.scope, claimed),
        unwatched=_unwatched(history) if result else (),
        control_side_failures=recorded_side_failures(result) if result else (),
        runs_disagree=history.disagrees,
        why=why,
    )


def dispute(library: "Library", card: str) -> Dispute:
    conflict = library.graph.cards[card].card
    assert isinstance(conflict, Conflict)
    return Dispute(card, bool(reason_in(conflict.resolution)), card in library.blocks)


def _uncertain(run: Run) -> list[str]:
    """A run of edition 1 may have met by a bound that its interval doesn't settle."""
    return [
        each.label
        for each in conditions_of(run, run)
        if each.uncertain or (each.interval and each.outcome != "meets")
    ]


def _unwatched(history: History) -> list[str]:
    """A later run that stopped at an undeclared file shows that the pass isn't the whole story."""
    run = history.deciding.record
    if run.edition == 1 and run.check["method"] == "command":
        return ["what the command read, as an older kb ran it. Run it again"]
    since = history.current[history.current.index(history.deciding) :]
    return list(dict.fromkeys(each for entry in since for each in entry.record.unwatched))


def _supporting(library: "Library", claim: str) -> list[Report]:
    """A projected observation goes by its evidence."""
    graph, blocks, cards = library.graph, library.blocks, library.projections.sources(claim, "supports")
    projected = {origin for card in cards if card not in blocks for origin in graph.targets(card, "from")}
    return [_report(library, card) for card in cards if card not in projected]


def _contradicting(library: "Library", against: list[Objection]) -> list[Report]:
    """A projected observation goes by its evidence, if that objects too."""
    projected = {origin for each in against for origin in library.graph.targets(each.card, "from")}
    return [
        _report(library, each.card)._replace(inherited_from=each.inherited_from)
        for each in against
        if each.card not in projected
    ]


def _report(library: "Library", card: str) -> Report:
    return Report(card, card in library.blocks, library.graph.nodes[card].file.card.stub)


def _waiting_checks(library: "Library", node: Node, bearing: Bearing) -> list[Reason]:
    """What sets a check or a failure aside bears on the claim as much as a check does."""
    checks = [history.check.id for history in bearing.checks]
    cards = [card for check in checks for card in library.amendments.replacing_for(check, node.id) or [check]]
    cards += [failure.explained_by for failure in bearing.failures if failure.reason_waits]
    return [
        because("check-gate", check=card, gate=cause.name, card=cause.card, state=cause.state)
        for card in cards
        if isinstance(cause := library.blocks.get(card), GateState)
    ]
