"""When `[[CPT-x]]` in a card may read as the concept's title.

A review or a run covers the cards that a sentence rests on, but not those that it only mentions. Showing an
uncovered title would let anybody reword a signed sentence, and lapse nothing.
"""

from kb.graph import Graph, Node
from kb.model import ids
from kb.model.config import Config
from kb.model.links import MENTIONS, TERM_KINDS, Role

__all__ = ["TERM_KINDS", "Mentions"]


class Mentions:
    def __init__(self, graph: Graph, config: Config) -> None:
        self._graph = graph
        self._recorded_kinds = _recorded_kinds(config)
        terms = (node.id for node in graph.nodes.values() if node.kind in TERM_KINDS)
        # A bit for each: sets of IDs would be copied at every step of a long chain of `broader`.
        self._bit = {term: n for n, term in enumerate(t for t in terms if graph.sources(t, MENTIONS))}
        self._covered: dict[str, int] = {}

    def reads_as_title(self, term: str, within: Node) -> bool:
        """Whether each record that covers the text of `within` covers the title of `term` too."""
        if ids.kind_of(within.owner) not in self._recorded_kinds:
            return True
        return term in self._bit and bool(self._covered_by(within.owner) >> self._bit[term] & 1)

    def _covered_by(self, start: str) -> int:
        """The mentioned terms that a card is or rests on. In a cycle it may find too few, never too many."""
        covered, stack, entered = self._covered, [start], set[str]()
        while stack:
            card = stack[-1]
            if card in covered:
                stack.pop()
            elif card not in entered:
                entered.add(card)
                stack += [below for below in self._below(card) if below not in entered]
            else:
                bits = 1 << self._bit[card] if card in self._bit else 0
                for below in self._below(card):
                    bits |= covered.get(below, 0)
                covered[card] = bits
        return covered[start]

    def _below(self, card: str) -> list[str]:
        graph = self._graph
        # A projected card's words were signed in its formalization. Nobody signed its own `concepts`.
        if getattr(graph.nodes[card].item, "origin", ""):
            return [ids.owner(origin) for origin in graph.targets(card, "from")]
        return [term for term in graph.rests_on(card) if ids.kind_of(term) in TERM_KINDS]


def _recorded_kinds(config: Config) -> set[str]:
    """The kinds of card that a review, a run or a freeze can cover."""
    kinds = {"VER", *(gate.kind for gate in config.all_gates.values())}
    for kind, field in config.card_schema.fields():
        link = field.meaning.link
        if link and link.role is not Role.REFERS:
            kinds.update(link.targets or config.card_schema.kinds)
            if link.role is Role.CARRIES:
                kinds.add(kind)
    return kinds
