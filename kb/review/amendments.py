"""Which amendments replace a protocol or a check. One that is about something else replaces nothing."""

from collections import defaultdict
from collections.abc import Mapping

from kb.graph import Graph, walk
from kb.model.cards import Amendable, Check, Claim, Theorem
from kb.review.projection import Projections
from kb.status.claims import scope_gaps


class Amendments:
    def __init__(self, graph: Graph, projections: Projections) -> None:
        self._graph = graph
        self._projections = projections
        # From the cards and not from the links, as `amends` may name a check that was deleted.
        self._direct: dict[str, list[str]] = defaultdict(list)
        for node, card in graph.each(Amendable):
            if card.amends and not card.stub and card.amends.startswith(node.kind):
                self._direct[card.amends].append(card.id)

    def lineage(self, card_id: str) -> list[str]:
        """Its amendments, theirs and so on, the nearest first."""
        return list(walk([card_id], lambda card: self._direct.get(card, ())))[1:]

    def replacing(self, card_id: str) -> list[str]:
        """Its own amendments, if it no longer counts for anything."""
        if card_id not in self._direct:
            return []
        claims = self._graph.targets(card_id, "verifies")
        whole = all(self.replacing_for(card_id, claim) for claim in claims)
        return self._direct[card_id] if whole else []

    def replacing_for(self, check_id: str, claim: str) -> list[str]:
        """The amendments that take a check's place on one claim."""
        check = self._graph.cards[check_id].card
        assert isinstance(check, Check)
        return [card for card in self.lineage(check_id) if self.covers(card, claim, check.scope, check.facet)]

    def covers(self, check_id: str, claim: str, scope: Mapping[str, str], facet: str) -> bool:
        """Whether a check tests as much of a claim as one with this scope and facet did."""
        check, claimed = self._graph.cards[check_id].card, self._graph.nodes[claim].item
        assert isinstance(check, Check) and isinstance(claimed, Claim | Theorem)
        return (
            check_id in self._projections.sources(claim, "verifies")
            and set(scope_gaps(check.scope, claimed.scope)) <= set(scope_gaps(scope, claimed.scope))
            and (check.facet == facet or facet not in self._projections.needs(claim))
        )
