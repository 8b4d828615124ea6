"""Cards and their parts as nodes, joined by typed links."""

from kb.graph.graph import Graph
from kb.graph.nodes import Link, Node
from kb.graph.walks import path_to, walk

__all__ = ["Graph", "Link", "Node", "path_to", "walk"]
