"""The caveats and labels that stand beside a card's states."""

from collections.abc import Callable

from kb.library import Library
from kb.library.drafts import is_model_drafted
from kb.library.states import CardState
from kb.model.links import CLAIM_KINDS
from kb.review.projection import title_from
from kb.site.data.runs import basis_of, check_as_run, scope_gaps_of
from kb.status.gates import GateState
from kb.views.matrix import Row


def caveats_of(library: Library, state: CardState, row_of: Callable[[str], Row]) -> list[str]:
    """What must stand beside a state wherever it is shown, so that it never reads as more than it is."""
    node, found = state.node, []
    gates = over = list(library.gates.of(node.id).values())
    if node.kind in CLAIM_KINDS:
        row = row_of(node.id)
        found, over = list(bases_of(row)), gates_over(library, row)
    elif node.kind == "VER" and (basis := basis_of(library.histories.of(node.id))):
        found = [f"basis.{basis}"]
    histories = [library.histories.of(node.id)] if node.kind == "VER" else state.counted
    origins = [library.graph.nodes[origin] for origin in library.graph.targets(node.id, "from")]
    applies = {
        "amended": state.amended,
        "descriptive": any(check_as_run(history).descriptive for history in histories),
        "number-not-checked": state.unchecked,
        "stub": node.file.card.stub,
        "superseded": node.item.superseded_by,
        "own-title": any(node.title != title_from(library.graph, origin) for origin in origins),
        "self-reviewed": any(gate.self_reviewed for gate in over),
        "model-objects": any(e.record.verdict == "rejected" for gate in gates for e in gate.advisory),
    }
    return found + [label for label, holds in applies.items() if holds]


def labels_of(library: Library, state: CardState) -> list[str]:
    """What else a card's page and the indexes say of it."""
    node = state.node
    gates = library.gates.of(node.id).values()
    applies = {
        "model-drafted": is_model_drafted(library, node.id),
        "model-reviewed": any(e.record.verdict == "signed" for gate in gates for e in gate.advisory),
        "open": state.open,
        "resolved": state.open is False,
    }
    return [label for label, holds in applies.items() if holds]


def bases_of(row: Row) -> dict[str, str]:
    """The kinds of evidence behind a claim, by the key of their label. A crash is no evidence."""
    found = {}
    for history in row.checks:
        run, basis = history.shown, basis_of(history)
        if run and run.outcome != "error" and basis:
            found[f"{'aside' if scope_gaps_of(history, row) else 'basis'}.{basis}"] = basis
    return dict(sorted(found.items(), reverse=True))


def gates_over(library: Library, row: Row) -> list[GateState]:
    """The gates on a claim, on its formalization and on its checks."""
    # A review of the formalization says nothing of a claim that no longer has its words.
    reviewed = "" if row.claim.id in library.projections.drifts else row.formalization
    cards = [reviewed, row.claim.id, *(history.check.id for history in row.checks)]
    return [state for card in cards for state in library.gates.of(card).values()]
