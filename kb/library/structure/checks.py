"""A check fits its method. Nothing is run, and NumPy isn't loaded."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from kb.checks.catalogue import find_method, method_names
from kb.checks.method import Method
from kb.checks.plans import Plans
from kb.graph import Graph, Node
from kb.model.cards import Check
from kb.model.findings import Finding, Level, Rule, suggest
from kb.store.validation import MISSING_FIELD, findings_of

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
