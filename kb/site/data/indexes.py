"""The pages that list cards: by kind, by status, and in the card table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kb.site.data.site import Ref, Site
from kb.views.matrix import claims_by_status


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
    by_status = {str(status): site.refs(claims) for status, claims in claims_by_status(site.library).items()}
    return ClaimsPage(by_status) if by_status else None


def cards_page(site: Site) -> CardsPage | None:
    return CardsPage(list(site.by_kind)) if site.by_kind else None
