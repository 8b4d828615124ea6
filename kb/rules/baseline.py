"""What `--base` adds: a branch neither rewrites the ledger nor sets the rules that it is judged by."""

from collections.abc import Iterator

from kb.library import Library
from kb.model.findings import Finding, Level, Place, Rule
from kb.review.baseline import authors_of
from kb.rules.registry import applies
from kb.store import yamlread
from kb.store.tree import CONFIG_FILE

LEDGER_REWRITTEN = Rule(
    "ledger-rewritten",
    Level.ERROR,
    "The branch changed or deleted a record of the merge base, or a rejection, failure, freeze or unsealing "
    "that it had committed. The record counts all the same.",
)
REVIEW_RULES_CHANGED = Rule(
    "review-rules-changed",
    Level.WARNING,
    "The branch changes reviewers or gates, or drops an author. That takes effect once it is merged.",
)


@applies(LEDGER_REWRITTEN)
def rewritten_records(library: Library) -> Iterator[Finding]:
    for entry in library.lost_records:
        how = "changed" if library.tree.exists(entry.file) else "deleted"
        hint = "restore the file from git; the ledger only grows"
        yield LEDGER_REWRITTEN.at(Place(entry.file), f"this record was {how}", hint, entry.record.card)


@applies(REVIEW_RULES_CHANGED)
def changed_rules(library: Library) -> Iterator[Finding]:
    if library.baseline is None:
        return
    base, own, revision = library.baseline.config, library.own_config, library.baseline.revision
    hint = "this takes effect once merged, so an owner should look at it"
    document, data = yamlread.read(library.tree, CONFIG_FILE, [])
    if base is None:
        message = f"{revision} has no kb.yaml that can be read, so no review is trusted"
        yield REVIEW_RULES_CHANGED.at(Place(CONFIG_FILE), message, hint)
    elif data is not None:
        for section, names in base.differences(own).items():
            message = f"`{section}` differs from {revision} for {', '.join(names)}"
            yield REVIEW_RULES_CHANGED.at(document.place((section,), key=True), message, hint)
    for state in library.gates.every():
        node = library.graph.nodes[state.card]
        dropped = library.gates.authors_in_base.get(node.id, set()) - authors_of(node.file)
        if dropped := {name for name in dropped if library.config.reviewer(name)}:
            message = f"{', '.join(sorted(dropped))} is an author in {revision}, and still counts as one"
            yield REVIEW_RULES_CHANGED.at(node.place("authors"), message, hint, node.id)
