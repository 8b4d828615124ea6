"""Walks and cycles. Each is iterative, and linear in what it visits."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter


def walk(starts: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> dict[str, str | None]:
    """Breadth-first, from several starts. Maps each node reached to the one before it."""
    reached: dict[str, str | None] = dict.fromkeys(starts)
    queue = deque(reached)
    while queue:
        current = queue.popleft()
        for neighbour in neighbours(current):
            if neighbour not in reached:
                reached[neighbour] = current
                queue.append(neighbour)
    return reached


def path_to(reached: dict[str, str | None], end: str) -> list[str]:
    """The path of a walk from its start to `end`."""
    path = [end]
    while (previous := reached[path[-1]]) is not None:
        path.append(previous)
    return path[::-1]


def cycles_in(relation: Mapping[str, Iterable[str]]) -> Iterator[list[str]]:
    """One closed path for each strongly connected group of nodes."""
    with suppress(CycleError):
        TopologicalSorter(relation).prepare()
        return
    import networkx as nx

    graph: nx.DiGraph[str] = nx.DiGraph((node, other) for node in relation for other in relation[node])
    # networkx.find_cycle is quadratic on large acyclic graphs; components are linear.
    for group in nx.strongly_connected_components(graph):
        start = min(group)
        if len(group) > 1 or graph.has_edge(start, start):
            reached = walk([start], lambda node, group=group: (n for n in graph[node] if n in group))  # type: ignore[misc]
            last = next(node for node in reached if graph.has_edge(node, start))
            yield [*path_to(reached, last), start]
