"""A formalization is of its source's latest version."""

import re
from collections.abc import Iterator

from kb.graph import Graph, Node
from kb.library import Library
from kb.model.cards import Formalization, Source
from kb.model.findings import Finding, Level, Rule
from kb.rules.registry import applies

SOURCE_VERSION = Rule(
    "source-version-outdated",
    Level.WARNING,
    "A formalization is pinned to another version than its source's latest.",
)


def source_of(graph: Graph, node: Node) -> Source | None:
    sources = (graph.nodes[target].item for target in graph.targets(node.owner, "source"))
    return next((source for source in sources if isinstance(source, Source)), None)


def _version_order(version: str) -> list[tuple[int, str]]:
    """v2 comes before v10, and is the same as 2."""
    steps = re.findall(r"\d{1,18}|[^\W\d]+", re.sub(r"^v(?=\d)", "", version.casefold()))
    return [(int(step), "") if step.isdecimal() else (-1, step) for step in steps]


@applies(SOURCE_VERSION)
def outdated_versions(library: Library) -> Iterator[Finding]:
    for node, card in library.graph.each(Formalization):
        source = source_of(library.graph, node)
        if source is None or not source.version or card.source_version in ("", source.version):
            continue
        read, latest = _version_order(card.source_version), _version_order(source.version)
        if read != latest:
            message = f"this formalizes {card.source_version}, and {source.id} is at {source.version}"
            hint = (
                f"read {source.version} and bring the card up to date"
                if read < latest
                else f"update `version` in {source.id}"
            )
            yield SOURCE_VERSION.at(node.place("source_version"), message, hint, node.id)
