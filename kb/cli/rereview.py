"""Showing what changed since a review, for gate, status and sign."""

from typing import Any

from kb.cli import output
from kb.library import Library
from kb.review.rereview import changes_since, last_review
from kb.status.gates import GateState


def show_changes(library: Library, state: GateState, *, indent: int, reviewer: str = "") -> None:
    entry = last_review(state, reviewer) if state.state != "signed" or reviewer else None
    changes = changes_since(library.tree, library.graph, library.gates, entry) if entry else []
    if entry and changes:
        review = entry.record
        output.line(
            " " * indent, f"since {review.reviewer} {review.verdict} {state.card} on {review.date.date()}:"
        )
    for each in changes:
        output.line(" " * (indent + 2), str(each.change))
        output.diffs(each.diffs, indent=indent + 4)


def changes_json(library: Library, state: GateState) -> list[dict[str, Any]]:
    entry = last_review(state) if state.state != "signed" else None
    changes = changes_since(library.tree, library.graph, library.gates, entry) if entry else []
    return [change.as_json() for change in changes]
