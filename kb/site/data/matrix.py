"""The traceability matrix."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from kb.model import ids
from kb.site.data.caveats import bases_of
from kb.site.data.runs import BASES, basis_of, scope_gaps_of
from kb.site.data.site import Ref, Site
from kb.status.claims import STRONG_BASES
from kb.views.matrix import Row, distinct_claims


class MatrixCheck(NamedTuple):
    ref: Ref
    in_scope: bool


class MatrixRow(NamedTuple):
    claim: Ref
    status: str
    caveats: Sequence[str]
    """Those that its checks don't already show."""
    failed: Sequence[Markup]
    assumptions: Sequence[Markup]
    arguments: Sequence[Markup]
    supporting: Sequence[Markup]
    contradicting: Sequence[Markup]
    real: Mapping[str, Sequence[MatrixCheck]]
    """The checks on real results, by basis. Only these can make it supported."""
    other: Mapping[str, Sequence[MatrixCheck]]


class Group(NamedTuple):
    formalization: Ref | None
    """None for the library's own claims, which come last."""
    source: Markup
    rows: Sequence[MatrixRow]


class MatrixPage(NamedTuple):
    groups: Sequence[Group]


def matrix_page(site: Site) -> MatrixPage:
    rows = sorted(
        map(site.row, distinct_claims(site.library)),
        key=lambda row: (not row.formalization, row.formalization),
    )
    groups = [
        Group(
            site.ref(formalization) if formalization else None,
            site.prose.link(source) if source else Markup(),
            [_row(site, row) for row in members],
        )
        for (formalization, source), members in groupby(rows, lambda row: (row.formalization, row.source))
    ]
    return MatrixPage(groups)


def _row(site: Site, row: Row) -> MatrixRow:
    def links(cards: list[str]) -> list[Markup]:
        return [site.prose.link(c, ids.local(c) if ids.owner(c) == row.formalization else c) for c in cards]

    claim, checks = site.ref(row.claim.id), dict[str, list[MatrixCheck]]()
    for history in row.checks:
        check = MatrixCheck(site.ref(history.check.id), in_scope=not scope_gaps_of(history, row))
        checks.setdefault(basis_of(history), []).append(check)
    return MatrixRow(
        claim=claim,
        status=row.status,
        caveats=[key for key in claim.caveats if key not in bases_of(row)],
        failed=links(row.failed),
        assumptions=links(row.assumptions),
        arguments=links(row.arguments),
        supporting=links(row.supporting),
        contradicting=links(row.contradicting),
        real={basis: checks[basis] for basis in reversed(STRONG_BASES) if basis in checks},
        other={
            basis: checks[basis]
            for basis in (*reversed(BASES), "")
            if basis in checks and basis not in STRONG_BASES
        },
    )
