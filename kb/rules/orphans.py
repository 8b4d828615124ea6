"""Bad news in the ledger that no card shows any more."""

from collections.abc import Iterator
from typing import Any

from kb.library import Library
from kb.model import ids
from kb.model.findings import Finding, Level, Place, Rule
from kb.model.records import Entry, Review
from kb.rules.registry import applies

ORPHANED_RECORD = Rule(
    "orphaned-record",
    Level.WARNING,
    "No status shows a failure or a rejection, because its card was deleted, or renamed without `formerly`.",
)
RECORD_DETACHED = Rule(
    "record-detached",
    Level.ERROR,
    "Under --base: the branch takes a failure or a rejection out of view, by deleting its card or by "
    "renaming it without `formerly`, or it gives one card's records to another.",
)


@applies(ORPHANED_RECORD, RECORD_DETACHED)
def orphaned_records(library: Library) -> Iterator[Finding]:
    base = library.baseline

    def finding(entry: Entry[Any], what: str, card: str) -> Finding:
        by_branch = base is not None and (card in base.forked_ids or not base.is_merged(entry))
        hint = (
            f"keep {card}, if only as a stub with `superseded_by`, or list it under `formerly` of its new ID"
        )
        rule = RECORD_DETACHED if by_branch else ORPHANED_RECORD
        return rule.at(Place(entry.file), f"{what}, which is gone", hint)

    graph = library.graph
    for entry in library.failures.orphaned:
        run = entry.record
        claims = run.verified
        for card in set(map(ids.owner, claims)) - graph.cards.keys():
            yield finding(entry, f"{run.card} failed on {card}", card)
    reviews = [entry for entry in library.ledger.every(Review) if entry.record.card not in graph.cards]
    answered = {digest for entry in reviews for digest in entry.record.answers}
    for each in reviews:
        if each.record.verdict == "rejected" and each.digest not in answered:
            yield finding(each, f"{each.record.reviewer} rejected {each.record.card}", each.record.card)


@applies(RECORD_DETACHED)
def adopted_records(library: Library) -> Iterator[Finding]:
    before = library.baseline.forked_ids if library.baseline and library.graph.former else {}
    for old, card in library.graph.former.items():
        if old in before and card in before and before[old] != before[card]:
            message = (
                f"{old} and {card} were two cards when the branch forked, so one wasn't renamed to the other"
            )
            hint = f"remove {old} from `formerly`; to replace a card, use `superseded_by` or `amends`"
            yield RECORD_DETACHED.at(library.graph.nodes[card].place("formerly"), message, hint, card)
