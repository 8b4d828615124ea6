"""Projection: a signed formalization's theorems become claims, and its observations evidence."""

from dataclasses import dataclass
from typing import Any

from kb.graph import Graph, Node
from kb.model import ids, prose
from kb.model.cards import Claim, Evidence, Formalization, Observation, Theorem
from kb.model.harmless import says_the_same
from kb.model.meanings import fields_of
from kb.model.prose import format1


@dataclass(frozen=True)
class Drift:
    """A card that passes for a projection and doesn't say what its origin says."""

    card: str
    formalization: str
    origin: str
    fields: tuple[str, ...] = ()
    """The fields that differ. Empty when the origin is gone."""


class Projections:
    """Which cards are faithful projections, and so say the same as their theorem."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.drifts = _drifts(graph)
        """Every drifted card, by ID."""

    def alike(self, claim: str) -> list[str]:
        """A theorem and its faithful projections, the theorem first. What bears on one bears on all."""
        if claim in self.drifts:
            return [claim]
        theorem = next(iter(self._graph.targets(claim, "from")), claim)
        return [theorem, *(card for card in self._graph.sources(theorem, "from") if card not in self.drifts)]

    def sources(self, claim: str, link: str) -> list[str]:
        """What points through one link type at a claim, or at one that is alike."""
        found = (source for each in self.alike(claim) for source in self._graph.sources(each, link))
        return list(dict.fromkeys(found))

    def needs(self, claim: str) -> list[str]:
        items = (self._graph.nodes[each].item for each in self.alike(claim))
        return [need for item in items if isinstance(item, Claim) for need in item.needs]


def projected_fields(graph: Graph, part: Node) -> dict[str, Any]:
    """The fields that projection owns. All others belong to the card's authors."""
    item, formalization = part.item, part.file.card
    assert isinstance(item, Theorem | Observation) and isinstance(formalization, Formalization)
    fields: dict[str, Any] = {"title": _qualified(graph, part, item.title)} if item.title else {}
    fields |= {"from": part.id, "statement": _qualified(graph, part, item.statement)}
    if isinstance(item, Theorem):
        return fields | {"scope": item.scope}
    return fields | {
        "source": formalization.source,
        "supports": _projected_targets(graph, part, "supports"),
        "contradicts": _projected_targets(graph, part, "contradicts"),
        "locator": item.locator,
        "quote": item.quote,
    }


def _projected_targets(graph: Graph, part: Node, link: str) -> list[str]:
    targets = graph.targets(part.id, link)
    return sorted({ids.projected_id(each) if ids.owner(each) == part.owner else each for each in targets})


def title_from(graph: Graph, part: Node) -> str:
    """The title that a part gives its projection. If the part has none, authors may write another."""
    return _qualified(graph, part, part.item.title or f"{part.file.card.title}: {part.item.id}")


def _qualified(graph: Graph, part: Node, text: str) -> str:
    """Outside its formalization, `[[AX-1]]` needs the full ID."""
    return prose.relinked(text, lambda typed: graph.resolve(typed, part.owner))


def differing_fields(graph: Graph, card: Claim | Evidence, part: Node) -> dict[str, Any]:
    stated: dict[str, Any] = {"from": card.origin}
    projected = projected_fields(graph, part)
    if isinstance(card, Evidence):
        stated["supports"] = sorted(set(card.supports))
        stated["contradicts"] = sorted(set(card.contradicts))
        # Authors may add objections of their own, and projecting again must not drop one.
        projected["contradicts"] = sorted({*card.contradicts, *projected["contradicts"]})
    own = {name: stated[name] if name in stated else getattr(card, name) for name in projected}
    return {
        name: value
        for name, value in projected.items()
        if own[name] != value
        and not says_the_same(fields_of(type(card))[name], own[name], value)
        and own[name] != _as_first_projected(graph, part, name, value)
    }


def _as_first_projected(graph: Graph, part: Node, name: str, value: Any) -> Any:
    """A card stays faithful if an earlier kb, which found links in another way, projected it."""
    if name not in ("title", "statement"):
        return value
    return format1.relinked(getattr(part.item, name), lambda typed: graph.resolve(typed, part.owner))


def projectable(graph: Graph, formalization: str) -> list[Node]:
    return [part for part in graph.parts[formalization] if part.kind in ids.PROJECTED_KIND]


def _drifts(graph: Graph) -> dict[str, Drift]:
    by_projected_id = {ids.projected_id(p.id): p for frm in graph.parts for p in projectable(graph, frm)}
    found = {}
    for card_id, file in graph.cards.items():
        card = file.card
        if not isinstance(card, Claim | Evidence) or not file.whole:
            continue
        part = by_projected_id.get(card_id) or graph.nodes.get(card.origin)
        if part is None:
            if origin_is_gone(graph, card.origin):
                found[card_id] = Drift(card_id, ids.owner(card.origin), card.origin)
        elif ids.PROJECTED_KIND.get(part.kind) == ids.kind_of(card_id) and part.file.whole:
            differing = differing_fields(graph, card, part)
            if differing:
                found[card_id] = Drift(card_id, part.owner, part.id, tuple(differing))
    return found


def origin_is_gone(graph: Graph, origin: str) -> bool:
    """Whether `origin` names a part that its formalization no longer has."""
    return ids.owner(origin) in graph.parts and origin not in graph.nodes
