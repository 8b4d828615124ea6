"""What a page says of the text, fields and links of a card or part."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup, escape

from kb.graph import Node
from kb.model import ids, meanings
from kb.model.cards import Item
from kb.model.meanings import FieldInfo, main_text
from kb.site.data.site import Ref, RefOf, Site
from kb.site.data.values import Pairs, pairs
from kb.site.text import is_web_address
from kb.site.words import key_of


class Statement(NamedTuple):
    texts: Sequence[Markup]
    quote: str
    rules: Sequence[Markup]


class Field(NamedTuple):
    """A row of a card's page. It has one kind of value."""

    key: str
    text: str = ""
    cards: Sequence[Ref] = ()
    bullets: Sequence[Markup] = ()
    pairs: Pairs | None = None
    tags: Sequence[str] = ()


_EMPTY: tuple[object, ...] = ("", None, [], {})
_SHOWN_APART = ("id", "title", "stub", "rules")
"""In the page's heading, and with the statement."""


def statement_of(site: Site, node: Node) -> Statement:
    item, text = node.item, main_text(node.item)
    return Statement(
        texts=[site.prose.block(text, node)] if text else [],
        quote=getattr(item, "quote", ""),
        rules=[site.prose.block(rule, node) for rule in getattr(item, "rules", ())],
    )


def fields_of(site: Site, node: Node, elsewhere: Collection[str] = ()) -> list[Field]:
    """Each field and link that is filled in. A mention stands in the prose itself."""
    filled = (info for info in _rows(type(node.item)) if getattr(node.item, info.attribute) not in _EMPTY)
    fields = (
        _field(site, node, info) for info in filled if info.meaning.is_own or info.name not in elsewhere
    )
    return [field for field in fields if any(field[1:])]


@cache
def _rows(model: type[Item]) -> list[FieldInfo]:
    """The fields that have no section of their own, with those that every card has last."""
    rows = (
        info
        for info in meanings.fields_of(model).values()
        if not (info.holds or info.meaning.is_main or info.meaning.form in ("quote", "set-up"))
        and (info.meaning.is_own or info.name not in _SHOWN_APART)
    )
    return sorted(rows, key=lambda info: info.name in Item.model_fields)


def backlinks_of(site: Site, node: Node, ref: RefOf) -> list[Field]:
    graph = site.graph
    return [
        Field(f"back.{name}", cards=list(map(ref, sorted(graph.sources(node.id, name), key=ids.order))))
        for name in sorted({link.name for link in graph.incoming(node.id)})
    ]


def _field(site: Site, node: Node, info: FieldInfo) -> Field:
    key, form = key_of(node.kind, info), info.meaning.form
    values = [value for _, value in info.values(node.item)]
    if form == "link":
        return Field(key, cards=site.refs(site.graph.targets(node.id, info.name)))
    if form == "pairs":
        return Field(key, pairs=pairs(values[0]))
    if info.attribute == "tags":
        return Field(key, tags=values)
    if info.attribute == "notes":
        return Field(key, site.prose.notes(node))
    if info.attribute == "type":
        return Field(key, site.words[f"type.{values[0]}"])
    if form == "prose":
        texts = [site.prose.block(value, node) for value in values]
    elif form == "url":
        texts = [_address(value, info.meaning.resolver) for value in values]
    else:
        return Field(key, ", ".join(map(str, values)))
    return Field(key, bullets=texts) if info.is_list else Field(key, texts[0])


def _address(typed: str, resolver: str) -> Markup:
    if not is_web_address(typed) and not resolver:
        return escape(typed)
    address = typed if is_web_address(typed) else resolver + quote(typed)
    return Markup('<a href="{}">{}</a>').format(address, typed)
