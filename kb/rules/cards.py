"""Rules on single cards that their models can't state."""

from collections.abc import Iterator

from kb.library import Library
from kb.model.cards import Formalization, Item
from kb.model.findings import Finding, Level, Rule
from kb.rules.registry import applies
from kb.store.cards import DUPLICATE_ID, duplicate_id
from kb.store.yamlslips import FULL_WIDTH, full_width

STUB = Rule("stub", Level.WARNING, "A card is a placeholder. It can't be signed or run.")


@applies(STUB)
def stubs(library: Library) -> Iterator[Finding]:
    for card_id, file in library.graph.cards.items():
        if file.card.stub:
            hint = "fill it in, then delete `stub: true`"
            yield STUB.at(file.document.place(("stub",), key=True), f"{card_id} is a stub", hint, card_id)


@applies(DUPLICATE_ID)
def duplicate_parts(library: Library) -> Iterator[Finding]:
    for node, formalization in library.graph.each(Formalization):
        seen: dict[str, tuple[tuple[str, int], Item]] = {}
        for path, part in formalization.parts():
            first_path, first = seen.setdefault(part.id.casefold(), (path, part))
            if first is not part and part.id:
                places = node.place(*first_path, "id"), node.place(*path, "id")
                yield duplicate_id(first.id, places[0], part.id, places[1], node.id)


@applies(FULL_WIDTH)
def lists_typed_with_chinese_commas(library: Library) -> Iterator[Finding]:
    """`tags: [a，b]` is one tag to YAML. Quoting it says that one is meant."""
    for node in library.graph.nodes.values():
        if "，" not in node.file.document.text:
            continue
        for name in ("authors", "tags", "aliases", "needs", "creators", "holdout"):
            for index, value in enumerate(getattr(node.item, name, ())):
                if "，" in value and not _is_quoted(node.place(name, index).excerpt, value):
                    yield FULL_WIDTH.at(node.place(name, index, text="，"), *full_width("，"), node.owner)


def _is_quoted(line: str, value: str) -> bool:
    return f"'{value}'" in line or f'"{value}"' in line
