"""Rules on single cards that their models can't state."""

from collections.abc import Iterator

from kb.library import Library
from kb.model.findings import Finding, Level, Rule
from kb.model.meanings import fields_of
from kb.rules.registry import applies

STUB = Rule("stub", Level.WARNING, "A card is a placeholder. It can't be signed or run.")
MISSING_OWN_FIELD = Rule(
    "missing-own-field", Level.ERROR, "A card of a built-in kind lacks a field that kb.yaml requires of it."
)


@applies(STUB)
def stubs(library: Library) -> Iterator[Finding]:
    for card_id, file in library.graph.cards.items():
        if file.card.stub:
            hint = "fill it in, then delete `stub: true`"
            yield STUB.at(file.document.place(("stub",), key=True), f"{card_id} is a stub", hint, card_id)


@applies(MISSING_OWN_FIELD)
def missing_own_fields(library: Library) -> Iterator[Finding]:
    kinds = {kind for kind, field in library.schema.fields() if field.meaning.is_wanted}
    for node in library.graph.nodes.values() if kinds else ():
        if node.kind in kinds and node.file.whole and not node.file.card.stub:
            for field in fields_of(type(node.item)).values():
                if field.meaning.is_wanted and not field.values(node.item):
                    hint = f"kb.yaml requires it of each {node.kind}. {field.description}"
                    yield MISSING_OWN_FIELD.at(node.place(), f"`{field.name}` is missing", hint, node.owner)
