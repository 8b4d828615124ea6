"""A library with its findings and statuses: what the terminal, JSON and the site all show."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kb import rules
from kb.checks import explain
from kb.checks.reasons import Reason, because
from kb.checks.registration import timing_of
from kb.checks.status import Standing, Status, Statuses
from kb.graph import Node
from kb.library import Library
from kb.model.findings import Finding
from kb.model.links import CLAIM_KINDS
from kb.review.gates import State


@dataclass(frozen=True)
class Summary:
    """The derived state of any card or part."""

    node: Node
    status: Status | None
    """Claims, theorems, evidence and observations have one."""
    gates: dict[str, State]
    reasons: list[Reason]
    details: dict[str, Any]
    """States that only some kinds have, such as a check's `outcome`."""

    def as_json(self) -> dict[str, Any]:
        return {
            "kind": self.node.kind,
            "fingerprint": self.node.fingerprint,
            "status": self.status,
            "gates": self.gates,
            "reasons": [str(reason) for reason in self.reasons],
            **self.details,
        }


class Workspace(Library):
    @cached_property
    def findings(self) -> list[Finding]:
        return rules.all_findings(self)

    @cached_property
    def structural_errors(self) -> list[Finding]:
        return rules.structural_findings(self)

    @cached_property
    def statuses(self) -> Statuses:
        failures = self.past_failures
        readable = not self.structural_errors
        return Statuses(
            self.graph,
            self.ledger,
            self.gates,
            self.freezes,
            self.histories,
            self.drifts,
            self.blocks,
            failures,
            readable,
        )

    @cached_property
    def standings(self) -> dict[str, Standing]:
        """The standing of every claim and theorem."""
        return {n.id: self.statuses.of(n.id) for n in self.graph.nodes.values() if n.kind in CLAIM_KINDS}

    def summary(self, node: Node) -> Summary:
        status: Status | None = None
        details: dict[str, Any] = {}
        reasons = self.statuses.block_reasons(node.id)
        if node.kind in CLAIM_KINDS:
            status, reasons = self.standings[node.id].status, list(self.standings[node.id].reasons)
        elif node.kind in ("EVI", "OB"):
            status = "blocked" if reasons else "untested" if node.file.card.stub else "reported"
        elif node.kind == "VER":
            history = self.histories.of(node.id)
            details["outcome"] = history.state
            reasons.append(explain.check_reason(self.histories, history))
            reasons += [because("amended", check=node.id, card=card) for card in history.amended_by]
            reasons += explain.registration_reasons(self.ledger, self.freezes, history)
            details["timing"] = timing_of(self.ledger, history.deciding.record) if history.current else None
            details["data_seen"] = bool(history.current) and history.deciding.record.registration.data_seen
        if node.kind in ("PRO", "VER"):
            holdout, frozen = self.freezes.holdout(node.id), bool(self.freezes.of(node.id))
            details["freeze"] = (
                "changed" if self.freezes.breaches(node.id) else "frozen" if frozen else "not-frozen"
            )
            reasons += explain.freeze_reasons(self.freezes, node.id)
            if node.kind == "PRO":
                details["holdout"] = holdout.state if holdout else None
                reasons += [because("not-frozen", card=node.id)] * (not frozen)
        states = self.gates.of(node.id)
        reasons += [reason for state in states.values() for reason in explain.gate_reasons(self.gates, state)]
        gates = {name: state.state for name, state in states.items()}
        return Summary(node, status, gates, list(dict.fromkeys(reasons)), details)
