"""show."""

from textwrap import shorten
from typing import Any

import click

from kb.cli import output, results
from kb.cli.common import finish, json_option, work_tree
from kb.cli.completion import card_ids
from kb.cli.labels import drafted
from kb.graph import Node
from kb.library import CardState, Library
from kb.model import prose
from kb.model.cards import Definition
from kb.model.citations import Citation
from kb.model.meanings import FieldInfo, fields_of, prose_of
from kb.model.records import Run
from kb.views.cards import card_as_json


@click.command()
@click.argument("name", metavar="ID", shell_complete=card_ids)
@json_option
def show(name: str, as_json: bool) -> None:
    """Print a card or a part, with its derived state and what links to it. An old ID finds it too."""
    library = Library(work_tree())
    graph = library.graph
    node = graph.find(name)
    if node.id != name:
        output.line(f"{name} was renamed to {node.id}.", err=True)
    summary = library.state(node.id)
    fields = node.fields()
    links = sorted({(link.source, link.name) for link in graph.incoming(node.id)})
    history = library.histories.of(node.id) if node.kind == "VER" else None
    if as_json:
        output.as_json(card_as_json(library, node))
    else:
        _heading(library, summary)
        if history and history.shown:
            _values(history.shown, current=bool(history.current))
        for field, value in fields.items():
            if field not in ("id", "title"):
                _field(library, node.owner, field, value, 0, fields_of(type(node.item))[field])
        _cited(library, node)
        if links:
            output.line("\n", ("Linked from", "bold"))
        for source, link in links:
            output.line(f"  {source} ({link})")
    finish(library)


def _cited(library: Library, node: Node) -> None:
    texts = (text for _, text in sorted(prose_of(node.item), key=str))
    spans = (span for text in texts for span in prose.spans(text))
    for body in dict.fromkeys(span.body for span in spans if span.kind == "link" and ":" in span.body):
        cited = library.values.cite(Citation.parse(body))
        output.line((f"[[{body}]] = ", "dim"), cited.text or "??", f" ({cited.why})" if cited.why else "")


def _values(run: Run, *, current: bool) -> None:
    """Tables of values get a line for each entry."""
    heading = f"Values of the run on {run.date.date()}"
    output.line((heading, "bold"), "" if current else (", which is stale", "yellow"))
    for name, value in run.values.items():
        output.line((f"  {name}: ", "dim"), "" if isinstance(value, dict) else _short(value))
        for key, member in value.items() if isinstance(value, dict) else ():
            output.line((f"    {key}: ", "dim"), _short(member))
    for line in [*run.reasons, *([results.accounts(run.reading)] if run.reading else [])]:
        output.line(f"  {line}")
    output.line()


def _short(value: Any) -> str:
    if isinstance(value, dict):
        return shorten(
            "  ".join(f"{key}={_short(member)}" for key, member in value.items()), 300, placeholder=" …"
        )
    return shorten(_text(value), 300, placeholder=" …") if isinstance(value, list) else results.shown(value)


def _heading(library: Library, summary: CardState) -> None:
    node = summary.node
    output.line((node.id, "bold"), f"  {node.item.title}".rstrip(), drafted(library, node.id))
    output.line((f"{node.place().file}:{node.place().line}", "dim"), "\n")
    shown = summary.labelled
    for name, state in shown.items():
        output.line((f"{name}: ", "dim"), output.state(state))
    for reason in summary.reasons:
        output.line(f"  {reason}")
    if shown or summary.reasons:
        output.line()


def _field(
    library: Library, card: str, name: str, value: Any, depth: int, info: FieldInfo | None = None
) -> None:
    """There is no `info` for a key that the author chose, as in `params`."""
    graph, indent = library.graph, "  " * depth
    label = (f"{indent}{name}:", "dim")
    if info and info.meaning.link:
        targets = [value] if isinstance(value, str) else value
        titles = (
            (t, found.item.title if (found := graph.nodes.get(graph.resolve(t, card))) else "")
            for t in targets
        )
        value = [f"{target} ({title})" if title else target for target, title in titles]
    if info and info.holds and info.meaning.form == "parts":
        output.line(label)
        for part in value:
            node = graph.nodes.get(f"{card}/{part.get('id')}")
            states = [mark.state for mark in library.state(node.id).marks] if node else []
            heading = f"  {part.get('title', '')}".rstrip()
            output.line("  ", (part.get("id", ""), "bold"), heading, *(f"  [{state}]" for state in states))
            for field in (field for field in part if field not in ("id", "title")):
                _field(library, card, field, part[field], 2, fields_of(info.holds)[field])
    elif info and info.holds is Definition and any(each.keys() & {"locator", "quote"} for each in value):
        output.line(label)
        for definition in value:
            _field(library, card, definition.get("term", ""), definition.get("text", ""), 1)
            for field in (field for field in definition if field not in ("term", "text")):
                _field(library, card, field, definition[field], 2)
    elif isinstance(value, dict):
        output.line(label)
        for key, member in value.items():
            _field(library, card, key, member, depth + 1)
    elif isinstance(value, list) and len(line := ", ".join(map(_text, value))) > 80:
        output.line(label)
        for member in value:
            output.line(f"{indent}  - ", _text(member).replace("\n", f"\n{indent}    "))
    elif "\n" in (text := line if isinstance(value, list) else _text(value)):
        output.line(label, *(f"\n{indent}  {each}".rstrip(" ") for each in text.split("\n")))
    else:
        output.line(label, f" {text}")


def _text(value: Any) -> str:
    if isinstance(value, dict) and value.keys() == {"term", "text"}:
        return f"{value['term']}: {value['text']}"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_text(member)}" for key, member in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return "true" if value is True else str(value)
