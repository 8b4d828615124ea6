"""The pages that list cards: by kind, by status, and in the card table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kb.model.links import CLAIM_KINDS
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


def has_claims(site: Site) -> bool:
    return any(node.kind in CLAIM_KINDS for node in site.graph.nodes.values())


def claims_page(site: Site) -> ClaimsPage:
    return ClaimsPage(
        {status: site.refs(claims) for status, claims in claims_by_status(site.library).items()}
    )


def has_cards(site: Site) -> bool:
    return bool(site.graph.cards)


def cards_page(site: Site) -> CardsPage:
    return CardsPage(list(site.by_kind))
