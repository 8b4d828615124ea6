"""The status of claims and theorems: the first row of the table that applies."""

from dataclasses import dataclass
from typing import Literal, get_args

from kb.checks import explain
from kb.checks.failures import PastFailure
from kb.checks.history import Histories, History
from kb.checks.reasons import Reason, because
from kb.graph import Graph
from kb.model.cards import Check, Claim, Conflict, Theorem
from kb.review.freezes import Freezes
from kb.review.gates import Gates, GateState
from kb.review.projection import Drift
from kb.store.ledger import Ledger

Status = Literal[
    "blocked",
    "contradicted",
    "contested",
    "stale",
    "inconclusive",
    "supported",
    "consistent",
    "reported",
    "untested",
]
STATUSES: tuple[Status, ...] = get_args(Status)

STRONG_BASES = ("reanalysis", "replication")


@dataclass(frozen=True)
class Standing:
    status: Status
    reasons: list[Reason]
    """What decided the status comes first, then everything else that bears on the claim."""
    checks: list[History]
    """Amended checks included."""
    failures: list[PastFailure]


def scope_gaps(check: Check, claim: Claim | Theorem) -> list[str]:
    """The keys of the claim's scope that the check doesn't state with an equal value."""
    return [key for key, value in claim.scope.items() if check.scope.get(key) != value]


def is_strong(check: Check, claim: Claim | Theorem) -> bool:
    return check.basis in STRONG_BASES and check.control is not None and not scope_gaps(check, claim)


def _refutes(check: Check, claim: Claim | Theorem) -> bool:
    """Whether a failure of the check contradicts the claim."""
    return not scope_gaps(check, claim) and (
        check.basis != "synthetic" or claim.scope.get("setting") == "synthetic"
    )


