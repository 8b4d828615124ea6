"""What each node rests on at any depth, without listing it.

A chain of 20,000 cards has 200 million such pairs. Nodes are numbered so that what lies below a node is a few
spans of numbers: on a chain, one. DuckDB spells out only the pairs that a query asks for.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from kb.errors import KbError
from kb.graph import Graph

MOST_SPANS = 2_000_000

Span = tuple[int, int]
"""The first number, and the one after the last."""


class Reach(NamedTuple):
    id: str
    number: int
    spans: list[Span]
    """The numbers of all that `kb trace` reaches from it."""


def reaches(graph: Graph) -> list[Reach]:
    order = _numbered(graph)
    closed = _closed(graph, order)
    found = []
    for number, node in enumerate(order):
        spans = _merged(span for start in graph.with_parts(node) for span in closed[start])
        found.append(Reach(node, number, list(_without(spans, number))))
    return sorted(found)


def _numbered(graph: Graph) -> list[str]:
    """The longest chains go first. Numbering their sources from elsewhere would scatter each link's spans."""
    height: dict[str, int] = {}
    for node in _bottom_up(sorted(graph.nodes), graph.rests_on):
        height[node] = 1 + max((height.get(below, 0) for below in graph.rests_on(node)), default=0)

    def highest_first(nodes: Iterable[str]) -> list[str]:
        return sorted(nodes, key=height.__getitem__, reverse=True)

    return list(_bottom_up(highest_first(height), lambda node: highest_first(graph.rests_on(node))))


def _bottom_up(starts: list[str], below: Callable[[str], Iterable[str]]) -> Iterator[str]:
    """Depth first, each node after those below it."""
    seen = set()
    path = [("", iter(starts))]
    while path:
        node, rest = path[-1]
        if unseen := next((each for each in rest if each not in seen), None):
            seen.add(unseen)
            path.append((unseen, iter(below(unseen))))
        elif path.pop()[0]:
            yield node


def _closed(graph: Graph, order: list[str]) -> dict[str, list[Span]]:
    """The spans of each node with all below it. One pass finds them, unless there is a cycle."""
    closed = {node: [(number, number + 1)] for number, node in enumerate(order)}
    has_cycle = any(closed[below] > closed[node] for node in order for below in graph.rests_on(node))
    while True:
        before, count = dict(closed), 0
        for node in order:
            closed[node] = _merged(span for each in (node, *graph.rests_on(node)) for span in closed[each])
            count += len(closed[node])
            if count > MOST_SPANS:
                raise KbError("the links are too tangled for `rests_on`. Follow `links` in a WITH RECURSIVE")
        if not has_cycle or closed == before:
            return closed


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if not merged or span[0] > merged[-1][1]:
            merged.append(span)
        elif span[1] > merged[-1][1]:
            merged[-1] = merged[-1][0], span[1]
    return merged


def _without(spans: list[Span], number: int) -> Iterator[Span]:
    for start, stop in spans:
        pieces = ((start, number), (number + 1, stop)) if start <= number < stop else ((start, stop),)
        yield from (piece for piece in pieces if piece[0] < piece[1])
