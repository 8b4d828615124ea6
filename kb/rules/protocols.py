"""A frozen card stays as it was, and an amendment says why it exists."""

from collections.abc import Iterator

from kb.library import Library
from kb.model.cards import Amendable
from kb.model.findings import Finding, Level, Place, Rule
from kb.model.fingerprint import content_of
from kb.model.records import Freeze
from kb.model.wording import reason_in
from kb.review.worddiff import diff_content
from kb.rules.registry import applies

FROZEN_CARD_CHANGED = Rule(
    "frozen-card-changed",
    Level.ERROR,
    "A frozen protocol or check, its holdout or its code was edited or deleted. Its checks don't run "
    "meanwhile.",
)
INCOMPLETE_AMENDMENT = Rule(
    "incomplete-amendment", Level.ERROR, "A card with `amends` gives a `reason` and an `impact`."
)
EMPTY_REASON = Rule(
    "empty-reason",
    Level.WARNING,
    "A `reason` or a `resolution` such as `.` or `TODO` explains nothing, so it counts as absent.",
)


@applies(FROZEN_CARD_CHANGED)
def changed_frozen_cards(library: Library) -> Iterator[Finding]:
    for card in dict.fromkeys(entry.record.card for entry in library.ledger.every(Freeze)):
        node = library.graph.nodes.get(card)
        hint = f"restore it, and put the change in a new card with `amends: {card}`, `reason` and `impact`"
        for entry, subject in library.freezes.breaches(card):
            since = f"since it was frozen on {entry.record.date.date()}"
            if node is None:
                yield FROZEN_CARD_CHANGED.at(
                    Place(entry.file), f"{card} was deleted or renamed {since}", hint, card
                )
            elif subject != card:
                yield FROZEN_CARD_CHANGED.at(node.place(), f"{subject} has changed {since}", hint, card)
            else:
                diffs = diff_content(entry.record.content, content_of(node.item))
                place = node.place(*diffs[0].field.split(".")) if diffs else node.place()
                message = f"{card} has changed {since}: {'; '.join(map(str, diffs[:3]))}"
                if [diff.field for diff in diffs] == ["formerly"]:
                    hint = "it has its old ID again, so restore `formerly` too"
                yield FROZEN_CARD_CHANGED.at(place, message, hint, card)


@applies(INCOMPLETE_AMENDMENT)
def incomplete_amendments(library: Library) -> Iterator[Finding]:
    for node, card in library.graph.each(Amendable):
        given = {"reason": reason_in(card.reason), "impact": card.impact}
        missing = [f"`{name}`" for name, text in given.items() if not text]
        if card.amends and missing and not card.stub and node.file.whole:
            message = f"this amendment has no {' and no '.join(missing)}"
            hint = "say why it was amended, and which results that touches"
            yield INCOMPLETE_AMENDMENT.at(node.place("amends"), message, hint, node.id)


@applies(EMPTY_REASON)
def empty_reasons(library: Library) -> Iterator[Finding]:
    for card_id, file in library.graph.cards.items():
        for name in ("reason", "resolution"):
            if (text := file.card.__dict__.get(name)) and not reason_in(text):
                place, hint = file.document.place((name,)), "say in words what was wrong, or what was decided"
                yield EMPTY_REASON.at(place, f"`{text}` is no {name}", hint, card_id)
