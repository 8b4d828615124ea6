"""The traceability matrix: a row for each claim, from its source to its checks.

A row holds direct links only, so a long chain of claims costs no more than its length.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kb.graph import Graph, Node
from kb.library import Library
from kb.model import ids
from kb.model.cards import Claim, Theorem
from kb.status.claims import STATUSES, Status, scope_gaps
from kb.status.failures import PastFailure
from kb.status.gates import GateState
from kb.status.runs import History


@dataclass(frozen=True)
class Row:
    claim: Node
    status: Status
    formalization: str
    """Empty for the library's own claims, as is `source`."""
    source: str
    assumptions: list[str]
    """What it assumes, and the premises of the arguments that conclude it."""
    arguments: list[str]
    supporting: list[str]
    contradicting: list[str]
    checks: list[History]
    """Those that count: an amended check is left out."""
    unsigned: list[GateState]
    """The gates on those checks that aren't signed."""
    failures: Sequence[PastFailure]

    @property
    def failed(self) -> list[str]:
        """Checks, perhaps deleted, whose earlier failure still holds the claim back."""
        return sorted({failure.check for failure in self.failures if failure.holds})

    def scope_gaps(self, history: History) -> list[str]:
        assert isinstance(self.claim.item, Claim | Theorem)
        return scope_gaps(history.check.scope, self.claim.item.scope)


def distinct_claims(library: Library) -> list[str]:
    """Claims and theorems, in order. A projected theorem is listed once, as its claim."""
    nodes, alike = library.graph.nodes.values(), library.projections.alike
    claims = (n.id for n in nodes if n.kind == "CLM" or (n.kind == "TH" and len(alike(n.id)) == 1))
    return sorted(claims, key=ids.order)


def claims_by_status(library: Library) -> dict[Status, list[str]]:
    """The distinct claims under each status that has any. Every tally of claims counts these."""
    claims: dict[Status | None, list[str]] = {}
    for claim in distinct_claims(library):
        claims.setdefault(library.state(claim).status, []).append(claim)
    return {status: claims[status] for status in STATUSES if status in claims}


def matrix(library: Library) -> list[Row]:
    return [row_of(library, claim) for claim in distinct_claims(library)]


def row_of(library: Library, claim: str) -> Row:
    graph, state = library.graph, library.state(claim)
    assert state.status
    lineage = [claim, *graph.targets(claim, "from")]
    formalization = ids.owner(lineage[-1]) if graph.nodes[lineage[-1]].is_part else ""
    arguments = _sources(graph, lineage, "concludes")
    premises = [premise for argument in arguments for premise in graph.targets(argument, "premises")]
    supporting = library.projections.sources(claim, "supports")
    against = [each for each in library.objections.get(claim, ()) if not each.excused_by]
    checks = list(state.counted)
    gates = (gate for history in checks for gate in library.gates.of(history.check.id).values())
    return Row(
        claim=graph.nodes[claim],
        status=state.status,
        formalization=formalization,
        source=next(iter(graph.targets(formalization, "source")), ""),
        assumptions=list(dict.fromkeys([*graph.targets(claim, "assumes"), *premises])),
        arguments=arguments,
        supporting=_evidence(graph, [card for card in supporting if not graph.nodes[card].file.card.stub]),
        contradicting=_evidence(graph, [each.card for each in against if each.link == "contradicts"]),
        checks=checks,
        unsigned=[gate for gate in gates if gate.state != "signed"],
        failures=state.failures,
    )


def _sources(graph: Graph, targets: Iterable[str], link: str) -> list[str]:
    return sorted({source for target in targets for source in graph.sources(target, link)}, key=ids.order)


def _evidence(graph: Graph, cards: list[str]) -> list[str]:
    """A projected observation is listed once, as its evidence."""
    projected = {origin for card in cards for origin in graph.targets(card, "from")}
    return sorted(set(cards) - projected, key=ids.order)
