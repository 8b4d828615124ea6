"""The glossary: concepts and benchmarks, and the terms that sources use."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from kb.graph import Node
from kb.model.cards import Benchmark, Concept, Formalization
from kb.model.links import TERM_KINDS
from kb.site.data.site import Ref, Site
from kb.site.text import without_links


class Term(NamedTuple):
    typed: str
    name: Markup
    card: Ref
    address: str
    aliases: Sequence[str]
    text: Markup


class GlossaryPage(NamedTuple):
    concepts: Sequence[Term]
    candidates: Sequence[Term]


def has_terms(site: Site) -> bool:
    defined = (card.definitions for _, card in site.graph.each(Formalization))
    return any(kind in site.by_kind for kind in TERM_KINDS) or any(defined)


def glossary_page(site: Site) -> GlossaryPage:
    def term(node: Node, name: str, text: str, aliases: Sequence[str] = (), anchor: str = "") -> Term:
        ref, html = site.ref(node.id), without_links(site.prose.line(name, node))
        return Term(name, html, ref, ref.address + anchor, aliases, site.prose.block(text, node))

    concepts = [term(node, c.title, c.definition, c.aliases) for node, c in site.graph.each(Concept)]
    concepts += [term(node, b.title, b.description) for node, b in site.graph.each(Benchmark)]
    candidates = [
        term(node, definition.term, definition.text, anchor=f"#term-{number}")
        for node, card in site.graph.each(Formalization)
        for number, definition in enumerate(card.definitions, 1)
    ]
    return GlossaryPage(_in_order(concepts), _in_order(candidates))


def _in_order(terms: list[Term]) -> list[Term]:
    return sorted(terms, key=lambda term: (term.typed.casefold(), term.card.id))
