"""What the pages say of a library, as data. No HTML is made here."""

import json
from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple

from kb.checks.history import History
from kb.checks.judging import compare
from kb.checks.registration import timing_of
from kb.checks.status import STATUSES
from kb.graph import Node
from kb.model.cards import Bound, Conflict
from kb.model.config import identities
from kb.model.links import LINKS
from kb.model.records import Result, Review, Run, Timing
from kb.review.gates import GateState
from kb.workspace import Summary, Workspace


class Measure(NamedTuple):
    name: str
    value: str
    threshold: str
    verdict: str
    """Empty when there is no threshold or no run."""


class Facts:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.graph = workspace.graph
        self._summaries: dict[str, Summary] = {}

    def summary(self, node: Node) -> Summary:
        if node.id not in self._summaries:
            self._summaries[node.id] = self.workspace.summary(node)
        return self._summaries[node.id]

    @cached_property
    def by_kind(self) -> dict[str, list[Node]]:
        cards = defaultdict(list)
        for card in sorted(self.graph.cards):
            cards[self.graph.nodes[card].kind].append(self.graph.nodes[card])
        return dict(cards)

    @cached_property
    def by_status(self) -> dict[str, list[str]]:
        claims: dict[str, list[str]] = {status: [] for status in STATUSES}
        for claim, standing in sorted(self.workspace.standings.items()):
            claims[standing.status].append(claim)
        return {status: members for status, members in claims.items() if members}

    @cached_property
    def blocked_by(self) -> dict[str, list[str]]:
        """For a card under a gate, what waits for it. A node that waits for several is under the nearest."""
        blocked = defaultdict(list)
        for node, cause in sorted(self.workspace.blocks.items()):
            if isinstance(cause, GateState) and node != cause.card:
                blocked[cause.card].append(node)
        return dict(blocked)

    @cached_property
    def attention(self) -> list[str]:
        """Reviews that wait, checks without a current result, and open conflicts."""
        cards = [state.card for state in self.workspace.gates.every() if state.state != "signed"]
        for node in self.by_kind.get("VER", ()):
            history = self.workspace.histories.of(node.id)
            if history.state in ("stale", "not-run", "error") and not history.amended_by:
                cards.append(node.id)
        cards += [node.id for node, conflict in self.graph.each(Conflict) if not conflict.resolution]
        return sorted(set(cards))

    def labels(self, node: Node) -> list[str]:
        """What a reader should know of a card before trusting it."""
        config, item = self.workspace.config, node.item
        members = {node.owner, *self.graph.with_parts(node.id)}
        authors = identities(author for member in members for author in self.graph.nodes[member].item.authors)
        gates = self.workspace.gates.of(node.id).values()
        applies = {
            "model-drafted": any((who := config.reviewer(a)) and who.kind == "model" for a in authors),
            "model-reviewed": any(gate.advisory for gate in gates),
            "self-reviewed": any(gate.self_reviewed for gate in gates),
            "stub": node.file.card.stub,
            "amended": node.kind == "VER" and self.workspace.histories.of(node.id).amended_by,
            "open": isinstance(item, Conflict) and not item.resolution,
            "resolved": isinstance(item, Conflict) and item.resolution,
        }
        return [label for label, holds in applies.items() if holds]

    def links(self, node: Node) -> dict[str, list[str]]:
        """What a node's fields point at, by link. A mention stands in the prose itself."""
        used = {link.name for link in self.graph.outgoing(node.id)}
        return {name: self.graph.targets(node.id, name) for name in LINKS if name in used}

    def backlinks(self, node: Node) -> dict[str, list[str]]:
        names = sorted({link.name for link in self.graph.incoming(node.id)})
        return {name: sorted(self.graph.sources(node.id, name)) for name in names}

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


def shown_run(history: History) -> Run | None:
    """The run that decides the check or, when none is current, the latest."""
    if history.current:
        return history.deciding.record
    return history.runs[-1].record if history.runs else None


def measures(history: History, run: Run | None, result: Result | None) -> list[Measure]:
    """The values of a run or its control, against the thresholds that the check had when it ran."""
    expect = history.check.expect
    if run:
        expect = {name: Bound.model_validate(bound) for name, bound in run.check.get("expect", {}).items()}
    values = result.values if result else {}
    rows = [
        Measure(
            name,
            shown(values.get(name)),
            _threshold(bound),
            compare(name, values.get(name), bound)[0] if result else "",
        )
        for name, bound in expect.items()
    ]
    return rows + [
        Measure(name, shown(value), "", "") for name, value in values.items() if name not in expect
    ]


def shown(value: Any) -> str:
    if value is None:
        return "—"
    if isinstance(value, float):
        return f"{value:.8g}"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _threshold(bound: Bound) -> str:
    limits = (("≥", bound.min), ("≤", bound.max), ("=", bound.equals), ("±", bound.tolerance))
    return " ".join(
        f"{sign} {limit if isinstance(limit, str) else format(limit, '.15g')}"
        for sign, limit in limits
        if limit is not None
    )
