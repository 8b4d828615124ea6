"""What a reviewer needs to look at again: each change since their review, word by word."""

from dataclasses import dataclass
from typing import Any

from kb.graph import Graph
from kb.model.fingerprint import content_of, digest_of
from kb.model.records import Entry, Review
from kb.review.bindings import Change
from kb.review.gates import Gates
from kb.review.sourcediff import source_diff, source_with_file
from kb.review.worddiff import FieldDiff, diff_content, diff_words
from kb.status.gates import GateState
from kb.store.revision import earlier_text
from kb.store.tree import Tree, WorkTree


@dataclass(frozen=True)
class ChangeInFull:
    change: Change
    diffs: list[FieldDiff]
    """Empty when a version isn't at hand, as for a source's file in a shallow clone."""

    def as_json(self) -> dict[str, Any]:
        change = self.change
        diffs = [diff.as_json() for diff in self.diffs]
        return {"subject": change.subject, "how": change.how, "path": list(change.path), "diffs": diffs}


def last_review(state: GateState, reviewer: str = "") -> Entry[Review] | None:
    """The review to compare with: the reviewer's own latest, or else anyone's that no longer clears the
    card.
    """
    entries = sorted([*state.lapsed, *state.rejections], key=lambda entry: entry.record.date)
    own = [entry for entry in entries if entry.record.person == reviewer.casefold()]
    return next(reversed(own or entries), None)


def changes_since(tree: Tree, graph: Graph, gates: Gates, entry: Entry[Review]) -> list[ChangeInFull]:
    review = entry.record

    def diffs(change: Change) -> list[FieldDiff]:
        if change.is_macro:
            then, now = (each.get(change.subject, "") for each in (review.binds.macros, gates.macros(review)))
            return [FieldDiff("definition", diff_words(then, now))]
        return (
            _file_diff(tree, graph, review, change) if change.is_file else _card_diff(graph, review, change)
        )

    return [ChangeInFull(change, diffs(change)) for change in gates.changes(entry)]


def _card_diff(graph: Graph, review: Review, change: Change) -> list[FieldDiff]:
    card = change.subject
    if change.how == "added":
        return diff_content({"id": card}, content_of(graph.cards[card].card))
    # A record whose copy of the card isn't what its fingerprint names could hide a change.
    if change.how == "changed" and digest_of(review.seen.get(card, {})) == review.binds.cards[card]:
        return diff_content(review.seen[card], content_of(graph.cards[card].card))
    return []


def _file_diff(tree: Tree, graph: Graph, review: Review, change: Change) -> list[FieldDiff]:
    if source := source_with_file(graph, change):
        return source_diff(tree, graph, review, source)
    if change.how != "changed" or not isinstance(tree, WorkTree):
        return []
    before = earlier_text(tree, change.subject, review.binds.files[change.subject])
    return (
        []
        if before is None
        else [diff_file(before, tree.read(change.subject).decode("utf-8-sig", "replace"))]
    )


def diff_file(before: str, after: str) -> FieldDiff:
    return FieldDiff(
        "text", diff_words(*(text.replace("\r\n", "\n").rstrip("\n") for text in (before, after)))
    )
