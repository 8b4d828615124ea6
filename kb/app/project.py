"""Writing the claims and evidence of a signed formalization."""

import posixpath
from dataclasses import dataclass, field

from kb.app.review import require_no_errors
from kb.errors import KbError, Refusal
from kb.graph import Graph, Node
from kb.library import Library
from kb.model import ids
from kb.model.cards import Claim, Evidence
from kb.model.config import FIDELITY
from kb.review.projection import Drift, differing_fields, projectable, projected_fields, title_from
from kb.store import atomic, yamlwrite
from kb.store.lock import OnWait, locked
from kb.store.tree import WorkTree


@dataclass
class Projected:
    created: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    orphaned: list[Drift] = field(default_factory=list)


def project(tree: WorkTree, card_id: str, on_wait: OnWait) -> Projected:
    """Raises Refusal, and writes nothing, unless G1 is signed and lint finds no error in what it covers."""
    with locked(tree.root, on_wait):
        library = Library.sound(tree)
        _require_signed(library, card_id)
        require_no_errors(library, card_id)
        return write_projection(tree, library, card_id)


def _require_signed(library: Library, card_id: str) -> None:
    if library.graph.node(card_id).kind != "FRM":
        raise KbError(f"{card_id} is not a formalization; only an FRM is projected")
    gate = library.gates.of(card_id)[FIDELITY]
    if gate.state != "signed":
        raise Refusal(
            f"{FIDELITY} on {card_id} is {gate.state}, so it can't be projected. "
            f"A human reviewer who isn't its author runs `kb review {card_id}`, "
            f"or `kb sign {FIDELITY} {card_id}`"
        )


def write_projection(tree: WorkTree, library: Library, card_id: str) -> Projected:
    graph = library.graph
    drifts = [drift for drift in library.projections.drifts.values() if drift.formalization == card_id]
    result = Projected(orphaned=[drift for drift in drifts if not drift.fields])
    require_room(tree, library, card_id, taken_ids(graph))
    new: dict[str, str] = {}
    for part in projectable(graph, card_id):
        target = ids.projected_id(part.id)
        if target not in graph.cards:
            new[_file_of(part)] = _new_card(graph, part, target)
            result.created.append(target)
        elif target not in library.projections.drifts:
            result.unchanged.append(target)
    edited: dict[str, tuple[str, str]] = {}
    for drift in (drift for drift in drifts if drift.fields):
        document = graph.cards[drift.card].document
        edited[document.file] = document.text, _mended(graph, drift)
        result.updated.append(drift.card)
    # Claims come before the evidence that names them, so an interrupted projection leaves no dangling link.
    for file, text in new.items():
        atomic.write_text(tree.root / file, text, replace=False)
    for file, (before, after) in edited.items():
        yamlwrite.rewrite(tree, file, before, after)
    return result


def taken_ids(graph: Graph) -> set[str]:
    return {card.casefold() for card in graph.cards}


def require_room(tree: WorkTree, library: Library, card_id: str, taken: set[str]) -> None:
    """Raises Refusal if a card stands in the way of a formalization's projection. `taken` is `taken_ids`."""
    graph = library.graph
    for part in projectable(graph, card_id):
        target = ids.projected_id(part.id)
        if target in graph.cards:
            if (drift := library.projections.drifts.get(target)) and has_another_origin(graph, drift):
                raise Refusal(
                    f"{target} exists and was not projected from {part.id}. "
                    f"Rename it, or give it `from: {part.id}` to have it overwritten"
                )
        elif target in graph.former:
            raise Refusal(
                f"can't create {target}: it is under `formerly` in {graph.former[target]}. "
                f"Give {part.id} another ID with `kb rename`"
            )
        elif (
            target.casefold() in taken
            or len(target) > ids.MAX_LENGTH
            or (tree.root / _file_of(part)).exists()
        ):
            raise Refusal(f"can't create {target}: its ID or file name is taken, or is too long")


def has_another_origin(graph: Graph, drift: Drift) -> bool:
    """Whether the card has a part's projected ID, and was not projected from that part."""
    card = graph.cards[drift.card].card
    assert isinstance(card, Claim | Evidence)
    return "from" in drift.fields and (not card.origin or card.origin in graph.nodes)


def _file_of(part: Node) -> str:
    return posixpath.join(posixpath.dirname(part.file.document.file), f"{ids.projected_id(part.id)}.yaml")


def _new_card(graph: Graph, part: Node, card_id: str) -> str:
    fields = {"id": card_id, "title": title_from(graph, part)} | projected_fields(graph, part)
    header = f"# Projected from {part.id}. Change what it says there; fields that you add here are kept.\n"
    return header + yamlwrite.dump({name: value for name, value in fields.items() if value})


def _mended(graph: Graph, drift: Drift) -> str:
    file = graph.cards[drift.card]
    assert isinstance(file.card, Claim | Evidence)
    return yamlwrite.with_fields(file.document, differing_fields(graph, file.card, graph.nodes[drift.origin]))
