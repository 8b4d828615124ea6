"""What the pages say of one card, as data. No HTML is made here."""

from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple, get_args

from kb.checks.explain import gate_reasons
from kb.checks.history import History
from kb.checks.reasons import Reason
from kb.checks.registration import timing_of
from kb.checks.status import scope_gaps
from kb.graph import Node
from kb.matrix import Row, row_of
from kb.model import ids
from kb.model.cards import Basis, Check, Claim, Conflict, Theorem
from kb.model.config import identities
from kb.model.links import CLAIM_KINDS, LINKS
from kb.model.records import Review, Run, Timing
from kb.review.gates import GateState
from kb.review.rereview import ChangeInFull, changes_since, last_review
from kb.site.results import shown_run
from kb.workspace import Summary, Workspace

_BEFORE_LINKS = {
    **dict.fromkeys(("creators", "aliases", "holdout"), "list"),
    **dict.fromkeys(("year", "version", "file", "locator", "facet"), "text"),
    **{name: name for name in ("arxiv", "doi", "url", "type", "scope")},
}
_STYLES = {
    **_BEFORE_LINKS,
    "source_version": "text",
    **dict.fromkeys(("covers", "metrics"), "bullets"),
    **dict.fromkeys(("resolution", "reason", "impact", "notes"), "prose"),
    **dict.fromkeys(("authors", "formerly"), "list"),
    "tags": "tags",
}
"""How the macro `fields` shows each field."""


class Changes(NamedTuple):
    since: Review
    changes: list[ChangeInFull]


