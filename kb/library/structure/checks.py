"""A check fits its method. Nothing is run, and NumPy isn't loaded."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from kb.checks.catalogue import find_method, method_names
from kb.checks.method import Method
from kb.checks.plans import Plans
from kb.graph import Graph, Node
from kb.model.cards import Check
from kb.model.findings import Finding, Level, Rule, suggest
from kb.model.selection import entries_of
from kb.store.cards import CARDS_FOLDER
from kb.store.ledger import LEDGER_FOLDER
from kb.store.validation import INVALID_VALUE, MISSING_FIELD, findings_of

if TYPE_CHECKING:
    from kb.library.library import Library

UNKNOWN_METHOD = Rule("unknown-method", Level.STRUCTURAL, "A check names a method that isn't installed.")
UNKNOWN_VALUE = Rule(
    "unknown-value", Level.STRUCTURAL, "`expect` names a value that the method doesn't return."
)


def checks_fit_their_methods(graph: Graph, plans: Plans) -> Iterator[Finding]:
    for node, check in graph.each(Check):
        if check.stub or not check.method:
            continue
        method = find_method(check.method)
        if method is None:
            hint = suggest(check.method, method_names(), "`kb methods` lists them")
            yield UNKNOWN_METHOD.at(node.place("method"), f"no method {check.method}", hint, node.id)
            continue
        for name in check.expect:
            if not method.returns(name):
                place = node.file.document.place(("expect", name), key=True)
                hint = suggest(name, method.values, f"it returns {', '.join(method.values)}")
                yield UNKNOWN_VALUE.at(place, f"{method.name} returns no value `{name}`", hint, node.id)
        plan = plans.of(node.id)
        if plan is None:
            yield from _parameter_findings(node, check, method)
        elif not check.data and (
            method.needs_data(plan.main.params) if callable(method.needs_data) else method.needs_data
        ):
            hint = "add `data:` with the table's path"
            yield MISSING_FIELD.at(node.place("method"), f"{method.name} needs `data`", hint, node.id)


def _parameter_findings(node: Node, check: Check, method: Method[Any]) -> Iterator[Finding]:
    cases = {("params",): check.params}
    if check.control:
        cases["control", "params"] = check.params | check.control.params  # type: ignore[index]
    for at, params in cases.items():
        try:
            method.params.model_validate(params)
        except ValidationError as error:
            yield from findings_of(error, method.params, node.file.document, node.id, at)
            return


def snapshots_have_their_own_files(library: "Library") -> Iterator[Finding]:
    """`kb run` overwrites a snapshot, so it must be nothing else."""
    checks = [(node, check) for node, check in library.graph.each(Check) if check.snapshot]
    canonical = library.tree.canonical
    uses = Counter(canonical(path) for _, _, path in library.named_files()) if checks else Counter[str]()
    for node, check in checks:
        path = canonical(check.snapshot)
        if not path.endswith(".csv") or path.partition("/")[0] in (CARDS_FOLDER, LEDGER_FOLDER):
            message = "a snapshot is a .csv file outside cards/ and ledger/"
        elif uses[path] > 1 or path in map(canonical, entries_of(check.data)):
            message = f"{check.snapshot} is also another snapshot, or data that a card names"
        else:
            continue
        hint = f"write `snapshot: snapshots/{node.id}.csv`"
        yield INVALID_VALUE.at(node.place("snapshot"), message, hint, node.id)
