"""The states and labels that stand beside a card's name. Each is worked out once, for all pages."""

from functools import cache, partial
from typing import get_args

from kb.graph import Node
from kb.library import Library
from kb.library.states import CardState, Mark
from kb.model.cards import Basis
from kb.model.config import identities
from kb.model.links import CLAIM_KINDS
from kb.site.results import shown_run
from kb.status.gates import GateState
from kb.status.runs import History
from kb.views.matrix import Row, row_of


class Marks:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.graph = library.graph
        self.row = cache(partial(row_of, library))
        self.states = cache(self._states)
        self.caveats = cache(self._caveats)

    def summary(self, node: Node) -> CardState:
        return self.library.state(node.id)

    def _states(self, node: Node) -> list[Mark]:
        return self.summary(node).marks

    def _caveats(self, node: Node) -> list[str]:
        """What must stand beside a state wherever it is shown, so that it never reads as more than it is."""
        gates = over = list(self.library.gates.of(node.id).values())
        found = []
        if node.kind in CLAIM_KINDS:
            found, over = list(self.bases(node)), self.gates_over(self.row(node.id))
        elif node.kind == "VER":
            history = self.library.histories.of(node.id)
            found = [f"basis.{basis}" for basis in get_args(Basis) if basis == self.basis(history)]
            found += ["amended"] * bool(history.amended_by)
        applies = {
            "stub": node.file.card.stub,
            "superseded": node.item.superseded_by,
            "self-reviewed": any(gate.self_reviewed for gate in over),
            "model-objects": any(e.record.verdict == "rejected" for gate in gates for e in gate.advisory),
        }
        return found + [label for label, holds in applies.items() if holds]

    def labels(self, node: Node) -> list[str]:
        """What else a card's page and the indexes say of it."""
        config = self.library.config
        members = {node.owner, *self.graph.with_parts(node.id), *self.graph.targets(node.id, "from")}
        members |= {self.graph.nodes[member].owner for member in members}
        authors = identities(author for member in members for author in self.graph.nodes[member].item.authors)
        gates = self.library.gates.of(node.id).values()
        applies = {
            "model-drafted": any((who := config.reviewer(a)) and who.kind == "model" for a in authors),
            "model-reviewed": any(e.record.verdict == "signed" for gate in gates for e in gate.advisory),
            "open": self.summary(node).open,
            "resolved": self.summary(node).open is False,
        }
        return [label for label, holds in applies.items() if holds]

    def basis(self, history: History) -> str:
        """That of the result in view. The card may have been given another since."""
        run = shown_run(history)
        return str(run.check.get("basis", "")) if run else history.check.basis

    def bases(self, claim: Node) -> dict[str, str]:
        """The kinds of evidence behind a claim, by the key of their label. A crash is no evidence."""
        found, row = {}, self.row(claim.id)
        for history in row.checks:
            run, basis = shown_run(history), self.basis(history)
            if run and run.outcome != "error" and basis in get_args(Basis):
                found[f"{'aside' if row.scope_gaps(history) else 'basis'}.{basis}"] = basis
        return dict(sorted(found.items(), reverse=True))

    def basis_is_reviewed(self, check: str) -> bool:
        return any(gate.state == "signed" for gate in self.library.gates.of(check).values())

    def gates_over(self, row: Row) -> list[GateState]:
        """The gates on a claim, on its formalization and on its checks."""
        # A review of the formalization says nothing of a claim that no longer has its words.
        reviewed = "" if row.claim.id in self.library.projections.drifts else row.formalization
        cards = [reviewed, row.claim.id, *(history.check.id for history in row.checks)]
        return [state for card in cards for state in self.library.gates.of(card).values()]
