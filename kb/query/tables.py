"""The tables that a query sees. docs/team/queries.md is their contract. Values are worked out on demand."""

from collections.abc import Callable
from datetime import UTC
from operator import attrgetter, itemgetter
from typing import Any

from kb.checks.registration import timing_of
from kb.graph import Node
from kb.library import Library, records
from kb.model.links import PART_OF
from kb.model.records import Review, Run
from kb.query.columns import TEXT, TEXTS, Column, Table, field_columns
from kb.query.reach import reaches


def tables_of(library: Library) -> dict[str, Table]:
    return {
        "cards": _cards(library),
        "links": _links(library),
        "rests_on": _rests_on(library),
        "checked_by": _checked_by(library),
        "states": _states(library),
        "gates": _gates(library),
        "runs": _runs(library),
        "reviews": _reviews(library),
    }


def _nodes(library: Library) -> list[Node]:
    return [node for _, node in sorted(library.graph.nodes.items())]


def _at(path: str, column_type: str = TEXT) -> Column:
    """An attribute of the row. Empty text is NULL."""
    get = attrgetter(path)
    return Column(column_type, (lambda row: get(row) or None) if column_type == TEXT else get)


def _of_tuples(about: str, rows: Callable[[], list[Any]], **types: str) -> Table:
    return Table(about, rows, {name: Column(types[name], itemgetter(n)) for n, name in enumerate(types)})


def _cards(library: Library) -> Table:
    first = {name: _at(name) for name in ("id", "kind", "title")}
    first["status"] = Column(TEXT, lambda node: library.state(node.id).status)
    fields = field_columns(library.schema, library.graph)
    columns = first | {name: column for name, column in fields.items() if name not in first}
    return Table("Each card and each part, with its fields", lambda: _nodes(library), columns)


def _links(library: Library) -> Table:
    def rows() -> list[tuple[str, str, str]]:
        nodes = library.graph.nodes.values()
        stated = {link[:3] for node in nodes for link in library.graph.outgoing(node.id)}
        return sorted(stated | {(node.id, PART_OF, node.owner) for node in nodes if node.is_part})

    return _of_tuples("Each link, from the card that states it", rows, source=TEXT, link=TEXT, target=TEXT)


def _rests_on(library: Library) -> Table:
    stored = _of_tuples(
        "All that each card rests on, at any depth",
        lambda: reaches(library.graph),
        id=TEXT,
        number="INTEGER",
        spans="INTEGER[][]",
    )
    view = """WITH each_span AS (SELECT id, unnest(spans) AS span FROM {rows})
        SELECT above.id, below.id AS target
        FROM (SELECT id, span[1] AS start, span[2] AS stop FROM each_span) above
        JOIN {rows} below ON below.number >= above.start AND below.number < above.stop"""
    return stored._replace(view=view, view_columns={"id": TEXT, "target": TEXT})


def _checked_by(library: Library) -> Table:
    def rows() -> list[tuple[str, str, bool]]:
        found = []
        for state in library.claims():
            counted = {history.check.id for history in state.counted}
            found += [(state.node.id, each.check.id, each.check.id in counted) for each in state.checks]
        return sorted(found)

    return _of_tuples("The checks of each claim and theorem", rows, id=TEXT, target=TEXT, counts="BOOLEAN")


def _states(library: Library) -> Table:
    columns = {
        "id": _at("node.id"),
        **{name: _at(name) for name in ("outcome", "timing", "freeze", "holdout")},
        "data_seen": Column("BOOLEAN", lambda state: state.details.get("data_seen")),
        "reasons": Column(TEXTS, lambda state: [str(reason) for reason in state.reasons]),
    }
    about = "What else kb derives for each card and each part"
    return Table(about, lambda: [library.state(node.id) for node in _nodes(library)], columns)


def _gates(library: Library) -> Table:
    def rows() -> list[tuple[str, str, str]]:
        return sorted((gate.card, gate.name, gate.state) for gate in library.gates.every())

    return _of_tuples("The state of each gate on each card", rows, id=TEXT, gate=TEXT, state=TEXT)


_RECORD = {
    "card": _at("record.card"),
    "date": Column(
        "TIMESTAMP", lambda entry: entry.record.date.astimezone(UTC).replace(tzinfo=None).isoformat()
    ),
}
_STORED = {"file": _at("file"), "digest": _at("digest")}


def _runs(library: Library) -> Table:
    columns = {
        **_RECORD,
        "outcome": _at("record.outcome"),
        "current": Column("BOOLEAN", lambda entry: records.run_is_current(library, entry)),
        "basis": Column(TEXT, lambda entry: entry.record.check["basis"]),
        "method": Column(TEXT, lambda entry: entry.record.check["method"]),
        "verifies": _at("record.verified", TEXTS),
        "timing": Column(TEXT, lambda entry: timing_of(library.ledger, entry.record)),
        "result": _at("record.values", "JSON"),
        "reasons": _at("record.reasons", TEXTS),
        **_STORED,
    }
    return Table("Each recorded run", lambda: records.entries(library, Run), columns)


def _reviews(library: Library) -> Table:
    columns = {
        **_RECORD,
        **{name: _at(f"record.{name}") for name in ("gate", "reviewer", "reviewer_kind", "verdict")},
        "standing": Column(TEXT, lambda entry: records.review_standing(library, entry)[0]),
        "reasons": Column(TEXTS, lambda entry: records.review_standing(library, entry)[1]),
        "note": _at("record.note"),
        **_STORED,
    }
    return Table("Each recorded review", lambda: records.entries(library, Review), columns)
