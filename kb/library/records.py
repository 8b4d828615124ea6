"""What each ledger record is worth today. A record alone says only what was once written."""

from typing import Literal

from kb.library import Library
from kb.model.records import Entry, Freeze, R, Review, Run

Standing = Literal["sign-off", "rejection", "advisory", "lapsed", "superseded", "void"]


def entries(library: Library, kind: type[R]) -> list[Entry[R]]:
    return sorted(library.ledger.every(kind), key=lambda e: (e.as_written.card, e.record.date, e.digest))


def review_standing(library: Library, entry: Entry[Review]) -> tuple[Standing, list[str]]:
    """The standing, and why a review is lapsed or void. Only what the gate counts is a `sign-off`."""
    review = entry.record
    state = library.gates.of(review.card).get(review.gate)
    if state is None:
        return "void", [f"there is no card {review.card} under a gate {review.gate}"]
    if reasons := [why for void, why in state.void if void is entry]:
        return "void", reasons
    if entry in state.rejections:
        return "rejection", []
    if entry in state.advisory:
        return "advisory", []
    if entry in state.current and state.is_signed_by(review.reviewer):
        return "sign-off", []
    if changes := library.gates.changes(entry):
        return "lapsed", [str(change) for change in changes]
    return "superseded", []


def freeze_is_current(library: Library, entry: Entry[Freeze]) -> bool:
    card = entry.record.card
    standing = library.freezes.standing(card) if card in library.graph.cards else None
    return standing is not None and standing.record.binds == entry.record.binds


def run_is_current(library: Library, entry: Entry[Run]) -> bool:
    node = library.graph.nodes.get(entry.record.card)
    if node is None or node.kind != "VER":
        return False
    return entry.digest in library.histories.of(node.id).current_digests
