"""What a claim says, in a form by which a run finds its copies."""

from kb.graph import Graph
from kb.model.cards import Claim, Theorem
from kb.model.prose import format1
from kb.model.wording import claim_digest


def wording_of(graph: Graph, claim: str) -> str:
    """Empty for a stub that says nothing."""
    node = graph.nodes[claim]
    item = node.item
    assert isinstance(item, Claim | Theorem)
    statement = format1.relinked(item.statement, lambda typed: graph.resolve(typed, node.owner))
    return claim_digest(statement, item.scope, item.title or node.id) if statement else ""
