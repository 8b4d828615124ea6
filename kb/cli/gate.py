"""gate."""

from typing import Any

import click

from kb.cli import output
from kb.cli.common import base_option, finish, json_option, open_against
from kb.cli.completion import card_ids, gate_names
from kb.cli.labels import drafted
from kb.cli.rereview import changes_json, show_changes
from kb.library import Library
from kb.library.explain import gate_reasons
from kb.rules.baseline import changed_rules, rewritten_records
from kb.rules.gates import drifted_projections, uncleared_projections, void_reviews
from kb.rules.orphans import adopted_records, orphaned_records
from kb.rules.protocols import changed_frozen_cards
from kb.status.gates import GateState


@click.command()
@click.argument("name", required=False, metavar="[GATE", shell_complete=gate_names)
@click.argument("cards", nargs=-1, metavar="[ID]...]", shell_complete=card_ids)
@json_option
@base_option
def gate(name: str | None, cards: tuple[str, ...], as_json: bool, base: str | None) -> None:
    """Show the review queue.

    Exits 1 if a named card isn't signed or, with none named, if a gate is violated.
    """
    library = open_against(base)
    if name:
        library.gates.named(name)
    if name and cards:
        states = [library.gates.on(name, card) for card in cards]
        violations = []
    else:
        states = [state for state in library.gates.every() if name in (None, state.name)]
        violations = [
            *uncleared_projections(library),
            *drifted_projections(library),
            *changed_frozen_cards(library),
        ]
    others = [*void_reviews(library), *orphaned_records(library), *adopted_records(library)]
    violations += [
        *rewritten_records(library),
        *(finding for finding in others if finding.severity == "error"),
    ]
    findings = [*violations, *changed_rules(library)]
    waiting = [state for state in states if state.state != "signed"]
    if as_json:
        listed = [_as_json(library, state) for state in states]
        output.as_json({"gates": listed, "findings": [finding.as_json() for finding in findings]})
    else:
        for state in states if cards else waiting:
            _show(library, state)
        output.findings(findings)
        output.line(f"{len(states) - len(waiting)} signed, {len(waiting)} waiting")
    finish(library, failed=bool(violations or (cards and waiting)))


def _as_json(library: Library, state: GateState) -> dict[str, Any]:
    return {
        "gate": state.name,
        "card": state.card,
        "state": state.state,
        "signed_by": [entry.record.reviewer for entry in state.current],
        "reasons": [str(reason) for reason in gate_reasons(library.gates, state)],
        "changes": changes_json(library, state),
    }


def _show(library: Library, state: GateState) -> None:
    title = library.graph.nodes[state.card].title
    output.line(
        output.state(state.state, 9),
        f"{state.name} ",
        (state.card, "bold"),
        f"  {title}",
        drafted(library, state.card),
    )
    for reason in gate_reasons(library.gates, state):
        if reason.code not in ("gate", "lapsed"):
            output.line(f"{'':9}{reason}")
    show_changes(library, state, indent=9)
