"""What the review log and the review queue say, as data."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from kb.graph import Node
from kb.library import Library
from kb.library.explain import gate_reasons
from kb.model.records import Review
from kb.review.rereview import ChangeInFull, changes_since, last_review
from kb.status.gates import GateState
from kb.status.reasons import Reason


class Changes(NamedTuple):
    since: Review
    changes: list[ChangeInFull]


class Reviews:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.graph = library.graph

    def log(self, node: Node) -> list[tuple[Review, list[str]]]:
        """Every review of a card, each with the labels that limit its worth."""
        gates, log = self.library.gates, []
        for entry in self.library.ledger.of(Review, node.id):
            review, state = entry.record, gates.of(node.id).get(entry.record.gate)
            listed = self.library.config.reviewer(review.reviewer)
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

    def gate_notes(self, state: GateState) -> list[Reason]:
        """The reasons of a gate that its state and its changes don't already give."""
        reasons = gate_reasons(self.library.gates, state)
        return [reason for reason in reasons if reason.code not in ("gate", "lapsed")]

    def changes(self, state: GateState) -> Changes | None:
        """What has changed since the last review of a card that isn't signed."""
        entry = last_review(state) if state.state != "signed" else None
        found = changes_since(self.library.tree, self.graph, self.library.gates, entry) if entry else []
        return Changes(entry.record, found) if entry and found else None

    @cached_property
    def blocked_by(self) -> dict[str, list[str]]:
        """For a card under a gate, what waits for it. A node that waits for several is under the nearest."""
        blocked = defaultdict(list)
        for node, cause in sorted(self.library.blocks.items()):
            if isinstance(cause, GateState) and node != cause.card:
                blocked[cause.card].append(node)
        return dict(blocked)
