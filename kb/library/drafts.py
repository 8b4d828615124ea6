"""Which cards a model wrote."""

from kb.library.library import Library
from kb.model.config import identities

MODEL_PREFIX = "model:"
"""Starts the name of an author who is a model, whether or not kb.yaml lists one."""


def is_model_drafted(library: Library, node_id: str) -> bool:
    """A part goes by its formalization too, and a projected card by its origin."""
    graph, config = library.graph, library.config
    members = {*graph.with_parts(node_id), *graph.targets(node_id, "from")}
    members |= {graph.nodes[member].owner for member in members}
    authors = identities(author for member in members for author in graph.nodes[member].item.authors)
    return any(
        author.startswith(MODEL_PREFIX) or ((listed := config.reviewer(author)) and listed.kind == "model")
        for author in authors
    )
