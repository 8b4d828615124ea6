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
    "No status shows a failure or a rejection, because its card was deleted, or renamed without `formerly`.",
)


@applies(ORPHANED_RECORD)
def orphaned_records(library: Library) -> Iterator[Finding]:
    def finding(file: str, what: str, card: str) -> Finding:
        hint = f"keep {card}, if only as a stub with `superseded_by`, so that this stays in view"
        return ORPHANED_RECORD.at(Place(file), f"{what}, which is gone", hint)

    graph = library.graph
    for failure in library.past_failures.get("", ()):
        run = failure.entry.record
        claims = map(graph.current, run.check.get("verifies", ()))
        for card in set(map(ids.owner, claims)) - graph.cards.keys():
            yield finding(failure.entry.file, f"{run.card} failed on {card}", card)
    reviews = [
        entry for entry in library.ledger.every(Review) if graph.current(entry.record.card) not in graph.cards
    ]
    answered = {digest for entry in reviews for digest in entry.record.answers}
    for entry in reviews:
        if entry.record.verdict == "rejected" and entry.digest not in answered:
            yield finding(
                entry.file, f"{entry.record.reviewer} rejected {entry.record.card}", entry.record.card
            )
