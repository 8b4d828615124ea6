"""Cards and their parts as nodes, joined by typed links."""

from kb.graph.graph import Graph, Link, Node, path_to, walk

__all__ = ["Graph", "Link", "Node", "path_to", "walk"]
