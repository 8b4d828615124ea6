"""A card's review log, and what has changed since its last review."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from kb.model.records import Review
from kb.review.rereview import ChangeInFull, changes_since, last_review
from kb.site.data.site import Site
from kb.status.gates import GateState


class LoggedReview(NamedTuple):
    day: str
    name: str
    reviewer: str
    gate: str
    verdict: str
    counts: bool
    labels: Sequence[str]
    """What limits its worth."""
    note: str


class Diff(NamedTuple):
    field: str
    pieces: Sequence[tuple[str, str]]
    """Each text, after `same`, `added` or `removed`."""


class Change(NamedTuple):
    path: Sequence[Markup]
    """Links, from the reviewed card to what changed."""
    how: str
    diffs: Sequence[Diff]


class Changes(NamedTuple):
    reviewer: str
    day: str
    changes: Sequence[Change]


def review_log(site: Site, card: str) -> list[LoggedReview]:
    library, log = site.library, []
    for entry in library.ledger.of(Review, card):
        review, state = entry.record, library.gates.of(card).get(entry.record.gate)
        listed = library.config.reviewer(review.reviewer)
        applies = {
            "review.advisory": review.reviewer_kind == "model" or (listed and listed.kind == "model"),
            "review.self": library.gates.is_author(review.reviewer, card),
        }
        if state is None or any(entry is void for void, _ in state.void):
            applies["review.void"] = True
        else:
            applies["review.past"] = entry not in (*state.current, *state.rejections, *state.advisory)
        labels = [label for label, holds in applies.items() if holds]
        log.append(
            LoggedReview(
                day=str(review.date.date()),
                name=listed.name if listed else "",
                reviewer=review.reviewer,
                gate=review.gate,
                verdict=review.verdict,
                counts=set(labels) <= {"review.self"},
                labels=labels,
                note=review.note,
            )
        )
    return log


def changes_of(site: Site, gate: GateState) -> Changes | None:
    """What has changed since the last review of a card that isn't signed."""
    entry = last_review(gate) if gate.state != "signed" else None
    if entry is None:
        return None
    changes = [
        Change(
            path=[site.prose.link(step) for step in each.change.path],
            how=each.change.how,
            diffs=[Diff(diff.field, diff.brief()) for diff in each.diffs] if _may_show(site, each) else [],
        )
        for each in changes_since(site.library.tree, site.graph, site.library.gates, entry)
    ]
    return Changes(entry.record.reviewer, str(entry.record.date.date()), changes) if changes else None


def _may_show(site: Site, each: ChangeInFull) -> bool:
    """The difference between two texts of a source has words that nobody quoted."""
    if site.is_preview or not each.change.is_file:
        return True
    return site.library.tree.canonical(each.change.subject) not in site.source_files
