"""Signing or rejecting a card at a gate."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from kb.errors import Refusal
from kb.library import Library
from kb.model.config import Reviewer
from kb.model.findings import Finding, Stopped
from kb.model.fingerprint import content_of
from kb.model.records import EDITION, Entry, Review, Verdict
from kb.review.bindings import unavailable
from kb.rules import all_findings
from kb.rules.gates import GATE_NOT_CLEARED
from kb.status.gates import GateState, objection_text, objection_to_signing
from kb.store import git, ledger, signatures
from kb.store.tree import WorkTree


@dataclass(frozen=True)
class Reviewing:
    """A card as it is put before a reviewer. The record binds this reading, whatever is edited meanwhile."""

    tree: WorkTree
    library: Library
    state: GateState
    reviewer: Reviewer
    verdict: Verdict

    @property
    def covered(self) -> list[str]:
        """The other cards, the files and the macros that the review covers."""
        binds = self.library.binder.binding(self.state.card)
        return [name for name in (*binds.cards, *binds.files, *binds.macros) if name != self.state.card]

    @property
    def adds_nothing(self) -> bool:
        return self.verdict == "signed" and self.state.is_signed_by(self.reviewer.id)

    def record(self, note: str = "", key: Path | None = None) -> Entry[Review]:
        """With `key`, or when the gate requires it, the record gets the reviewer's SSH signature."""
        signer = partial(signatures.sign, self.tree.root, keys=self.reviewer.key, key_file=key)
        with_signature = key or self.state.gate.require_signature
        return ledger.append(self.tree, self._draft(note), signer if with_signature else None)

    def state_now(self) -> GateState:
        """From a new reading: the card may have been edited while the reviewer was thinking."""
        return Library(WorkTree(self.tree.root)).gates.on(self.state.name, self.state.card)

    def _draft(self, note: str) -> Review:
        library, state, signs = self.library, self.state, self.verdict == "signed"
        binds = library.binder.binding(state.card)
        own_rejections = [
            entry.digest
            for entry in library.ledger.of(Review, state.card)
            if (entry.record.gate, entry.record.verdict) == (state.name, "rejected")
            and entry.record.person == self.reviewer.id.casefold()
        ]
        return Review(
            type="review",
            card=state.card,
            date=datetime.now(UTC),
            binds=binds,
            edition=EDITION,
            gate=state.name,
            verdict=self.verdict,
            reviewer=self.reviewer.id,
            reviewer_kind=self.reviewer.kind,
            note=note,
            checklist=state.gate.checklist if signs else [],
            answers=own_rejections if signs else [],
            seen={card: content_of(library.graph.cards[card].card) for card in binds.cards},
        )


def begin(tree: WorkTree, gate: str, card: str, verdict: Verdict) -> Reviewing:
    """Raises Refusal when git's user may not give this verdict on the card now."""
    library = Library.sound(tree)
    reviewing = begin_in(tree, library, library.gates.on(gate, card), git.user_email(tree.root), verdict)
    if verdict == "signed":
        require_no_errors(library, card)
    return reviewing


def begin_in(tree: WorkTree, library: Library, state: GateState, email: str, verdict: Verdict) -> Reviewing:
    """For many cards of one sound reading. Before a sign-off, the caller looks at `covered_errors`."""
    return Reviewing(tree, library, state, _admit(library, state, email), verdict)


def require_no_errors(library: Library, card: str) -> None:
    """Raises Stopped for an error of lint, such as a false quote, in what a review of the card covers.

    Errors that only a sign-off or a projection can mend are left out, or two cards could wait for each other.
    """
    if errors := covered_errors(library, card, errors_of(library)):
        raise Stopped(f"a review of {card} covers {'these errors' if errors[1:] else 'this error'}", errors)


def errors_of(library: Library) -> list[Finding]:
    """The errors of lint that can stop a sign-off. A house rule can't, as it may ask for that sign-off."""
    found = all_findings(library, house_rules=False)
    return [each for each in found if each.severity == "error" and each.rule != GATE_NOT_CLEARED]


def covered_errors(library: Library, card: str, errors: list[Finding]) -> list[Finding]:
    drifts = library.projections.drifts
    covered = {
        library.graph.cards[each].document.file
        for each in library.binder.binding(card).cards
        if each not in drifts or drifts[each].formalization != card
    }
    return [finding for finding in errors if finding.place.file in covered]


def _admit(library: Library, state: GateState, email: str) -> Reviewer:
    reviewer, card = library.config.reviewer(email), state.card
    if reviewer is None:
        raise Refusal(objection_text("not-listed", email, card))
    stub, by_author = library.graph.cards[card].card.stub, library.gates.is_author(email, card)
    if objection := objection_to_signing(state.gate, stub=stub, by_author=by_author):
        advice = ". If you work alone, set `allow_self_review` under `gates` in kb.yaml"
        raise Refusal(objection_text(objection, email, card) + (advice if objection == "author" else ""))
    if reviewer.retired:
        raise Refusal(f"{email} is retired, and adds no more reviews")
    if state.gate.require_signature and not reviewer.key:
        raise Refusal(f"{state.name} requires a signature, and {email} has no `key` in kb.yaml")
    if missing := unavailable(library.binder.binding(card)):
        raise Refusal(f"the review would cover {', '.join(missing)}, which can't be read")
    return reviewer
