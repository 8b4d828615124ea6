"""The pages that list cards: by kind, by status, and in the card table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kb.site.data.site import Ref, Site
from kb.status.claims import STATUSES


class KindPage(NamedTuple):
    kind: str
    cards: Sequence[Ref]


class ClaimsPage(NamedTuple):
    by_status: Mapping[str, Sequence[Ref]]


class CardsPage(NamedTuple):
    """A script draws its table, as it does the graph."""

    kinds: Sequence[str]


def kind_page(site: Site, kind: str) -> KindPage:
    return KindPage(kind, site.refs(site.by_kind[kind]))


def claims_page(site: Site) -> ClaimsPage | None:
    by_status = claims_by_status(site)
    return ClaimsPage(by_status) if by_status else None


def cards_page(site: Site) -> CardsPage | None:
    return CardsPage(list(site.by_kind)) if site.by_kind else None


def claims_by_status(site: Site) -> dict[str, list[Ref]]:
    claims: dict[str, list[Ref]] = {status: [] for status in STATUSES}
    for row in site.rows:
        claims[row.status].append(site.ref(row.claim.id))
    return {status: members for status, members in claims.items() if members}
