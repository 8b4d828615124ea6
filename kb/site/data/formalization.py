"""The page of a formalization, with its parts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from kb.graph import Node
from kb.model import ids
from kb.model.cards import Formalization
from kb.model.schema import PART_KINDS
from kb.site.addresses import beside_page_of
from kb.site.data.card import Card, card_of
from kb.site.data.diagrams import Diagram, argument_map
from kb.site.data.fields import Field, Statement, backlinks_of, fields_of, statement_of
from kb.site.data.site import Ref, Site


class Definition(NamedTuple):
    term: Markup
    text: Markup
    quote: str
    locator: str


class Part(NamedTuple):
    ref: Ref
    titled: bool
    statement: Statement
    fields: Sequence[Field]


class FormalizationPage(NamedTuple):
    card: Card
    overview: Markup
    fields: Sequence[Field]
    definitions: Sequence[Definition]
    parts: Mapping[str, Sequence[Part]]
    """By kind."""
    argument_map: Diagram | None
    commentary: Mapping[str, Sequence[Markup]]
    """By whose it is."""
    beside: str
    """The address of its parts beside the source. Empty in a built site."""


def formalization_page(site: Site, node: Node) -> FormalizationPage:
    item, prose = node.item, site.prose
    assert isinstance(item, Formalization)
    parts = [_part(site, part) for part in site.graph.parts[node.id]]
    return FormalizationPage(
        card=card_of(site, node, _reach(site, node)),
        overview=prose.block(item.overview, node),
        fields=fields_of(site, node),
        definitions=[
            Definition(prose.line(d.term, node), prose.block(d.text, node), d.quote, d.locator)
            for d in item.definitions
        ],
        parts={kind: [part for part in parts if part.ref.kind == kind] for kind in PART_KINDS.values()},
        argument_map=argument_map(site.graph, node.id, site.ref),
        commentary={
            whose: [prose.block(text, node) for text in texts] for whose, texts in item.commentary if texts
        },
        beside=f"{beside_page_of(node.id)}.html" if site.is_preview else "",
    )


def _part(site: Site, node: Node) -> Part:
    fields = fields_of(site, node) + backlinks_of(site, node, site.ref)
    return Part(site.ref(node.id), bool(node.item.title), statement_of(site, node), fields)


def _reach(site: Site, node: Node) -> list[Field]:
    """What the library has made of its parts."""
    graph, fields = site.graph, []
    for link in ("from", "verifies"):
        if cards := {card for part in graph.parts[node.id] for card in graph.sources(part.id, link)}:
            fields.append(Field(f"reach.{link}", cards=site.refs(sorted(cards, key=ids.order))))
    return fields
