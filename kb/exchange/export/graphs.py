"""GraphML and DOT: cards and parts as nodes, links as edges."""

import textwrap
from xml.etree import ElementTree

from kb.exchange.export.text import failures_text, printable
from kb.library import Library
from kb.model.links import MENTIONS, PART_OF
from kb.views.network import network

_KEYS = {
    "label": "node",
    "kind": "node",
    "title": "node",
    "status": "node",
    "failures": "node",
    "name": "edge",
}
_LINE_STYLES = {PART_OF: "dashed", MENTIONS: "dotted", "about": "dotted"}
# In a label, Graphviz expands `\N` and its like, and HTML entities.
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})
_LABEL_WIDTH = 40


def as_graphml(library: Library) -> str:
    """Programs look nodes up by kb's IDs, although GraphML's schema allows no slash in one."""
    return _graphml(library, separator="/")


def as_strict_graphml(library: Library) -> str:
    """No ID in kb has a colon, so two nodes can't come to share one."""
    return _graphml(library, separator=":")


def _graphml(library: Library, *, separator: str) -> str:
    """networkx's own writer would give every edge of one name the same ID, which GraphML forbids."""
    graph = network(library)
    root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for key, owner in _KEYS.items():
        ElementTree.SubElement(
            root, "key", {"id": key, "for": owner, "attr.name": key, "attr.type": "string"}
        )
    body = ElementTree.SubElement(root, "graph", edgedefault="directed")

    def add(tag: str, ids: dict[str, str], data: dict[str, str | None]) -> None:
        named = {name: node.replace("/", separator) for name, node in ids.items()}
        element = ElementTree.SubElement(body, tag, named)
        for key, value in data.items():
            if value is not None:
                ElementTree.SubElement(element, "data", key=key).text = printable(value)

    for node, data in graph.nodes(data=True):
        add(
            "node",
            {"id": node},
            {"label": node, **data, "failures": failures_text(library.state(node).failures) or None},
        )
    for number, (source, target, data) in enumerate(graph.edges(data=True)):
        add("edge", {"id": f"e{number}", "source": source, "target": target}, data)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def as_dot(library: Library) -> str:
    graph = network(library)
    lines = ["digraph kb {", "  rankdir=LR;", "  node [shape=box];"]
    for node, data in graph.nodes(data=True):
        status = data["status"] or ""
        title = textwrap.wrap(printable(data["title"]), _LABEL_WIDTH)
        label = "\n".join([f"{node} ({status})" if status else node, *title])
        failures = printable(failures_text(library.state(node).failures))
        attributes = _attributes(label=label, kind=data["kind"], status=status, failures=failures)
        lines.append(f"  {_quoted(node)} [{attributes}];")
    for source, target, name in graph.edges(keys=True):
        attributes = _attributes(label=name, style=_LINE_STYLES.get(name, ""))
        lines.append(f"  {_quoted(source)} -> {_quoted(target)} [{attributes}];")
    return "\n".join([*lines, "}", ""])


def _attributes(**values: str) -> str:
    return ", ".join(f"{name}={_quoted(value)}" for name, value in values.items() if value)


def _quoted(text: str) -> str:
    return f'"{text.translate(_DOT_ESCAPES)}"'
