"""A conflict is between claims of the same scope."""

from collections.abc import Iterator

from kb.library import Library
from kb.model.cards import Conflict
from kb.model.findings import Finding, Level, Rule
from kb.rules.registry import applies

SCOPE_NOT_ALIGNED = Rule(
    "scope-not-aligned",
    Level.ERROR,
    "The claims of a conflict state the same scope keys with equal values. Until they do, both may be true.",
)


@applies(SCOPE_NOT_ALIGNED)
def conflicts(library: Library) -> Iterator[Finding]:
    graph = library.graph
    for node, _ in graph.each(Conflict):
        scopes = [
            getattr(graph.nodes[claim].item, "scope", {}) for claim in graph.targets(node.id, "between")
        ]
        keys = sorted({key for scope in scopes for key in scope})
        differing = [key for key in keys if len({scope.get(key) for scope in scopes}) > 1]
        if differing:
            listed = (
                f"{key} ({' vs '.join(scope.get(key, 'not stated') for scope in scopes)})"
                for key in differing
            )
            hint = "align the scopes, or keep the disagreement as a DIS card"
            yield SCOPE_NOT_ALIGNED.at(
                node.place("between"), f"the scopes differ in {', '.join(listed)}", hint, node.id
            )
