"""The traceability matrix."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from kb.model import ids
from kb.site.data.runs import BASES, basis_of, scope_gaps_of
from kb.site.data.site import Ref, Site
from kb.views.matrix import Row


class MatrixCheck(NamedTuple):
    ref: Ref
    basis: str
    in_scope: bool


class MatrixRow(NamedTuple):
    claim: Ref
    status: str
    failed: Sequence[Markup]
    assumptions: Sequence[Markup]
    arguments: Sequence[Markup]
    supporting: Sequence[Markup]
    contradicting: Sequence[Markup]
    checks: Sequence[MatrixCheck]


class Group(NamedTuple):
    formalization: Ref | None
    """None for the library's own claims, which come last."""
    source: Markup
    rows: Sequence[MatrixRow]


class MatrixPage(NamedTuple):
    bases: Sequence[str]
    """Those that need a column."""
    groups: Sequence[Group]


def matrix_page(site: Site) -> MatrixPage | None:
    if not site.rows:
        return None
    rows = sorted(site.rows, key=lambda row: (not row.formalization, row.formalization))
    groups = [
        Group(
            site.ref(formalization) if formalization else None,
            site.prose.link(source) if source else Markup(),
            [_row(site, row) for row in members],
        )
        for (formalization, source), members in groupby(rows, lambda row: (row.formalization, row.source))
    ]
    used = {basis_of(history) for row in rows for history in row.checks}
    return MatrixPage([basis for basis in BASES if basis in used], groups)


def _row(site: Site, row: Row) -> MatrixRow:
    def links(cards: list[str]) -> list[Markup]:
        return [site.prose.link(c, ids.local(c) if ids.owner(c) == row.formalization else c) for c in cards]

    return MatrixRow(
        claim=site.ref(row.claim.id),
        status=row.status,
        failed=links(row.failed),
        assumptions=links(row.assumptions),
        arguments=links(row.arguments),
        supporting=links(row.supporting),
        contradicting=links(row.contradicting),
        checks=[
            MatrixCheck(site.ref(h.check.id), basis_of(h), not scope_gaps_of(h, row)) for h in row.checks
        ],
    )
