"""Under `--base`: a branch that drops what speaks against a claim says so."""

from collections.abc import Iterator
from functools import cache

from kb.graph import Graph
from kb.library import Contents, Library
from kb.library.claims import dispute
from kb.model.cards import Conflict
from kb.model.findings import Finding, Level, Rule
from kb.review.projection import Projections
from kb.rules.registry import applies

OBJECTION_DROPPED = Rule(
    "objection-dropped",
    Level.WARNING,
    "Under --base: the branch keeps a claim, and deletes or unlinks evidence that contradicts it or an open "
    "conflict about it. The claim may look better for that alone.",
)

_HINTS = {
    "contradicts": "restore it, or say in the pull request why it no longer holds",
    "between": "restore it, and close it with a `resolution`",
}


@applies(OBJECTION_DROPPED)
def dropped_objections(library: Library) -> Iterator[Finding]:
    if library.baseline is None:
        return
    tree, cards, ledger = library.baseline.at_fork()
    before, graph = Graph(cards), library.graph
    whole_base = cache(lambda: Library(tree, loaded=Contents(library.config, cards, ledger, [])))
    projections = Projections(before)
    for node in before.nodes.values():
        links = [link for link in before.outgoing(node.id) if link.name in _HINTS]
        for link in () if node.file.card.stub else links:
            kept = [claim for claim in _today(graph, projections, link.target) if claim in graph.nodes]
            if not kept or _still_objects(library, _today(graph, projections, node.id), link.name, kept[0]):
                continue
            # A resolution that waits for its gate closes nothing.
            resolved = isinstance(node.item, Conflict) and node.item.resolution
            if resolved and not dispute(whole_base(), node.id).is_open:
                continue
            claim = graph.nodes[kept[0]]
            message = f"{node.id} stood against {claim.id} when the branch forked, and no longer does"
            yield OBJECTION_DROPPED.at(claim.place("id"), message, _HINTS[link.name], claim.owner)


def _today(graph: Graph, before: Projections, node_id: str) -> list[str]:
    """Today's IDs for a node of the base, and for its origin or projection, which says the same."""
    return [graph.current(name) for name in (node_id, *before.alike(node_id))]


def _still_objects(library: Library, objectors: list[str], link: str, claim: str) -> bool:
    sources = library.projections.sources(claim, link)
    return any(name in sources and not library.graph.nodes[name].file.card.stub for name in objectors)
