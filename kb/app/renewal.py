"""Renewing a reviewer's outdated sign-offs at one gate, change by change."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from kb.app.review import Reviewing, begin_in, covered_errors, errors_of
from kb.errors import Refusal
from kb.library import Library
from kb.model.config import Gate, Reviewer
from kb.model.findings import Finding
from kb.model.records import Entry, Review
from kb.review.bindings import Change
from kb.review.rereview import ChangeInFull, changes_since
from kb.review.sourcediff import TOO_MANY, reviewed_file, source_with_file
from kb.status.gates import GateState, objection_text
from kb.store import git
from kb.store.tree import WorkTree


class ChangeKey(NamedTuple):
    """Reviews that saw different versions of a card have different changes to look at."""

    subject: str
    is_file: bool
    how: str
    digest_then: str | None


class Lapsed(NamedTuple):
    reviewing: Reviewing
    changes: frozenset[ChangeKey]


@dataclass
class Renewal:
    """One reading. The records bind this reading, whatever is edited while the reviewer thinks."""

    tree: WorkTree
    name: str
    gate: Gate
    reviewer: Reviewer
    lapsed: dict[str, Lapsed] = field(default_factory=dict)
    """By card, the sign-offs that can be renewed."""
    changes: dict[ChangeKey, ChangeInFull] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    """By card, why a lapsed sign-off can't be renewed here."""

    def cards_by_change(self) -> dict[ChangeKey, list[str]]:
        """Each distinct change with the cards whose review it lapsed, the widest first."""
        cards: dict[ChangeKey, list[str]] = {}
        for card, lapsed in self.lapsed.items():
            for key in lapsed.changes:
                cards.setdefault(key, []).append(card)
        order = sorted((key for key in self.changes if key in cards), key=lambda key: -len(cards[key]))
        return {key: cards[key] for key in order}

    def record(
        self, accepted: Collection[ChangeKey], note: str = "", key: Path | None = None
    ) -> Iterator[Entry[Review]]:
        """Signs each card that only accepted changes lapsed, and yields each record once it is written."""
        for lapsed in self.lapsed.values():
            if all(change in accepted for change in lapsed.changes):
                yield lapsed.reviewing.record(note, key)

    def changed_meanwhile(self, cards: Collection[str]) -> list[str]:
        """From a new reading: those of `cards` on which the new sign-off doesn't stand."""
        gates = Library(WorkTree(self.tree.root)).gates
        states = {card: gates.of(card).get(self.name) for card in cards}
        return [
            card for card, state in states.items() if not (state and state.is_signed_by(self.reviewer.id))
        ]


def begin_renewal(tree: WorkTree, gate: str) -> Renewal:
    """Raises Refusal when git's user is no reviewer, and Unsound when there are structural errors."""
    library, email = Library.sound(tree), git.user_email(tree.root)
    settings, reviewer = library.gates.named(gate), library.config.reviewer(email)
    if reviewer is None:
        raise Refusal(objection_text("not-listed", email, ""))
    renewal = Renewal(tree, gate, settings, reviewer)
    own = [
        (state, entry)
        for state in library.gates.every()
        for entry in state.lapsed
        if state.name == gate and entry.record.person == email.casefold()
    ]
    errors = errors_of(library) if own else []
    for state, entry in own:
        try:
            reviewing = begin_in(tree, library, state, email, "signed")
            _require_renewable(library, state, entry.record, errors)
            renewal.lapsed[state.card] = Lapsed(reviewing, _note_changes(renewal, library, entry))
        except Refusal as refusal:
            renewal.left_out[state.card] = str(refusal)
    return renewal


def _require_renewable(library: Library, state: GateState, review: Review, errors: list[Finding]) -> None:
    # A sign-off answers its reviewer's rejections, and that takes a look at the card itself.
    if state.rejections:
        raise Refusal(f"{state.rejections[0].record.reviewer} rejected it")
    if found := covered_errors(library, state.card, errors):
        raise Refusal(f"lint finds an error in {found[0].place.file}")
    if library.binder.binding(state.card, review.edition) != library.binder.binding(state.card):
        raise Refusal("a new review covers code that the earlier one didn't")


def _note_changes(renewal: Renewal, library: Library, entry: Entry[Review]) -> frozenset[ChangeKey]:
    keys = frozenset(_key(library, entry.record, change) for change in library.gates.changes(entry))
    if not keys <= renewal.changes.keys():
        for each in changes_since(library.tree, library.graph, library.gates, entry):
            renewal.changes.setdefault(_key(library, entry.record, each.change), _shown_whole(library, each))
    return keys


def _shown_whole(library: Library, each: ChangeInFull) -> ChangeInFull:
    """Raises Refusal for a change that the reviewer would accept without seeing it."""
    change, is_text = each.change, source_with_file(library.graph, each.change)
    if not each.diffs and (change.how == "changed" or (is_text and change.how == "added")):
        raise Refusal(f"kb can't show how {change.subject} changed")
    if TOO_MANY in each.diffs:
        raise Refusal(f"{change.subject} has too many changes to list")
    # The lines on quotes are about one review, and the answer holds for all.
    return replace(each, diffs=each.diffs[-1:]) if is_text else each


def _key(library: Library, review: Review, change: Change) -> ChangeKey:
    binds = review.binds
    then = binds.macros if change.is_macro else binds.files if change.is_file else binds.cards
    source = source_with_file(library.graph, change)
    earlier = reviewed_file(review, source) if source else change.subject
    return ChangeKey(change.subject, change.is_file, change.how, then.get(earlier))
