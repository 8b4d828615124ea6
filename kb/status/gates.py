"""The state of one gate on one card: the first row of `TABLE` that applies.

The table is in docs/review/reviews.md. Every rule is applied here, when the ledger is read. So writing a
record by hand gets round none of them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kb.model.config import FIDELITY, Gate, Reviewer
from kb.model.records import Entry, Review

State = Literal["pending", "signed", "rejected", "outdated"]
Objection = Literal[
    "not-listed", "retired", "retired-in-base", "stub", "author", "no-signature", "wrong-signature"
]

_OBJECTIONS: dict[Objection, str] = {
    "not-listed": "{reviewer} is not listed under `reviewers` in kb.yaml",
    "retired": "{reviewer} had retired before this review",
    "retired-in-base": "{reviewer} is retired in the base revision",
    "stub": "{card} is a stub",
    "author": "{reviewer} is an author of {card}, and this gate doesn't allow self-review",
    "no-signature": "it has no SSH signature, which this gate requires",
    "wrong-signature": "its signature doesn't match a key of {reviewer} in kb.yaml",
}


@dataclass(frozen=True, kw_only=True)
class ReviewFacts:
    entry: Entry[Review]
    listed: Reviewer | None
    """Its reviewer in kb.yaml."""
    current: bool
    """All that it covers is as the reviewer saw it, harmless changes apart."""
    filled: frozenset[tuple[str, str]] = frozenset()
    """Each card and field that was empty then, and isn't now."""
    only_renamed: bool = False
    """Nothing but IDs and harmless changes tells what the reviewer saw from what stands now."""
    by_author: bool = False
    signature_verifies: bool = False
    unmerged: bool = False
    """Under `--base`: the base doesn't hold this record."""


@dataclass(frozen=True, kw_only=True)
class GateFacts:
    name: str
    gate: Gate
    card: str
    reviews: Sequence[ReviewFacts] = ()
    """Oldest first."""
    stub: bool = False
    damaged: bool = False
    """A record of this card can't be read. It might be a rejection."""


class Void(NamedTuple):
    """A review that counts for nothing."""

    entry: Entry[Review]
    why: str


@dataclass
class GateState:
    """What the reviews of one card come to at one gate."""

    name: str
    gate: Gate
    card: str
    damaged: bool
    current: list[Entry[Review]] = field(default_factory=list)
    """Sign-offs that count and are current, one a reviewer."""
    lapsed: list[Entry[Review]] = field(default_factory=list)
    """The latest sign-off of each reviewer who has no current one."""
    rejections: list[Entry[Review]] = field(default_factory=list)
    """Rejections that stand."""
    advisory: list[Entry[Review]] = field(default_factory=list)
    """Current reviews by models."""
    void: list[Void] = field(default_factory=list)
    self_reviewed: bool = False
    """Without its authors' sign-offs, it would have fewer that count."""

    @property
    def state(self) -> State:
        return next((state for state, applies in TABLE.items() if applies(self)), "pending")

    def is_signed_by(self, email: str) -> bool:
        """Whether this reviewer has a current sign-off and no standing rejection."""
        signers = {entry.record.person for entry in self.current}
        return email.casefold() in signers - {entry.record.person for entry in self.rejections}


def rejected(state: GateState) -> bool:
    return bool(state.rejections)


def signed(state: GateState) -> bool:
    return len(state.current) >= state.gate.reviewers and not state.damaged


def outdated(state: GateState) -> bool:
    return bool(state.lapsed)


TABLE: dict[State, Callable[[GateState], bool]] = {
    "rejected": rejected,
    "signed": signed,
    "outdated": outdated,
}


def gate_state(facts: GateFacts) -> GateState:
    state = GateState(facts.name, facts.gate, facts.card, facts.damaged)
    by_person: dict[str, list[ReviewFacts]] = {}
    for review in facts.reviews:
        record = review.entry.record
        if objection := _objection(review, facts):
            state.void.append(Void(review.entry, objection_text(objection, record.reviewer, facts.card)))
        elif not _by_model(review):
            by_person.setdefault(record.person, []).append(review)
        elif review.current:
            state.advisory.append(review.entry)
    non_author_sign_offs = 0
    for reviews in by_person.values():
        sign_offs = [review for review in reviews if review.entry.record.verdict == "signed"]
        rejections = [review for review in reviews if review.entry.record.verdict == "rejected"]
        state.rejections += [each.entry for each in rejections if not _is_answered(each, sign_offs)]
        if current := [review for review in sign_offs if review.current]:
            state.current.append(current[-1].entry)
            non_author_sign_offs += not current[-1].by_author
        elif sign_offs:
            state.lapsed.append(sign_offs[-1].entry)
    state.self_reviewed = non_author_sign_offs < min(len(state.current), facts.gate.reviewers)
    return state


def objection_to_signing(gate: Gate, *, stub: bool, by_author: bool) -> Objection | None:
    """Why a listed reviewer's sign-off on a card can't count."""
    if stub:
        return "stub"
    return "author" if by_author and not gate.allow_self_review else None


def review_arguments(gate: str, card: str) -> tuple[str, ...]:
    """What a reviewer types after `kb`. Only `kb review` shows the source, and it serves G1 alone."""
    return ("review", card) if gate == FIDELITY else ("sign", gate, card)


def review_command(gate: str, card: str) -> str:
    return " ".join(("kb", *review_arguments(gate, card)))


def objection_text(objection: Objection, reviewer: str, card: str) -> str:
    return _OBJECTIONS[objection].format(reviewer=reviewer, card=card)


def _objection(review: ReviewFacts, facts: GateFacts) -> Objection | None:
    record, listed = review.entry.record, review.listed
    if listed is None:
        return "not-listed"
    if not isinstance(listed.retired, bool) and record.date.date() > listed.retired:
        return "retired"
    # A record's date is its writer's word. Its absence from the base is not.
    if listed.retired and review.unmerged:
        return "retired-in-base"
    # Neither an edit to `authors` nor a stripped signature may make a rejection go away.
    if record.verdict == "rejected":
        return None
    if objection := objection_to_signing(facts.gate, stub=facts.stub, by_author=review.by_author):
        return objection
    if facts.gate.require_signature and not review.signature_verifies:
        return "wrong-signature" if review.entry.signature else "no-signature"
    return None


def _by_model(review: ReviewFacts) -> bool:
    """Then or now: listing a model as a human promotes none of its reviews."""
    assert review.listed
    return "model" in (review.entry.record.reviewer_kind, review.listed.kind)


def _is_answered(rejection: ReviewFacts, sign_offs: list[ReviewFacts]) -> bool:
    """Going back to the very text that was rejected brings the rejection back, under any ID."""
    if rejection.current or rejection.only_renamed:
        # The rejection may be about a field that was emptied for the sign-off, and filled in again since.
        sign_offs = [review for review in sign_offs if review.filled <= rejection.filled]
    if rejection.current:
        sign_offs = [review for review in sign_offs if review.current]
    elif rejection.only_renamed:
        sign_offs = [review for review in sign_offs if review.only_renamed]
    return any(rejection.entry.digest in review.entry.record.answers for review in sign_offs)
