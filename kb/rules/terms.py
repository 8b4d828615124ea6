"""Candidate terms that ought to be concepts."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from kb.library import Library
from kb.model.cards import Concept, Formalization
from kb.model.findings import Finding, Level, Rule
from kb.rules.registry import applies

SHARED_TERM = Rule(
    "shared-candidate-term", Level.WARNING, "Several formalizations define the same candidate term."
)
TERM_IS_CONCEPT = Rule(
    "candidate-term-is-concept", Level.WARNING, "A candidate term is the title or an alias of a concept."
)


def names_of(term: str) -> set[str]:
    """`词表（Vocabulary）` goes by both names. Case, width, spaces and hyphens tell no names apart."""
    folded = normalize("NFKC", term).casefold()
    pair = re.fullmatch(r"([^()$\\]+)\(([^()]+)\)", folded)
    # Only a translation is another name: `cost (discounted)` is not `return (discounted)`.
    names = pair.groups() if pair and pair[1].isascii() != pair[2].isascii() else (folded,)
    return {re.sub(r"[\s_-]+", "", name) for name in names}


@applies(SHARED_TERM, TERM_IS_CONCEPT)
def candidate_terms(library: Library) -> Iterator[Finding]:
    graph = library.graph
    terms = [
        (node, index, definition.term, names_of(definition.term))
        for node, card in graph.each(Formalization)
        for index, definition in enumerate(card.definitions)
        if definition.term and not card.superseded_by
    ]
    if not terms:
        return
    concepts = {
        name: card.id
        for _, card in graph.each(Concept)
        for term in (card.title, *card.aliases)
        for name in names_of(term)
    }
    first_definer: dict[str, str] = {}
    for node, index, term, names in terms:
        concept = min((concepts[name] for name in names if name in concepts), default="")
        other = min({first_definer.setdefault(name, node.id) for name in names} - {node.id}, default="")
        if concept:
            hint = f"list {concept} under `concepts`, or name the term so that the difference shows"
            yield TERM_IS_CONCEPT.at(
                node.place("definitions", index, "term"), f"`{term}` is {concept}", hint, node.id
            )
        elif other:
            hint = "make it a concept with `kb new CPT`, and list that under `concepts` in each"
            message = f"`{term}` is also defined by {other}"
            yield SHARED_TERM.at(node.place("definitions", index, "term"), message, hint, node.id)
