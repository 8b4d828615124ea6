"""Rules on single cards that their models can't state."""

from collections.abc import Iterator

from kb.library import Library
from kb.model.findings import Finding, Level, Rule
from kb.rules.registry import applies

STUB = Rule("stub", Level.WARNING, "A card is a placeholder. It can't be signed or run.")


@applies(STUB)
def stubs(library: Library) -> Iterator[Finding]:
    for card_id, file in library.graph.cards.items():
        if file.card.stub:
            hint = "fill it in, then delete `stub: true`"
            yield STUB.at(file.document.place(("stub",), key=True), f"{card_id} is a stub", hint, card_id)
