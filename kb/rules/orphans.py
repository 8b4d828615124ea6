"""Bad news in the ledger that no card shows any more."""

from collections.abc import Iterator

from kb.library import Library
from kb.model import ids
from kb.model.findings import Finding, Level, Place, Rule
from kb.model.records import Review
from kb.rules.registry import applies

ORPHANED_RECORD = Rule(
    "orphaned-record",
    Level.WARNING,
    "A failure or a rejection is about a card that was deleted or renamed, so no status shows it.",
)


@applies(ORPHANED_RECORD)
def orphaned_records(library: Library) -> Iterator[Finding]:
    def finding(file: str, what: str, card: str) -> Finding:
        hint = f"keep {card}, if only as a stub with `superseded_by`, so that this stays in view"
        return ORPHANED_RECORD.at(Place(file), f"{what}, which is gone", hint)

    for failure in library.past_failures.get("", ()):
        run = failure.entry.record
        for card in {
            ids.owner(claim) for claim in run.check.get("verifies", ())
        } - library.graph.cards.keys():
            yield finding(failure.entry.file, f"{run.card} failed on {card}", card)
    reviews = [
        entry for entry in library.ledger.every(Review) if entry.record.card not in library.graph.cards
    ]
    answered = {digest for entry in reviews for digest in entry.record.answers}
    for entry in reviews:
        if entry.record.verdict == "rejected" and entry.digest not in answered:
            yield finding(
                entry.file, f"{entry.record.reviewer} rejected {entry.record.card}", entry.record.card
            )
