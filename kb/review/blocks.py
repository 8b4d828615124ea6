"""What is blocked: whatever rests on an unsigned gate or on a drifted projection."""

from kb.graph import Graph
from kb.review.gates import Gates
from kb.review.projection import Drift
from kb.status.gates import GateState


def blocks(graph: Graph, gates: Gates, drifts: dict[str, Drift]) -> dict[str, GateState | Drift]:
    """Each blocked node, with the nearest cause."""
    causes: dict[str, GateState | Drift] = {}
    for state in gates.every():
        if state.state != "signed":
            causes.setdefault(state.card, state)
    # An edited formalization both lapses its gate and drifts its claims. The gate is the thing to mend first.
    for roots in (causes, drifts):
        for node_id, through in graph.dependents(list(roots)).items():
            causes.setdefault(node_id, causes[through] if through else roots[node_id])
    return causes
