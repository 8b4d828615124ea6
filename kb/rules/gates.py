"""Projected cards have a signed origin, and say what it says."""

from collections.abc import Iterator

from kb.library import Library
from kb.library.explain import gate_reasons
from kb.model import ids
from kb.model.config import FIDELITY
from kb.model.findings import Finding, Level, Place, Rule
from kb.rules.registry import applies
from kb.status.gates import review_command

GATE_NOT_CLEARED = Rule(
    "gate-not-cleared", Level.ERROR, "A card has `from`, and G1 on that formalization isn't signed."
)
PROJECTION_DRIFT = Rule(
    "projection-drift",
    Level.ERROR,
    "A projected card differs from its origin, its origin is gone, or it has a projected ID and no `from`.",
)

UNTRUSTED_REVIEW = Rule(
    "untrusted-review",
    Level.ERROR,
    "The branch adds a sign-off that the base's rules don't accept. Once merged, it might count.",
)
VOID_REVIEW = Rule(
    "void-review",
    Level.WARNING,
    "A review of a card as it stands counts for nothing, because of who made it or how it is signed.",
)


@applies(GATE_NOT_CLEARED)
def uncleared_projections(library: Library) -> Iterator[Finding]:
    for card_id in library.graph.cards:
        for origin in library.graph.targets(card_id, "from"):
            formalization = ids.owner(origin)
            state = library.gates.of(formalization)[FIDELITY]
            if state.state != "signed":
                message = "; ".join(map(str, gate_reasons(library.gates, state)[:2]))
                hint = f"a reviewer runs `{review_command(FIDELITY, formalization)}`"
                yield GATE_NOT_CLEARED.at(library.graph.nodes[card_id].place("from"), message, hint, card_id)


@applies(VOID_REVIEW, UNTRUSTED_REVIEW)
def void_reviews(library: Library) -> Iterator[Finding]:
    for state in library.gates.every():
        for entry, why in state.void:
            if library.gates.changes(entry):
                continue
            review, message = entry.record, f"this review doesn't count: {why}"
            if library.baseline and review.verdict == "signed" and not library.baseline.is_merged(entry):
                hint = (
                    "take it out of this branch; a change of reviewers or authors is merged first, by itself"
                )
                yield UNTRUSTED_REVIEW.at(Place(entry.file), message, hint, state.card)
            elif review.verdict == "rejected":
                hint = f"see that it was dealt with: {review.note}"
                yield VOID_REVIEW.at(
                    Place(entry.file), f"this rejection no longer counts: {why}", hint, state.card
                )
            elif state.state != "signed":
                hint = f"a reviewer runs `{review_command(state.name, state.card)}`"
                yield VOID_REVIEW.at(Place(entry.file), message, hint, state.card)


@applies(PROJECTION_DRIFT)
def drifted_projections(library: Library) -> Iterator[Finding]:
    for drift in library.projections.drifts.values():
        node = library.graph.nodes[drift.card]
        if not drift.fields:
            place, message = node.place("from"), f"{drift.origin} is gone"
            hint = "delete this card, or rename it and drop `from` to keep it as the library's own"
        elif "from" in drift.fields:
            place, message = node.place("from"), f"{drift.card} is the projected ID of {drift.origin}"
            hint = f"write `from: {drift.origin}`, or give this card another ID"
        else:
            place = node.place(drift.fields[0])
            message = f"{', '.join(f'`{name}`' for name in drift.fields)} differs from {drift.origin}"
            hint = f"make the change in {drift.formalization}, then run `kb project {drift.formalization}`"
        yield PROJECTION_DRIFT.at(place, message, hint, drift.card)