class Facts:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.graph = workspace.graph
        self._summaries: dict[str, Summary] = {}
        self._caveats: dict[str, list[str]] = {}

    def summary(self, node: Node) -> Summary:
        if node.id not in self._summaries:
            self._summaries[node.id] = self.workspace.summary(node)
        return self._summaries[node.id]

    def states(self, node: Node) -> list[tuple[str, str]]:
        """Each derived state of a card, with its gate if it is a gate's. The most telling comes first."""
        summary = self.summary(node)
        gates = sorted(
            ((state, gate) for gate, state in summary.gates.items()), key=lambda pair: pair[0] == "signed"
        )
        unsigned = [pair for pair in gates if pair[0] != "signed"]
        freeze = summary.details.get("freeze", "")
        derived = [
            "blocked"
            * (node.id in self.workspace.blocks and not (summary.status or unsigned or node.is_part)),
            freeze * (node.kind == "PRO" or freeze == "changed"),
            summary.details.get("outcome", ""),
        ]
        own = [(summary.status, "")] if summary.status else []
        return [*own, *unsigned, *((state, "") for state in derived if state), *gates[len(unsigned) :]]

    def basis(self, history: History) -> str:
        """That of the result in view. The card may have been given another since."""
        run = shown_run(history)
        return str(run.check.get("basis", "")) if run else history.check.basis

    def bases(self, claim: Node) -> dict[str, str]:
        """The kinds of evidence behind a claim, by the key of their label. A crash is no evidence."""
        found = {}
        for history in self.workspace.standings[claim.id].checks:
            run, basis = shown_run(history), self.basis(history)
            if run and run.outcome != "error" and basis in get_args(Basis) and not history.amended_by:
                found[f"{'aside' if self.scope_gaps(history.check, claim) else 'basis'}.{basis}"] = basis
        return dict(sorted(found.items(), reverse=True))

    def caveats(self, node: Node) -> list[str]:
        """What must stand beside a state wherever it is shown, so that it never reads as more than it is."""
        if node.id not in self._caveats:
            history = self.workspace.histories.of(node.id) if node.kind == "VER" else None
            gates = list(self.workspace.gates.of(node.id).values())
            found = (
                [f"basis.{self.basis(history)}"] if history and self.basis(history) in get_args(Basis) else []
            )
            if node.kind in CLAIM_KINDS:
                found, over = list(self.bases(node)), self.gates_over(self.row(node))
            else:
                over = gates
            applies = {
                "amended": history and history.amended_by,
                "stub": node.file.card.stub,
                "superseded": node.item.superseded_by,
                "self-reviewed": any(gate.self_reviewed for gate in over),
                "model-objects": any(e.record.verdict == "rejected" for gate in gates for e in gate.advisory),
            }
            self._caveats[node.id] = found + [label for label, holds in applies.items() if holds]
        return self._caveats[node.id]

    def row(self, claim: Node) -> Row:
        return row_of(self.workspace, claim.id)

    def facets(self, row: Row) -> dict[str, list[History]]:
        """Each facet that a claim needs, with the checks that answer it."""
        twins = (self.graph.nodes[twin].item for twin in self.workspace.statuses.twins(row.claim.id))
        needs = (need for twin in twins if isinstance(twin, Claim) for need in twin.needs)
        return {need: [history for history in row.checks if history.check.facet == need] for need in needs}

    def scope_gaps(self, check: Check, claim: Node) -> list[str]:
        assert isinstance(claim.item, Claim | Theorem)
        return scope_gaps(check, claim.item)

    def out_of_scope(self, row: Row) -> list[str]:
        return [history.check.id for history in row.checks if row.scope_gaps(history)]

    def gates_over(self, row: Row) -> list[GateState]:
        """The gates on a claim, on its formalization and on its checks."""
        # A review of the formalization says nothing of a claim that no longer has its words.
        reviewed = "" if row.claim.id in self.workspace.drifts else row.formalization
        cards = [reviewed, row.claim.id, *(history.check.id for history in row.checks)]
        return [state for card in cards for state in self.workspace.gates.of(card).values()]

    def blockers(self, claim: Node) -> list[str]:
        """The cards whose review or drift holds a claim back."""
        reasons = self.workspace.standings[claim.id].reasons
        causes = (
            reason for reason in reasons if reason.code in ("gate", "check-gate", "drift", "origin-gone")
        )
        cards = dict.fromkeys(dict(reason.details)["card"] for reason in causes)
        return [card for card in cards if card != claim.id]

    def reach(self, formalization: Node) -> dict[str, list[str]]:
        """What the library has made of a formalization's parts, by the name of its row."""
        parts = [part.id for part in self.graph.parts[formalization.id]]
        return {
            f"reach.{link}": sorted(
                {card for part in parts for card in self.graph.sources(part, link)}, key=ids.order
            )
            for link in ("from", "verifies")
        }

    def gate_notes(self, state: GateState) -> list[Reason]:
        """The reasons of a gate that its state and its changes don't already give."""
        reasons = gate_reasons(self.workspace.gates, state)
        return [reason for reason in reasons if reason.code not in ("gate", "lapsed")]

    def changes(self, state: GateState) -> Changes | None:
        """What has changed since the last review of a card that isn't signed."""
        entry = last_review(state) if state.state != "signed" else None
        found = changes_since(self.workspace.tree, self.graph, self.workspace.gates, entry) if entry else []
        return Changes(entry.record, found) if entry and found else None

    @cached_property
    def blocked_by(self) -> dict[str, list[str]]:
        """For a card under a gate, what waits for it. A node that waits for several is under the nearest."""
        blocked = defaultdict(list)
        for node, cause in sorted(self.workspace.blocks.items()):
            if isinstance(cause, GateState) and node != cause.card:
                blocked[cause.card].append(node)
        return dict(blocked)

    def labels(self, node: Node) -> list[str]:
        """What else a card's page and the indexes say of it."""
        config, item = self.workspace.config, node.item
        members = {node.owner, *self.graph.with_parts(node.id), *self.graph.targets(node.id, "from")}
        members |= {self.graph.nodes[member].owner for member in members}
        authors = identities(author for member in members for author in self.graph.nodes[member].item.authors)
        gates = self.workspace.gates.of(node.id).values()
        applies = {
            "model-drafted": any((who := config.reviewer(a)) and who.kind == "model" for a in authors),
            "model-reviewed": any(e.record.verdict == "signed" for gate in gates for e in gate.advisory),
            "open": isinstance(item, Conflict) and not item.resolution,
            "resolved": isinstance(item, Conflict) and item.resolution,
        }
        return [label for label, holds in applies.items() if holds]

    def fields(self, node: Node) -> list[tuple[str, str, Any]]:
        """The name, style and value of each field and link that is filled in, in the order of a page."""
        values = node.item.__dict__
        own = [(name, style, values[name]) for name, style in _STYLES.items() if values.get(name)]
        links = [(name, "links", targets) for name, targets in self.links(node).items()]
        early = sum(name in _BEFORE_LINKS for name, _, _ in own)
        return own[:early] + links + own[early:]

    def links(self, node: Node) -> dict[str, list[str]]:
        """What a node's fields point at, by link. A mention stands in the prose itself."""
        used = {link.name for link in self.graph.outgoing(node.id)}
        return {name: self.graph.targets(node.id, name) for name in LINKS if name in used}

    def backlinks(self, node: Node) -> dict[str, list[str]]:
        names = sorted({link.name for link in self.graph.incoming(node.id)})
        return {name: sorted(self.graph.sources(node.id, name), key=ids.order) for name in names}

    def reviews(self, node: Node) -> list[tuple[Review, list[str]]]:
        """Every review of a card, each with the labels that limit its worth."""
        gates, log = self.workspace.gates, []
        for entry in self.workspace.ledger.of(Review, node.id):
            review, state = entry.record, gates.of(node.id).get(entry.record.gate)
            listed = self.workspace.config.reviewer(review.reviewer)
            applies = {
                "review.advisory": review.reviewer_kind == "model" or (listed and listed.kind == "model"),
                "review.self": gates.is_author(review.reviewer, node.id),
            }
            if state is None or any(entry is void for void, _ in state.void):
                applies["review.void"] = True
            else:
                applies["review.past"] = entry not in (*state.current, *state.rejections, *state.advisory)
            log.append((review, [label for label, holds in applies.items() if holds]))
        return log

    def timing(self, run: Run) -> Timing:
        return timing_of(self.workspace.ledger, run)

    def basis_is_reviewed(self, check: str) -> bool:
        return any(gate.state == "signed" for gate in self.workspace.gates.of(check).values())
