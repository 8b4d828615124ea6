"""What a card's page says of its fields, links and checks, as data. No HTML is made here."""

from typing import Any

from kb.checks.registration import timing_of
from kb.graph import Node
from kb.library import Library
from kb.model import ids
from kb.model.links import LINKS
from kb.model.records import Run, Timing
from kb.status.runs import History
from kb.views.matrix import Row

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


class Facts:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.graph = library.graph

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

    def reach(self, formalization: Node) -> dict[str, list[str]]:
        """What the library has made of a formalization's parts, by the name of its row."""
        parts = [part.id for part in self.graph.parts[formalization.id]]
        return {
            f"reach.{link}": sorted(
                {card for part in parts for card in self.graph.sources(part, link)}, key=ids.order
            )
            for link in ("from", "verifies")
        }

    def facets(self, row: Row) -> dict[str, list[History]]:
        """Each facet that a claim needs, with the checks that answer it."""
        needs = self.library.projections.needs(row.claim.id)
        return {need: [history for history in row.checks if history.check.facet == need] for need in needs}

    def out_of_scope(self, row: Row) -> list[str]:
        return [history.check.id for history in row.checks if row.scope_gaps(history)]

    def blockers(self, claim: Node) -> list[str]:
        """The cards whose review or drift holds a claim back."""
        reasons = self.library.state(claim.id).reasons
        causes = (
            reason for reason in reasons if reason.code in ("gate", "check-gate", "drift", "origin-gone")
        )
        cards = dict.fromkeys(dict(reason.details)["card"] for reason in causes)
        return [card for card in cards if card != claim.id]

    def timing(self, run: Run) -> Timing:
        return timing_of(self.library.ledger, run)
