"""What is blocked: whatever rests on an unsigned gate or on a drifted projection."""

import heapq
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from kb.graph import Graph
from kb.graph.walks import walk
from kb.review.gates import Gates
from kb.review.projection import Drift
from kb.status.gates import GateState


class _Cause(NamedTuple):
    """Of a node's causes, the least is named."""

    is_drift: bool
    """An edited formalization both lapses its gate and drifts its claims. The gate is to be mended first."""
    distance: int
    position: int
    card: str

    def one_further(self) -> "_Cause":
        return _Cause(self.is_drift, self.distance + 1, self.position, self.card)


class Blocks(Mapping[str, GateState | Drift]):
    """Each blocked node, with the nearest cause.

    A look-up decides only the gates that the node rests on, as each may have signatures to verify.
    """

    def __init__(self, graph: Graph, gates: Gates, drifts: dict[str, Drift]) -> None:
        self._graph = graph
        self._gates = gates
        self._drifts = drifts
        self._nearest: dict[str, _Cause | None] = {}

    def __getitem__(self, node_id: str) -> GateState | Drift:
        if node_id not in self._nearest:
            self._settle(node_id)
        if (cause := self._nearest[node_id]) is None:
            raise KeyError(node_id)
        return self._unsigned(cause.card) or self._drifts[cause.card]

    def __iter__(self) -> Iterator[str]:
        return (node_id for node_id in self._graph.nodes if node_id in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {node_id: position for position, node_id in enumerate(self._graph.nodes)}

    def _unsigned(self, node_id: str) -> GateState | None:
        return next((gate for gate in self._gates.of(node_id).values() if gate.state != "signed"), None)

    def _settle(self, start: str) -> None:
        """Finds the cause of `start`, and of all below it that has none yet. Links may run in a circle."""
        graph, known = self._graph, self._nearest
        new = walk([start], lambda node: (below for below in graph.rests_on(node) if below not in known))
        pending = []
        for node in new:
            if (unsigned := self._unsigned(node)) or node in self._drifts:
                pending.append((_Cause(not unsigned, 0, self._positions[node], node), node))
            pending += [(c.one_further(), node) for below in graph.rests_on(node) if (c := known.get(below))]
        known.update(dict.fromkeys(new))
        heapq.heapify(pending)
        while pending:
            cause, node = heapq.heappop(pending)
            if known[node] is None:
                known[node] = cause
                for above in graph.carries(node):
                    if above in new:
                        heapq.heappush(pending, (cause.one_further(), above))
