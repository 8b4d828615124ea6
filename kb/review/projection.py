"""Projection: a signed formalization's theorems become claims, and its observations evidence."""

import posixpath
from dataclasses import dataclass, field
from typing import Any

from kb.errors import KbError, Refusal
from kb.graph import Graph, Node
from kb.model import ids, prose
from kb.model.cards import Claim, Evidence, Formalization, Observation, Theorem
from kb.model.config import FIDELITY
from kb.review.gates import Gates
from kb.store import atomic, yamlwrite
from kb.store.tree import WorkTree


@dataclass(frozen=True)
class Drift:
    """A card that passes for a projection and doesn't say what its origin says."""

    card: str
    formalization: str
    origin: str
    fields: tuple[str, ...] = ()
    """The fields that differ. Empty when the origin is gone."""


@dataclass
class Projected:
    created: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    orphaned: list[Drift] = field(default_factory=list)


def projected_fields(graph: Graph, part: Node) -> dict[str, Any]:
    """The fields that projection owns. All others belong to the card's authors."""
    item, formalization = part.item, part.file.card
    assert isinstance(item, Theorem | Observation) and isinstance(formalization, Formalization)
    fields: dict[str, Any] = {"title": _qualified(graph, part, item.title)} if item.title else {}
    fields |= {"from": part.id, "statement": _qualified(graph, part, item.statement)}
    if isinstance(item, Theorem):
        return fields | {"scope": item.scope}
    supports = [
        ids.projected_id(target) if ids.owner(target) == part.owner else target
        for target in graph.targets(part.id, "supports")
    ]
    return fields | {
        "source": formalization.source,
        "supports": sorted(set(supports)),
        "locator": item.locator,
        "quote": item.quote,
    }


def _qualified(graph: Graph, part: Node, text: str) -> str:
    """Outside its formalization, `[[AX-1]]` needs the full ID."""
    for span in reversed(list(prose.spans(text))):
        if span.kind == "link":
            text = f"{text[: span.start]}[[{graph.resolve(span.body, part.owner)}]]{text[span.end :]}"
    return text


def _differing(graph: Graph, card: Claim | Evidence, part: Node) -> dict[str, Any]:
    stated = {"from": card.origin}
    if isinstance(card, Evidence):
        stated["supports"] = sorted(set(card.supports))  # type: ignore[assignment]
    return {
        name: value
        for name, value in projected_fields(graph, part).items()
        if (stated[name] if name in stated else getattr(card, name)) != value
    }


def _projectable(graph: Graph, formalization: str) -> list[Node]:
    return [part for part in graph.parts[formalization] if part.kind in ids.PROJECTED_KIND]


def drifts(graph: Graph) -> dict[str, Drift]:
    """Every drifted card, by ID."""
    by_projected_id = {ids.projected_id(p.id): p for frm in graph.parts for p in _projectable(graph, frm)}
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
            differing = _differing(graph, card, part)
            if differing:
                found[card_id] = Drift(card_id, part.owner, part.id, tuple(differing))
    return found


def origin_is_gone(graph: Graph, origin: str) -> bool:
    """Whether `origin` names a part that its formalization no longer has."""
    return ids.owner(origin) in graph.parts and origin not in graph.nodes


def project(tree: WorkTree, graph: Graph, gates: Gates, card_id: str) -> Projected:
    """Raises Refusal, and writes nothing, unless G1 is signed."""
    node = graph.node(card_id)
    if card_id not in graph.parts:
        raise KbError(f"{card_id} is not a formalization; only an FRM is projected")
    gate = gates.of(card_id)[FIDELITY]
    if gate.state != "signed":
        raise Refusal(
            f"{FIDELITY} on {card_id} is {gate.state}, so it can't be projected. "
            f"A human reviewer who isn't its author signs with `kb sign {FIDELITY} {card_id}`"
        )
    result = Projected()
    drifted = {card: drift for card, drift in drifts(graph).items() if drift.formalization == card_id}
    taken = {existing.casefold(): existing for existing in graph.cards}
    new: dict[str, str] = {}
    for part in _projectable(graph, card_id):
        target = ids.projected_id(part.id)
        if target in graph.cards:
            result.unchanged += [] if target in drifted else [target]
            continue
        if target in graph.former:
            raise Refusal(
                f"can't create {target}: it is under `formerly` in {graph.former[target]}. "
                f"Give {part.id} another ID with `kb rename`"
            )
        file = posixpath.join(posixpath.dirname(node.file.document.file), f"{target}.yaml")
        if target.casefold() in taken or (tree.root / file).exists() or len(target) > ids.MAX_LENGTH:
            raise Refusal(f"can't create {target}: its ID or file name is taken, or is too long")
        new[file] = _new_card(graph, part, target)
        result.created.append(target)
    edited: dict[str, tuple[str, str]] = {}
    for drift in drifted.values():
        if not drift.fields:
            result.orphaned.append(drift)
            continue
        document = graph.cards[drift.card].document
        edited[document.file] = document.text, _mended(graph, drift)
        result.updated.append(drift.card)
    # Claims come before the evidence that names them, so an interrupted projection leaves no dangling link.
    for file, text in new.items():
        atomic.write_text(tree.root / file, text, replace=False)
    for file, (before, after) in edited.items():
        yamlwrite.rewrite(tree, file, before, after)
    return result


def _new_card(graph: Graph, part: Node, card_id: str) -> str:
    title = _qualified(graph, part, f"{part.file.card.title}: {part.item.id}")
    fields = {"id": card_id, "title": title} | projected_fields(graph, part)
    header = f"# Projected from {part.id}. Change what it says there; fields that you add here are kept.\n"
    return header + yamlwrite.dump({name: value for name, value in fields.items() if value})


def _mended(graph: Graph, drift: Drift) -> str:
    file = graph.cards[drift.card]
    assert isinstance(file.card, Claim | Evidence)
    if "from" in drift.fields and (not file.card.origin or file.card.origin in graph.nodes):
        raise Refusal(
            f"{drift.card} exists and was not projected from {drift.origin}. "
            f"Rename it, or give it `from: {drift.origin}` to have it overwritten"
        )
    return yamlwrite.with_fields(file.document, _differing(graph, file.card, graph.nodes[drift.origin]))
