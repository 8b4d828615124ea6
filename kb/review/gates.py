"""The state of each gate, derived from the ledger. Every rule is applied here, on reading."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from kb.graph import Graph
from kb.graph.former import regardless_of_ids
from kb.model import ids
from kb.model.config import Config, Gate
from kb.model.fingerprint import content_of
from kb.model.records import Review
from kb.review.baseline import Baseline, authors_of
from kb.review.bindings import Binder, Change, holds
from kb.store import signatures
from kb.store.ledger import Entry, Ledger

State = Literal["pending", "signed", "rejected", "outdated"]


@dataclass
class GateState:
    """One gate on one card."""

    name: str
    gate: Gate
    card: str
    current: list[Entry[Review]] = field(default_factory=list)
    """Sign-offs that count and are current, one a reviewer."""
    lapsed: list[Entry[Review]] = field(default_factory=list)
    """The latest sign-off of each reviewer who has no current one."""
    rejections: list[Entry[Review]] = field(default_factory=list)
    """Rejections that stand."""
    advisory: list[Entry[Review]] = field(default_factory=list)
    """Current reviews by models."""
    void: list[tuple[Entry[Review], str]] = field(default_factory=list)
    """Reviews that count for nothing, each with the reason."""
    self_reviewed: bool = False
    damaged: bool = False
    """A record of this card can't be read. It might be a rejection."""

    def is_signed_by(self, email: str) -> bool:
        """Whether this reviewer has a current sign-off and no standing rejection."""
        signers, rejecters = (
            {e.record.reviewer.casefold() for e in group} for group in (self.current, self.rejections)
        )
        return email.casefold() in signers - rejecters

    @property
    def state(self) -> State:
        if self.rejections:
            return "rejected"
        if len(self.current) >= self.gate.reviewers and not self.damaged:
            return "signed"
        return "outdated" if self.lapsed else "pending"


