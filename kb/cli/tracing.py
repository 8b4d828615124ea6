"""trace and impact."""

from collections import defaultdict
from typing import Any

import click

from kb.cli import output
from kb.cli.common import finish, json_option, work_tree
from kb.cli.completion import card_ids
from kb.graph import Link
from kb.model import ids
from kb.model.links import LINKS, Role
from kb.workspace import Workspace

_DEEPEST_INDENT = 20
_BEARING = {name for name, link in LINKS.items() if link.role is Role.BEARS}


@click.command()
@click.argument("name", metavar="ID", shell_complete=card_ids)
@json_option
def trace(name: str, as_json: bool) -> None:
    """Show what ID rests on, and the evidence, checks and conflicts that bear on it."""
    workspace = Workspace(work_tree())
    graph = workspace.graph
    reached = graph.foundations(graph.with_parts(graph.node(name).id))
    rows = _rows(workspace, name, reached, backwards=False)
    bearing = _bearing(workspace, reached)
    if as_json:
        output.as_json({"id": name, "rests_on": rows, "bearing": _links_json(bearing)})
    else:
        _show(workspace, name, rows, bearing, "It rests on nothing.")
    finish(workspace)


@click.command()
@click.argument("name", metavar="ID", shell_complete=card_ids)
@json_option
def impact(name: str, as_json: bool) -> None:
    """Show what rests on ID, and the reviews and runs that an edit to it would lapse."""
    workspace = Workspace(work_tree())
    graph = workspace.graph
    reached = graph.dependents([graph.node(name).id])
    rows = _rows(workspace, name, reached, backwards=True)
    bearing = _bearing(workspace, reached)
    card = ids.owner(name)
    reviews = [
        {"gate": state.name, "card": state.card}
        for state in workspace.gates.every()
        if any(card in entry.record.binds.cards for entry in state.current)
    ]
    histories = (workspace.histories.of(check) for check in graph.cards if ids.kind_of(check) == "VER")
    runs = [h.check.id for h in histories if any(card in entry.record.binds.cards for entry in h.current)]
    if as_json:
        output.as_json(
            {
                "id": name,
                "dependents": rows,
                "bearing": _links_json(bearing),
                "reviews": reviews,
                "runs": runs,
            }
        )
    else:
        _show(workspace, name, rows, bearing, "Nothing rests on it.")
        for review in reviews:
            output.line(f"An edit lapses {review['gate']} on {review['card']}.")
        for check in runs:
            output.line(f"An edit makes {check} stale.")
    finish(workspace)


def _rows(
    workspace: Workspace, start: str, reached: dict[str, str | None], *, backwards: bool
) -> list[dict[str, Any]]:
    """The walk as a tree, each node once, parents before their children."""
    children = defaultdict(list)
    for node_id, through in reached.items():
        if node_id != start:
            children[through or start].append(node_id)
    rows = []
    neighbours = workspace.graph.carries if backwards else workspace.graph.rests_on
    pending = [(child, start, 1) for child in reversed(children[start])]
    while pending:
        node_id, through, depth = pending.pop()
        link = neighbours(through).get(node_id, "holds")
        rows.append({"id": node_id, "through": through, "link": link, "depth": depth})
        pending += [(child, node_id, depth + 1) for child in reversed(children[node_id])]
    return rows


def _bearing(workspace: Workspace, reached: dict[str, str | None]) -> list[Link]:
    graph = workspace.graph
    twins = (
        twin for n in reached if graph.nodes[n].kind in ("TH", "CLM") for twin in workspace.statuses.twins(n)
    )
    nodes = dict.fromkeys([*reached, *twins])
    links = (link for node_id in nodes for link in (*graph.incoming(node_id), *graph.outgoing(node_id)))
    return list(dict.fromkeys(link for link in links if link.name in _BEARING))


def _links_json(links: list[Link]) -> list[dict[str, str]]:
    return [{"source": link.source, "link": link.name, "target": link.target} for link in links]


def _show(
    workspace: Workspace, name: str, rows: list[dict[str, Any]], bearing: list[Link], if_none: str
) -> None:
    output.line(*_described(workspace, name))
    for row in rows:
        indent = "  " * min(row["depth"], _DEEPEST_INDENT)
        output.line(indent, (f"{row['link']}: ", "dim"), *_described(workspace, row["id"]))
    if not rows:
        output.line(f"  {if_none}")
    if bearing:
        output.line("Evidence, checks and conflicts:")
    for link in bearing:
        output.line("  ", *_described(workspace, link.source, titled=False), f" {link.name} {link.target}")


def _described(workspace: Workspace, node_id: str, *, titled: bool = True) -> list[output.Piece]:
    node = workspace.graph.nodes[node_id]
    states = [f"{name} {state.state}" for name, state in workspace.gates.of(node_id).items()]
    if node.kind in ("TH", "CLM"):
        states.append(workspace.statuses.of(node_id).status)
    elif node.kind == "VER":
        states.append(workspace.histories.of(node_id).state)
    title = f"  {node.item.title}" if titled and node.item.title else ""
    return [(node_id, "bold"), title, f" [{', '.join(states)}]" if states else ""]
