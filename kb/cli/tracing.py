"""trace and impact."""

from typing import Any

import click

from kb.cli import output
from kb.cli.common import finish, json_option, work_tree
from kb.cli.completion import card_ids
from kb.library import Library
from kb.views import tracing

_DEEPEST_INDENT = 20


@click.command()
@click.argument("name", metavar="ID", shell_complete=card_ids)
@json_option
def trace(name: str, as_json: bool) -> None:
    """Show what ID rests on, and the evidence, checks and conflicts that bear on it."""
    library = Library(work_tree())
    found = tracing.trace(library, name)
    if as_json:
        output.as_json({"id": name, "rests_on": _steps_json(found), "bearing": _links_json(found)})
    else:
        _show(library, name, found, "It rests on nothing.")
    finish(library)


@click.command()
@click.argument("name", metavar="ID", shell_complete=card_ids)
@json_option
def impact(name: str, as_json: bool) -> None:
    """Show what rests on ID, and the reviews, runs and sentences of papers that an edit would touch."""
    library = Library(work_tree())
    found = tracing.dependents(library, name)
    reviews, runs = tracing.lapsed_by_an_edit(library, name)
    sentences = tracing.touched_sentences(library, name)
    if as_json:
        walked = {"id": name, "dependents": _steps_json(found), "bearing": _links_json(found)}
        lapsed = [{"gate": state.name, "card": state.card} for state in reviews]
        output.as_json(
            walked | {"reviews": lapsed, "runs": runs, "sentences": [each._asdict() for each in sentences]}
        )
    else:
        _show(library, name, found, "Nothing rests on it.")
        for state in reviews:
            output.line(f"An edit lapses {state.name} on {state.card}.")
        for check in runs:
            output.line(f"An edit makes {check} stale.")
        for sentence in sentences:
            output.line(f"An edit touches {sentence}")
    finish(library)


def _steps_json(found: tracing.Trace) -> list[dict[str, Any]]:
    return [step._asdict() for step in found.steps]


def _links_json(found: tracing.Trace) -> list[dict[str, str]]:
    return [{"source": link.source, "link": link.name, "target": link.target} for link in found.bearing]


def _show(library: Library, name: str, found: tracing.Trace, if_none: str) -> None:
    output.line(*_described(library, name))
    for step in found.steps:
        indent = "  " * min(step.depth, _DEEPEST_INDENT)
        output.line(indent, (f"{step.link}: ", "dim"), *_described(library, step.id))
    if not found.steps:
        output.line(f"  {if_none}")
    if found.bearing:
        output.line("Evidence, checks and conflicts:")
    for link in found.bearing:
        output.line("  ", *_described(library, link.source, titled=False), f" {link.name} {link.target}")


def _described(library: Library, node_id: str, *, titled: bool = True) -> list[output.Piece]:
    state = library.state(node_id)
    marks = ", ".join(f"{mark.gate} {mark.state}".strip() for mark in state.marks)
    title = f"  {state.node.item.title}" if titled and state.node.item.title else ""
    return [(node_id, "bold"), title, f" [{marks}]" if marks else ""]
