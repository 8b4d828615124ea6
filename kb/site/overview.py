"""What the pages that span the library say, as data."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple, get_args

from kb.graph import Node, walk
from kb.model import ids
from kb.model.cards import KINDS, Basis, Benchmark, Check, Concept, Conflict, Formalization, Protocol
from kb.rules.orphans import orphaned_records
from kb.site.marks import Marks
from kb.site.results import report_of, shown_run
from kb.status.claims import STATUSES
from kb.status.gates import GateState
from kb.views.matrix import Row, distinct_claims

_LEADING_KINDS = ("FRM", "CLM", "VER", "EVI", "PPR", "CPT")
_URGENCY = ("rejected", "outdated", "pending")


class Term(NamedTuple):
    name: str
    aliases: list[str]
    text: str
    node: Node
    anchor: str
    """Of a candidate term in its formalization. Empty for a concept or a benchmark."""


class Overview:
    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self._library = marks.library
        self._graph = marks.graph

    @cached_property
    def by_kind(self) -> dict[str, list[Node]]:
        cards: dict[str, list[Node]] = {kind: [] for kind in (*_LEADING_KINDS, *KINDS)}
        for card in sorted(self._graph.cards, key=ids.order):
            cards[self._graph.nodes[card].kind].append(self._graph.nodes[card])
        return {kind: nodes for kind, nodes in cards.items() if nodes}

    @cached_property
    def rows(self) -> list[Row]:
        return list(map(self._marks.row, distinct_claims(self._library)))

    @cached_property
    def bases(self) -> list[str]:
        """Those that the matrix needs a column for, weakest first."""
        used = {self._marks.basis(history) for row in self.rows for history in row.checks}
        return [basis for basis in get_args(Basis) if basis in used]

    @cached_property
    def by_status(self) -> dict[str, list[str]]:
        claims: dict[str, list[str]] = {status: [] for status in STATUSES}
        for row in self.rows:
            claims[row.status].append(row.claim.id)
        return {status: members for status, members in claims.items() if members}

    @cached_property
    def by_source(self) -> dict[str, list[Row]]:
        """The matrix by formalization. The library's own claims come last, under no ID."""
        groups = defaultdict(list)
        for row in sorted(self.rows, key=lambda row: (not row.formalization, row.formalization)):
            groups[row.formalization].append(row)
        return dict(groups)

    @cached_property
    def queue(self) -> list[GateState]:
        waiting = (state for state in self._library.gates.every() if state.state != "signed")
        return sorted(waiting, key=lambda state: (_URGENCY.index(state.state), state.card, state.name))

    @cached_property
    def attention(self) -> dict[str, list[str]]:
        """The cards that somebody should act on, by cause."""
        library = self._library
        found = {state: [each.card for each in self.queue if each.state == state] for state in _URGENCY}
        found["changed"] = sorted(card for card in self._graph.cards if library.freezes.breaches(card))
        found["failed"] = [row.claim.id for row in self.rows if row.failed]
        found["drifted"] = sorted(library.projections.drifts)
        histories = [library.histories.of(node.id) for node in self.by_kind.get("VER", ())]
        for state in ("stale", "error", "not-run"):
            found[state] = [h.check.id for h in histories if h.state == state and not h.amended_by]
        conflicts = (node.id for node, _ in self._graph.each(Conflict))
        found["conflicts"] = sorted(card for card in conflicts if library.state(card).open)
        return {cause: list(dict.fromkeys(cards)) for cause, cards in found.items() if cards}

    @cached_property
    def orphans(self) -> list[str]:
        """Bad news that has no card left to stand on."""
        return list(dict.fromkeys(finding.message for finding in orphaned_records(self._library)))

    @cached_property
    def terms(self) -> list[Term]:
        graph = self._graph
        terms = [Term(c.title, c.aliases, c.definition, node, "") for node, c in graph.each(Concept)]
        terms += [Term(b.title, [], b.description, node, "") for node, b in graph.each(Benchmark)]
        for node, card in graph.each(Formalization):
            terms += [Term(d.term, [], d.text, node, f"term-{n}") for n, d in enumerate(card.definitions, 1)]
        return sorted(terms, key=lambda term: (term.name.casefold(), term.node.id))

    @cached_property
    def protocols(self) -> list[list[str]]:
        """Each protocol's versions: the first, and then its amendments."""
        graph, seen, families = self._graph, set[str](), []
        cards = [node.id for node, _ in graph.each(Protocol)]
        # A preview may hold a cycle of amendments, which has no first version.
        for first in sorted(cards, key=lambda card: (bool(graph.targets(card, "amends")), card)):
            if first not in seen:
                families.append(list(walk([first], lambda card: sorted(graph.sources(card, "amends")))))
                seen.update(families[-1])
        return families

    @cached_property
    def reports(self) -> list[str]:
        """The checks that have a data utility report."""
        checks = sorted(node.id for node, _ in self._graph.each(Check))
        return [check for check in checks if report_of(shown_run(self._library.histories.of(check)))]
