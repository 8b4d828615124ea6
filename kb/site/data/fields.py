"""What a page says of the text, fields and links of a card or part."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from kb.graph import Node
from kb.model import ids
from kb.model.links import LINKS
from kb.site.data.site import Ref, RefOf, Site
from kb.site.data.values import Pairs, pairs
from kb.site.text import is_web_address


class Statement(NamedTuple):
    texts: Sequence[Markup]
    quote: str
    rules: Sequence[Markup]


class Field(NamedTuple):
    """A row of a card's page. It has one kind of value."""

    key: str
    text: str = ""
    address: str = ""
    """On the web, where `text` leads."""
    cards: Sequence[Ref] = ()
    bullets: Sequence[Markup] = ()
    pairs: Pairs | None = None
    tags: Sequence[str] = ()


_BEFORE_LINKS = {
    **dict.fromkeys(("creators", "aliases", "holdout"), "list"),
    **dict.fromkeys(("year", "version", "file", "locator", "facet"), "text"),
    **{name: name for name in ("arxiv", "doi", "url", "type", "scope")},
}
_AFTER_LINKS = {
    "source_version": "text",
    **dict.fromkeys(("covers", "metrics"), "bullets"),
    **dict.fromkeys(("resolution", "reason", "impact"), "prose"),
    "notes": "notes",
    **dict.fromkeys(("authors", "formerly"), "list"),
    "tags": "tags",
}
"""With `_BEFORE_LINKS`, the style of each field, in the order of a page."""


def statement_of(site: Site, node: Node) -> Statement:
    values = node.item.__dict__
    texts = (values.get(name) for name in ("statement", "definition", "description", "text"))
    return Statement(
        texts=[site.prose.block(text, node) for text in texts if text],
        quote=values.get("quote", ""),
        rules=[site.prose.block(rule, node) for rule in values.get("rules", ())],
    )


def fields_of(site: Site, node: Node, elsewhere: Collection[str] = ()) -> list[Field]:
    """Each field and link that is filled in. A mention stands in the prose itself."""
    values, graph = node.item.__dict__, site.graph

    def own(styles: dict[str, str]) -> list[Field]:
        filled = (name for name in styles if values.get(name) and name not in elsewhere)
        return [_field(site, node, name, styles[name], values[name]) for name in filled]

    used = {link.name for link in graph.outgoing(node.id)}.difference(elsewhere)
    links = [
        Field(f"link.{name}", cards=site.refs(graph.targets(node.id, name))) for name in LINKS if name in used
    ]
    return own(_BEFORE_LINKS) + links + own(_AFTER_LINKS)


def backlinks_of(site: Site, node: Node, ref: RefOf) -> list[Field]:
    graph = site.graph
    return [
        Field(f"back.{name}", cards=list(map(ref, sorted(graph.sources(node.id, name), key=ids.order))))
        for name in sorted({link.name for link in graph.incoming(node.id)})
    ]


def _field(site: Site, node: Node, name: str, style: str, value: Any) -> Field:
    match style:
        case "list":
            return Field(name, ", ".join(value))
        case "prose":
            return Field(name, site.prose.block(value, node))
        case "notes":
            return Field(name, site.prose.notes(node))
        case "bullets":
            return Field(name, bullets=[site.prose.block(text, node) for text in value])
        case "scope":
            return Field(name, pairs=pairs(value))
        case "type":
            return Field(name, site.words[f"type.{value}"])
        case "tags":
            return Field(name, tags=value)
        case "url" | "doi" if is_web_address(value):
            return Field(name, value, address=value)
        case "doi":
            return Field(name, value, address=f"https://doi.org/{quote(value)}")
        case "arxiv":
            return Field(name, value, address=f"https://arxiv.org/abs/{quote(value)}")
    return Field(name, str(value))
