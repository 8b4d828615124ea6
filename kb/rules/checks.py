"""A check answers what its claim asks for."""

from collections.abc import Iterator

from kb.library import Library
from kb.model.cards import Check
from kb.model.findings import Finding, Level, Rule, suggest
from kb.rules.registry import applies

UNKNOWN_FACET = Rule("unknown-facet", Level.WARNING, "A check's `facet` is not among its claim's `needs`.")


@applies(UNKNOWN_FACET)
def unknown_facets(library: Library) -> Iterator[Finding]:
    graph = library.graph
    for node, check in graph.each(Check):
        verified = graph.targets(node.id, "verifies") if check.facet else []
        claims = [*verified, *(claim for theorem in verified for claim in graph.sources(theorem, "from"))]
        needs = [need for claim in claims for need in getattr(graph.nodes[claim].item, "needs", ())]
        if needs and check.facet not in needs:
            hint = suggest(check.facet, needs, f"it needs {', '.join(needs)}")
            yield UNKNOWN_FACET.at(
                node.place("facet"), f"its claim doesn't need `{check.facet}`", hint, node.id
            )
