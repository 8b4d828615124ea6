"""What each ledger record is worth today. A record alone says only what was once written."""

from typing import Literal, TypeVar

from kb.model.records import Freeze, Record, Review, Run
from kb.store.ledger import Entry
from kb.workspace import Workspace

R = TypeVar("R", bound=Record)

Standing = Literal["sign-off", "rejection", "advisory", "lapsed", "superseded", "void"]


def entries(workspace: Workspace, kind: type[R]) -> list[Entry[R]]:
    return sorted(workspace.ledger.every(kind), key=lambda e: (e.record.card, e.record.date, e.digest))


def review_standing(workspace: Workspace, entry: Entry[Review]) -> tuple[Standing, list[str]]:
    """The standing, and why a review is lapsed or void. Only what the gate counts is a `sign-off`."""
    review = entry.record
    state = workspace.gates.of(workspace.graph.current(review.card)).get(review.gate)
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
    if changes := workspace.gates.changes(entry):
        return "lapsed", [str(change) for change in changes]
    return "superseded", []


def freeze_is_current(workspace: Workspace, entry: Entry[Freeze]) -> bool:
    card = entry.record.card
    standing = workspace.freezes.standing(card) if card in workspace.graph.cards else None
    return standing is not None and standing.record.binds == entry.record.binds


def run_is_current(workspace: Workspace, entry: Entry[Run]) -> bool:
    node = workspace.graph.nodes.get(workspace.graph.current(entry.record.card))
    if node is None or node.kind != "VER":
        return False
    return entry.digest in workspace.histories.of(node.id).current_digests