class Gates:
    def __init__(
        self, config: Config, graph: Graph, ledger: Ledger, binder: Binder, baseline: Baseline | None
    ) -> None:
        self.config = config
        self.binder = binder
        self.former_authors = baseline.former_authors(graph) if baseline else {}
        self._baseline = baseline
        self._graph = graph
        self._ledger = ledger
        self._states: dict[str, dict[str, GateState]] = {}

    def of(self, card_id: str) -> dict[str, GateState]:
        """The gates on a card, by name. A part has none of its own."""
        if card_id not in self._states:
            self._states[card_id] = {
                name: self._derive(name, gate, card_id)
                for name, gate in self.config.all_gates.items()
                if gate.kind == ids.kind_of(card_id) and card_id in self._graph.cards
            }
        return self._states[card_id]

    @cached_property
    def _gated(self) -> list[str]:
        kinds = {gate.kind for gate in self.config.all_gates.values()}
        return [card_id for card_id in self._graph.cards if ids.kind_of(card_id) in kinds]

    def every(self) -> Iterator[GateState]:
        for card_id in self._gated:
            yield from self.of(card_id).values()

    def changes(self, entry: Entry[Review]) -> list[Change]:
        """What has changed since a review."""
        card = self._graph.current(entry.record.card)
        return self.binder.changes(card, entry.record.binds, self.binder.binding(card))

    def is_author(self, email: str, card_id: str) -> bool:
        return email.casefold() in authors_of(self._graph.cards[card_id]) | self.former_authors.get(
            card_id, set()
        )

    def objection(self, email: str, gate: Gate, card_id: str) -> str | None:
        """Why this person's sign-off on this card can't count."""
        if self.config.reviewer(email) is None:
            return f"{email} is not listed under `reviewers` in kb.yaml"
        if self._graph.cards[card_id].card.stub:
            return f"{card_id} is a stub"
        if self.is_author(email, card_id) and not gate.allow_self_review:
            return f"{email} is an author of {card_id}, and this gate doesn't allow self-review"
        return None

    def _derive(self, name: str, gate: Gate, card_id: str) -> GateState:
        folders = (card_id, *self._graph.cards[card_id].card.formerly, "")
        state = GateState(name, gate, card_id, damaged=not self._ledger.damaged.isdisjoint(folders))
        by_reviewer: dict[str, list[Entry[Review]]] = {}
        for entry in self._ledger.of(Review, card_id):
            if entry.record.gate != name:
                continue
            if why := self._void(entry, gate):
                state.void.append((entry, why))
            elif self._by_model(entry.record):
                state.advisory += [entry] if self._is_current(entry) else []
            else:
                by_reviewer.setdefault(entry.record.reviewer.casefold(), []).append(entry)
        for entries in by_reviewer.values():
            self._weigh(state, entries)
        outsiders = [entry for entry in state.current if not self.is_author(entry.record.reviewer, card_id)]
        state.self_reviewed = len(outsiders) < min(len(state.current), gate.reviewers)
        return state

    def _void(self, entry: Entry[Review], gate: Gate) -> str | None:
        review, card_id = entry.record, self._graph.current(entry.record.card)
        listed = self.config.reviewer(review.reviewer)
        if listed is None:
            return self.objection(review.reviewer, gate, card_id)
        if not isinstance(listed.retired, bool) and review.date.date() > listed.retired:
            return f"{review.reviewer} had retired on {listed.retired}"
        # A record's date is its writer's word. Its absence from the base is not.
        if listed.retired and self._baseline and not self._baseline.is_merged(entry):
            return f"{review.reviewer} is retired in {self._baseline.revision}"
        # Neither an edit to `authors` nor a stripped signature may make a rejection go away.
        if review.verdict == "rejected":
            return None
        if objection := self.objection(review.reviewer, gate, card_id):
            return objection
        if gate.require_signature and not entry.signature:
            return "it has no SSH signature, which this gate requires"
        if gate.require_signature and not signatures.verify(entry.signed, entry.signature, listed.key):
            return f"its signature doesn't match a key of {review.reviewer} in kb.yaml"
        return None

    def _by_model(self, review: Review) -> bool:
        listed = self.config.reviewer(review.reviewer)
        return review.reviewer_kind == "model" or listed is None or listed.kind == "model"

    def _is_current(self, entry: Entry[Review]) -> bool:
        return holds(entry.record.binds, self.binder.binding(self._graph.current(entry.record.card)))

    def _only_renamed_since(self, entry: Entry[Review]) -> bool:
        """Whether nothing but IDs tells what the reviewer saw from what stands now."""
        graph, review = self._graph, entry.record
        now = self.binder.binding(graph.current(review.card))
        seen = {graph.current(card): content for card, content in review.seen.items()}
        return (
            review.binds.files == now.files
            and seen.keys() == now.cards.keys()
            and all(
                regardless_of_ids(graph, content, card)
                == regardless_of_ids(graph, content_of(graph.cards[card].card), card)
                for card, content in seen.items()
            )
        )

    def _weigh(self, state: GateState, entries: list[Entry[Review]]) -> None:
        """Adds what one reviewer's records come to."""
        sign_offs = [entry for entry in entries if entry.record.verdict == "signed"]
        current = [entry for entry in sign_offs if self._is_current(entry)]
        rejections = [entry for entry in entries if entry.record.verdict == "rejected"]
        for rejection in rejections:
            # Going back to the very text that was rejected brings the rejection back.
            if self._is_current(rejection):
                answering = current
            elif self._graph.former and self._only_renamed_since(rejection):
                answering = [entry for entry in sign_offs if self._only_renamed_since(entry)]
            else:
                answering = sign_offs
            if not any(rejection.digest in entry.record.answers for entry in answering):
                state.rejections.append(rejection)
        if current:
            state.current.append(current[-1])
        elif sign_offs:
            state.lapsed.append(sign_offs[-1])
