"""What `--base` adds: a branch neither rewrites the ledger nor sets the rules that it is judged by."""

from collections.abc import Iterator
from shlex import quote
from typing import Any

from kb.library import Library
from kb.model.findings import Finding, Level, Place, Rule
from kb.model.records import Entry
from kb.review.baseline import authors_of, lost_in_history
from kb.rules.registry import applies
from kb.store import yamlread
from kb.store.tree import CONFIG_FILE, WorkTree

LEDGER_REWRITTEN = Rule(
    "ledger-rewritten",
    Level.ERROR,
    "Under --base: the branch changed or deleted a record of the merge base, or bad news that it had "
    "committed. The record counts all the same. Under --history: bad news that was ever committed is gone. "
    "Bad news is a rejection, a failure, an inconclusive run, a freeze or an unsealing.",
)
REVIEW_RULES_CHANGED = Rule(
    "review-rules-changed",
    Level.WARNING,
    "The branch changes reviewers, gates, kinds, fields or house rules, or drops an author. "
    "That takes effect once it is merged.",
)


@applies(LEDGER_REWRITTEN)
def rewritten_records(library: Library) -> Iterator[Finding]:
    for entry in library.lost_records:
        yield _rewritten(library, entry, "restore the file from git")


def rewritten_in_history(library: Library, work: WorkTree) -> Iterator[Finding]:
    """What `--history` adds. Raises KbError when the history isn't all there."""
    for entry, commit in lost_in_history(work, library.ledger):
        yield _rewritten(library, entry, f"run `git restore --source={commit[:12]} -- {quote(entry.file)}`")


def _rewritten(library: Library, entry: Entry[Any], fix: str) -> Finding:
    message = f"this record was {'changed' if library.tree.exists(entry.file) else 'deleted'}"
    return LEDGER_REWRITTEN.at(Place(entry.file), message, f"{fix}; the ledger only grows", entry.record.card)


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
