"""The rows of a query, as a table in one of the owner's pages."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from kb.graph import Node
from kb.model.meanings import fields_of
from kb.query import QueryError, ask, cell_text
from kb.site import text
from kb.site.data.site import Ref, Site

MOST_ROWS = 1000


class Cell(NamedTuple):
    text: str = ""
    cards: Sequence[Ref] = ()
    """Each is a link. It has its title and states too, unless the row has columns for them."""
    with_title: bool = True
    with_states: bool = True
    states_of: Ref | None = None


class QueryTable(NamedTuple):
    sql: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()
    left_out: int = 0
    error: str = ""


def query_table(site: Site, sql: str, root: str) -> QueryTable:
    try:
        answer = ask(site.library, sql)
    except QueryError as error:
        return QueryTable(sql, error=str(error))
    shown = answer._replace(rows=answer.rows[:MOST_ROWS]).as_json()
    rows = [_cells(site, row, root) for row in shown]
    return QueryTable(sql, list(answer.columns), rows, len(answer.rows) - len(rows))


def _cells(site: Site, row: dict[str, Any], root: str) -> list[Cell]:
    """Only what the card in `id` really says is drawn as its title, status or prose. The rest is text."""
    cells = {column: _cell(site, value) for column, value in row.items()}
    if node := site.graph.nodes.get(str(row.get("id"))):
        for column, value in row.items():
            if _is_prose_of(node, column, value):
                cells[column] = Cell(_prose(site, node, value, root))
        has_status = bool(row.get("status")) and row["status"] == site.library.state(node.id).status
        if has_status:
            cells["status"] = Cell(states_of=site.ref(node.id))
        cells["id"] = cells["id"]._replace(with_title="title" not in row, with_states=not has_status)
    return list(cells.values())


def _cell(site: Site, value: Any) -> Cell:
    members = value if isinstance(value, list) else [value]
    if all(isinstance(each, str) and each in site.graph.nodes for each in members):
        return Cell(cards=site.refs(members))
    return Cell(cell_text(value))


def _prose(site: Site, node: Node, source: str, root: str) -> Markup:
    def link(typed: str) -> Markup:
        return site.prose.mention(site.graph.resolve(typed, node.owner), typed, within=node, root=root)

    return text.render(source, link, site.library.config.macros, inline="\n\n" not in source)


def _is_prose_of(node: Node, column: str, value: Any) -> bool:
    field = fields_of(type(node.item)).get(column)
    if field is None or field.meaning.form != "prose" or field.is_list:
        return False
    return bool(value == getattr(node.item, field.attribute))
