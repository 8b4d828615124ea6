"""Loose ends in the reasoning."""

from collections.abc import Iterator

from kb.library import Library
from kb.model.findings import Finding, Level, Rule
from kb.model.links import Role
from kb.rules.registry import applies

UNUSED_AXIOM = Rule("unused-axiom", Level.WARNING, "No argument or claim takes this axiom as a premise.")
UNARGUED_THEOREM = Rule("theorem-without-argument", Level.WARNING, "No argument concludes this theorem.")
SUPERSEDED_TARGET = Rule(
    "superseded-target", Level.WARNING, "A card rests or bears on one that has been superseded."
)


@applies(UNUSED_AXIOM, UNARGUED_THEOREM)
def loose_ends(library: Library) -> Iterator[Finding]:
    graph = library.graph
    # A mistyped link is the cause, and has its own finding.
    faulty = {graph.nodes[link.source].owner for link in graph.broken}
    for node in graph.nodes.values():
        if (
            node.kind not in ("AX", "TH")
            or node.owner in faulty
            or not node.file.whole
            or node.file.card.stub
        ):
            continue
        if node.kind == "AX" and not graph.carries(node.id) and not node.item.superseded_by:
            hint = "name it in an argument's `premises` or a claim's `assumes`"
            yield UNUSED_AXIOM.at(node.place(), f"nothing rests on {node.item.id}", hint, node.owner)
        elif node.kind == "TH" and not graph.sources(node.id, "concludes"):
            hint = f"add the source's argument, with `concludes: [{node.item.id}]`"
            yield UNARGUED_THEOREM.at(node.place(), f"no argument concludes {node.item.id}", hint, node.owner)


@applies(SUPERSEDED_TARGET)
def superseded_targets(library: Library) -> Iterator[Finding]:
    graph = library.graph
    for old in graph.nodes.values():
        if not old.item.superseded_by:
            continue
        for link in (link for node_id in graph.with_parts(old.id) for link in graph.incoming(node_id)):
            node = graph.nodes[link.source]
            retired = (
                node.item.superseded_by or node.file.card.superseded_by or graph.sources(node.id, "amends")
            )
            if link.type.role is not Role.REFERS and not retired:
                message = f"{old.id} is superseded by {old.item.superseded_by}"
                hint = f"point at {old.item.superseded_by}, or mark this card superseded too"
                yield SUPERSEDED_TARGET.at(node.place_of(link), message, hint, node.owner)
