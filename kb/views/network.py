"""A knowledge base as a networkx graph."""

from __future__ import annotations

import networkx as nx

from kb.library import Library
from kb.model.links import PART_OF


def network(library: Library) -> nx.MultiDiGraph[str]:
    """A new graph, in the order of IDs whatever the order of files.

    A node is a card or a part under its full ID, with `kind`, `title` and `status` (None for a kind that has
    no status). An edge runs from the card that states a link to its target. Its key and its `name` are the
    link's field, `mentions` for a `[[ID]]` in prose, or `part of`. A broken link has no edge.
    """
    found: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    nodes = [node for _, node in sorted(library.graph.nodes.items())]
    for node in nodes:
        found.add_node(node.id, kind=node.kind, title=node.title, status=library.state(node.id).status)
    for node in nodes:
        links = {(link.name, link.target) for link in library.graph.outgoing(node.id)}
        if node.is_part:
            links.add((PART_OF, node.owner))
        for name, target in sorted(links):
            found.add_edge(node.id, target, key=name, name=name)
    return found