@dataclass(frozen=True)
class Statuses:
    graph: Graph
    ledger: Ledger
    gates: Gates
    freezes: Freezes
    histories: Histories
    drifts: dict[str, Drift]
    blocks: dict[str, GateState | Drift]
    failures: dict[str, list[PastFailure]]
    readable: bool
    """False when there are structural errors. An unread file may hold a failing check, so nothing passes."""

    def twins(self, node_id: str) -> list[str]:
        """A theorem and its faithful projections say one thing, so what bears on one bears on all."""
        if node_id in self.drifts:
            return [node_id]
        theorem = next(iter(self.graph.targets(node_id, "from")), node_id)
        return [
            theorem,
            *(claim for claim in self.graph.sources(theorem, "from") if claim not in self.drifts),
        ]

    def of(self, node_id: str) -> Standing:
        claim = self.graph.nodes[node_id].item
        assert isinstance(claim, Claim | Theorem)
        twins = self.twins(node_id)
        checks = [self.histories.of(check) for check in self._bearing(twins, "verifies")]
        counted = [history for history in checks if not history.amended_by]
        failures = list({f.entry.digest: f for twin in twins for f in self.failures.get(twin, ())}.values())
        needs = [need for twin in twins for need in getattr(self.graph.nodes[twin].item, "needs", ())]

        rows: dict[Status, list[Reason]] = {status: [] for status in STATUSES}
        # What sets a check or a failure aside bears on the claim as much as a check does.
        bearing = [card for history in checks for card in history.amended_by or [history.check.id]]
        rows["blocked"] = self._blocked(node_id, bearing + [failure.explained_by for failure in failures])
        rows["contested"] = self._contested(twins)
        rows["reported"] = [because("reported", card=card) for card in self._reports(twins, "supports")]
        for history in counted:
            row, reason = self._weigh(history, claim)
            rows[row].append(reason)
        rules = [card for history in counted for card in (history.check.id, history.check.protocol)]
        rows["inconclusive"] += [because("frozen-changed", card=c) for c in rules if self.freezes.breaches(c)]
        facets = {history.check.facet for history in counted}
        rows["inconclusive"] += [because("no-facet", facet=need) for need in needs if need not in facets]
        notes = [because("amended", check=h.check.id, card=card) for h in checks for card in h.amended_by]
        notes += [
            note for h in counted for note in explain.registration_reasons(self.ledger, self.freezes, h)
        ]
        protocols = filter(None, (history.check.protocol for history in counted))
        notes += [
            because("protocol-amended", origin=p, card=c)
            for p in protocols
            for c in self.graph.sources(p, "amends")
        ]
        for failure in failures:
            (rows["inconclusive"] if failure.holds else notes).extend(explain.failure_reasons(failure))
        ran = any(history.runs for history in counted) or any(failure.holds for failure in failures)
        if ran and not self.readable:
            rows["inconclusive"].append(because("unreadable"))
        if ran and isinstance(claim, Claim) and claim.stub:
            rows["inconclusive"].append(because("stub"))
        if not ran:
            notes, rows["inconclusive"] = rows["inconclusive"] + notes, []
        strong_facets = {history.check.facet for history in counted if is_strong(history.check, claim)}
        if not strong_facets.issuperset(needs):
            rows["consistent"], rows["supported"] = rows["consistent"] + rows["supported"], []

        status: Status = next((status for status in STATUSES if rows[status]), "untested")
        reasons = [reason for row in rows.values() for reason in row] or [because("untested")]
        return Standing(status, list(dict.fromkeys(reasons + notes)), checks, failures)

    def block_reasons(self, node_id: str) -> list[Reason]:
        """Why a node is blocked. Empty when it isn't."""
        cause = self.blocks.get(node_id)
        if cause is None:
            return []
        return (
            [explain.drift_reason(cause)]
            if isinstance(cause, Drift)
            else explain.gate_reasons(self.gates, cause)
        )

    def _bearing(self, twins: list[str], link: str) -> list[str]:
        return list(dict.fromkeys(source for twin in twins for source in self.graph.sources(twin, link)))

    def _reports(self, twins: list[str], link: str) -> list[str]:
        """The evidence and observations that count. A projected observation is named as its evidence."""
        counting = [card for card in self._bearing(twins, link) if card not in self.blocks]
        projected = {origin for card in counting for origin in self.graph.targets(card, "from")}
        return [
            card for card in counting if card not in projected and not self.graph.nodes[card].file.card.stub
        ]

    def _blocked(self, node_id: str, checks: list[str]) -> list[Reason]:
        reasons = self.block_reasons(node_id)
        for check in checks:
            if isinstance(cause := self.blocks.get(check), GateState):
                reasons.append(
                    because("check-gate", check=check, gate=cause.name, card=cause.card, state=cause.state)
                )
        return reasons

    def _contested(self, twins: list[str]) -> list[Reason]:
        reasons = [because("contradicts", card=card) for card in self._reports(twins, "contradicts")]
        for card in self._bearing(twins, "between"):
            conflict = self.graph.cards[card].card
            # A resolution that still waits for its own gate closes nothing.
            if isinstance(conflict, Conflict) and (not conflict.resolution or card in self.blocks):
                reasons.append(because("conflict", card=card))
        return reasons

    def _weigh(self, history: History, claim: Claim | Theorem) -> tuple[Status, Reason]:
        """The row that one check puts the claim in."""
        check, state = history.check, history.state
        gaps = ", ".join(scope_gaps(check, claim))
        if state == "meets":
            if is_strong(check, claim):
                return "supported", because("strong", check=check.id, basis=check.basis)
            if check.basis not in STRONG_BASES:
                return "consistent", because("weak-basis", check=check.id, basis=check.basis)
            return "consistent", because("weak-scope" if gaps else "weak-control", check=check.id, keys=gaps)
        if state == "fails" and not _refutes(check, claim):
            code = "fails-out-of-scope" if gaps else "fails-synthetic"
            return "inconclusive", because(code, check=check.id, keys=gaps, why=explain.why(history))
        row: Status = "contradicted" if state == "fails" else "stale" if state == "stale" else "inconclusive"
        return row, explain.check_reason(self.histories, history)
