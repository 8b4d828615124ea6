"""Gathering the facts on each gate from the ledger. `kb.status.gates` decides."""

from collections.abc import Iterator

from kb.errors import KbError
from kb.graph import Graph
from kb.graph.former import with_todays_ids
from kb.model import ids
from kb.model.config import Config, Gate
from kb.model.findings import suggest
from kb.model.fingerprint import content_of
from kb.model.harmless import is_harmless
from kb.model.records import Binding, Entry, Review
from kb.review.baseline import Baseline, authors_of
from kb.review.bindings import Binder, Change, holds, is_same_text
from kb.status.gates import GateFacts, GateState, ReviewFacts, gate_state
from kb.store import signatures
from kb.store.ledger import Ledger


class Gates:
    def __init__(
        self, config: Config, graph: Graph, ledger: Ledger, binder: Binder, baseline: Baseline | None
    ) -> None:
        self.authors_in_base = baseline.authors(graph) if baseline else {}
        self._config = config
        self._binder = binder
        self._baseline = baseline
        self._graph = graph
        self._ledger = ledger
        kinds = {gate.kind for gate in config.all_gates.values()}
        self._gated = [card for card in graph.cards if graph.nodes[card].kind in kinds]
        self._states: dict[str, dict[str, GateState]] = {}

    def of(self, card_id: str) -> dict[str, GateState]:
        """The gates on a card, by name. A part has none of its own."""
        if card_id not in self._states:
            self._states[card_id] = {
                name: gate_state(self._facts(name, gate, card_id))
                for name, gate in self._config.all_gates.items()
                if gate.kind == ids.kind_of(card_id) and card_id in self._graph.cards
            }
        return self._states[card_id]

    def every(self) -> Iterator[GateState]:
        for card_id in self._gated:
            yield from self.of(card_id).values()

    def named(self, name: str) -> Gate:
        """The gate that a user named. Raises KbError when there is none."""
        known = self._config.all_gates
        if name not in known:
            gates = f"the gates are {', '.join(known)}"
            if name in self._graph.nodes:
                raise KbError(f"{name} is a card. Give the gate before it: {gates}")
            raise KbError(f"no gate {name}: {suggest(name, known, gates)}")
        return known[name]

    def on(self, name: str, card_id: str) -> GateState:
        """Raises KbError when the gate or the card doesn't exist, or the gate doesn't apply to the card."""
        gate, node = self.named(name), self._graph.node(card_id)
        if name not in self.of(card_id):
            hint = f"; {node.owner} covers its parts" if node.is_part else ""
            if others := self.of(card_id):
                hint = f"; use `kb sign {next(iter(others))} {card_id}`"
            raise KbError(f"{name} applies to {gate.kind} cards, not to {card_id}{hint}")
        return self.of(card_id)[name]

    def changes(self, entry: Entry[Review]) -> list[Change]:
        """What has changed since a review, harmless changes apart."""
        review = entry.record
        now = self._binder.binding(review.card, review.edition)
        return self._binder.changes(review.card, self._carried(review, now), now)

    def macros(self, review: Review) -> dict[str, str]:
        """The macros that the review would cover today."""
        return self._binder.binding(review.card, review.edition).macros

    def _carried(self, review: Review, now: Binding) -> Binding:
        if review.binds.cards == now.cards:
            return review.binds
        # A review doesn't say which of its files were code. So where there is code, no file may move.
        fixed = review.binds.files if self._binder.code_of(review.card, review.edition) else ()
        return self._binder.carried(review.binds, review.seen, now, fixed)

    def is_author(self, email: str, card_id: str) -> bool:
        authors = authors_of(self._graph.cards[card_id]) | self.authors_in_base.get(card_id, set())
        return email.casefold() in authors

    def _facts(self, name: str, gate: Gate, card_id: str) -> GateFacts:
        entries = [entry for entry in self._ledger.of(Review, card_id) if entry.record.gate == name]
        disputed = any(entry.record.verdict == "rejected" for entry in entries)
        return GateFacts(
            name=name,
            gate=gate,
            card=card_id,
            reviews=[self._review_facts(entry, gate, disputed) for entry in entries],
            stub=self._graph.cards[card_id].card.stub,
            damaged=self._ledger.is_damaged(card_id),
        )

    def _review_facts(self, entry: Entry[Review], gate: Gate, disputed: bool) -> ReviewFacts:
        """Three facts are slow to find, so they are found only where they can matter."""
        review = entry.record
        listed = self._config.reviewer(review.reviewer)
        keys = listed.key if listed and gate.require_signature and entry.signature else []
        now = self._binder.binding(review.card, review.edition)
        return ReviewFacts(
            entry=entry,
            listed=listed,
            current=holds(self._carried(review, now), now),
            filled=self._filled_since(review) if disputed else frozenset(),
            only_renamed=disputed and self._only_renamed_since(review),
            by_author=self.is_author(review.reviewer, review.card),
            signature_verifies=bool(keys) and signatures.verify(entry.signed, entry.signature, keys),
            unmerged=self._baseline is not None and not self._baseline.is_merged(entry),
        )

    def _filled_since(self, review: Review) -> frozenset[tuple[str, str]]:
        cards = self._graph.cards
        return frozenset(
            (card, name)
            for card, content in review.seen.items()
            if card in cards
            for name in content_of(cards[card].card).keys() - content.keys()
        )

    def _only_renamed_since(self, review: Review) -> bool:
        graph, now = self._graph, self._binder.binding(review.card, review.edition)
        if review.seen.keys() != now.cards.keys() or review.binds.macros != now.macros:
            return False
        moves = {}
        for card, seen in review.seen.items():
            model = type(graph.cards[card].card)
            then = with_todays_ids(graph, model, seen, card)
            today = with_todays_ids(graph, model, content_of(graph.cards[card].card), card)
            old, new = str(then.get("file")), str(today.get("file"))
            if not is_harmless(model, then, today, same_text=is_same_text(review.binds, old, now, new)):
                return False
            moves[old] = new
        others = review.binds.files.keys() - moves.keys()
        return others == now.files.keys() - moves.values() and all(
            is_same_text(review.binds, path, now, moves.get(path, path)) for path in review.binds.files
        )
