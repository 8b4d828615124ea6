"""CSV: the traceability matrix, for a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from datetime import date

from kb.exchange.export.text import failures_text, printable
from kb.library import Library
from kb.model.links import CLAIM_KINDS
from kb.model.meanings import fields_of
from kb.views.matrix import Row, matrix


def _checks(row: Row) -> str:
    cells = []
    for history in row.checks:
        check = history.check
        limits: list[str] = ["stub" if check.stub else check.basis]
        if row.scope_gaps(history):
            limits.append("out of scope")
        limits += [f"{gate.name} {gate.state}" for gate in row.unsigned if gate.card == check.id]
        cells.append(f"{check.id} ({', '.join(limits)}): {history.state}")
    return "; ".join([*cells, *(f"{check}: an earlier failure stands" for check in row.failed)])


_COLUMNS: dict[str, Callable[[Row], str]] = {
    "claim": lambda row: row.claim.id,
    "title": lambda row: row.claim.title,
    "status": lambda row: row.status,
    "source": lambda row: row.source,
    "formalization": lambda row: row.formalization,
    "assumptions": lambda row: "; ".join(row.assumptions),
    "arguments": lambda row: "; ".join(row.arguments),
    "supporting": lambda row: "; ".join(row.supporting),
    "contradicting": lambda row: "; ".join(row.contradicting),
    "checks": _checks,
    "statement": lambda row: getattr(row.claim.item, "statement", None) or "",
    "failures": lambda row: failures_text(row.failures),
}

# A spreadsheet takes the first kind for a formula, in full width too, and the second for a number or a date.
_NOT_TEXT = re.compile(r"[\t=+\-@＝＋－＠]|\d[\d\s.,:/%eE+\-]*\Z")


def as_csv(library: Library) -> str:
    own = dict.fromkeys(
        field.name for kind, field in library.schema.fields() if kind in CLAIM_KINDS and field.meaning.is_own
    )
    header = [*_COLUMNS, *(f"own {name}" if name in _COLUMNS else name for name in own)]
    rows = (
        [*(cell(row) for cell in _COLUMNS.values()), *(_own_cell(row, name) for name in own)]
        for row in matrix(library)
    )
    return sheet([header, *rows])


def sheet(rows: Iterable[Iterable[str | float | date]]) -> str:
    """CSV in which a spreadsheet takes each text for text, and each number or date for what it is."""
    stream = io.StringIO()
    # Without a BOM, Excel reads the file in the system's code page.
    stream.write("\ufeff")
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return stream.getvalue()


def _own_cell(row: Row, name: str) -> str:
    field = fields_of(type(row.claim.item)).get(name)
    return "; ".join(str(value) for _, value in field.values(row.claim.item)) if field else ""


def _as_text(cell: str) -> str:
    return "'" + printable(cell) if _NOT_TEXT.match(cell) else printable(cell)
