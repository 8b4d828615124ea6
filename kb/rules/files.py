"""The files that cards name stay inside the knowledge base, and exist."""

from collections.abc import Iterator

from kb.graph import Node
from kb.library import Library
from kb.model import prose
from kb.model.cards import Check, Protocol, Source
from kb.model.findings import Finding, Level, Rule, suggest
from kb.model.records import Run
from kb.rules.registry import applies
from kb.store.yamlread import OUTSIDE_ROOT

MISSING_FILE = Rule(
    "missing-file",
    Level.WARNING,
    "A card names a file that isn't there. Data that a recorded run has read may be absent from a clone.",
)


def _named_files(library: Library) -> Iterator[tuple[Node, prose.Path, str]]:
    """Each path, with the card and field that name it."""
    for card_id, file in library.graph.cards.items():
        card = file.card
        named: dict[str, prose.Path] = {}
        if isinstance(card, Source):
            named = {card.file: ("file",)}
        elif isinstance(card, Protocol):
            named = {path: ("holdout", index) for index, path in enumerate(card.holdout)}
        elif isinstance(card, Check):
            plan = library.plans.of(card_id)
            named = dict.fromkeys([*plan.data, *plan.code] if plan else [], ("params",))
            named |= {card.control.data if card.control else "": ("control", "data"), card.data: ("data",)}
        for path, field in named.items():
            if path:
                yield library.graph.nodes[card_id], field, path


@applies(OUTSIDE_ROOT)
def paths_outside(library: Library) -> Iterator[Finding]:
    for node, field, path in _named_files(library):
        if not library.tree.contains(path):
            hint = "copy the file into data/, and write its path from the root with forward slashes"
            message = f"{path} is not a path inside the knowledge base"
            yield OUTSIDE_ROOT.at(node.place(*field, text=path), message, hint, node.id)


@applies(MISSING_FILE)
def missing_files(library: Library) -> Iterator[Finding]:
    tree = library.tree
    for node, field, path in _named_files(library):
        if not tree.contains(path) or tree.exists(path):
            continue
        if not any(entry.record.binds.files.get(path) for entry in library.ledger.of(Run, node.id)):
            hint = suggest(path, list(tree.walk("data")), "paths start at the folder that holds kb.yaml")
            yield MISSING_FILE.at(node.place(*field, text=path), f"no file {path}", hint, node.id)
