"""What a card rests on, what rests on it, and what an edit to it would lapse."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from kb.graph import Link
from kb.library import Library
from kb.model.cards import Check
from kb.model.links import CLAIM_KINDS, Role
from kb.paper.papers import Papers, Sentence
from kb.status.gates import GateState


class Step(NamedTuple):
    id: str
    through: str
    link: str
    depth: int


class Trace(NamedTuple):
    steps: list[Step]
    """The walk as a tree: each node once, and parents before their children."""
    bearing: list[Link]
    """The evidence, checks and conflicts that bear on what was reached."""


def trace(library: Library, name: str) -> Trace:
    graph = library.graph
    reached = graph.foundations(graph.with_parts(graph.node(name).id))
    return Trace(_steps(name, reached, graph.rests_on), _bearing(library, reached))


def dependents(library: Library, name: str) -> Trace:
    graph = library.graph
    reached = graph.dependents([graph.node(name).id])
    return Trace(_steps(name, reached, graph.carries), _bearing(library, reached))


def lapsed_by_an_edit(library: Library, name: str) -> tuple[list[GateState], list[str]]:
    """The gates with a current sign-off that covers a card, and the checks with such a run."""
    card = library.graph.node(name).owner
    gates = [g for g in library.gates.every() if any(card in entry.record.binds.cards for entry in g.current)]
    histories = (library.histories.of(node.id) for node, _ in library.graph.each(Check))
    return gates, [h.check.id for h in histories if any(card in e.record.binds.cards for e in h.current)]


def touched_sentences(library: Library, name: str) -> list[Sentence]:
    """Those that use the card, what rests on it, a check that an edit makes stale, or a claim of these."""
    graph = library.graph
    cards = {*graph.dependents(graph.with_parts(graph.node(name).id)), *lapsed_by_an_edit(library, name)[1]}
    bearing = (link for card in cards for link in graph.outgoing(card) if link.type.role is Role.BEARS)
    claims = {each for link in bearing for each in library.projections.alike(link.target)}
    return Papers(library).sentences({*cards, *graph.dependents(claims)})


def _steps(
    start: str, reached: dict[str, str | None], neighbours: Callable[[str], Mapping[str, str]]
) -> list[Step]:
    children = defaultdict(list)
    for node_id, through in reached.items():
        if node_id != start:
            children[through or start].append(node_id)
    steps = []
    pending = [(child, start, 1) for child in reversed(children[start])]
    while pending:
        node_id, through, depth = pending.pop()
        steps.append(Step(node_id, through, neighbours(through).get(node_id, "holds"), depth))
        pending += [(child, node_id, depth + 1) for child in reversed(children[node_id])]
    return steps


def _bearing(library: Library, reached: dict[str, str | None]) -> list[Link]:
    graph = library.graph
    claims = (node_id for node_id in reached if graph.nodes[node_id].kind in CLAIM_KINDS)
    nodes = dict.fromkeys(
        [*reached, *(each for claim in claims for each in library.projections.alike(claim))]
    )
    links = (link for node_id in nodes for link in (*graph.incoming(node_id), *graph.outgoing(node_id)))
    return list(dict.fromkeys(link for link in links if link.type.role is Role.BEARS))
