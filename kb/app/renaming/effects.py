"""What a rename would do, found by reading the knowledge base as it would be afterwards."""

from dataclasses import dataclass

from kb.app.renaming.plan import Rename
from kb.errors import Refusal
from kb.library import Library
from kb.model import ids
from kb.model.findings import Unsound
from kb.model.records import Freeze, Review
from kb.status.failures import PastFailure
from kb.store.overlay import Overlay
from kb.views.comparison import Shift


@dataclass(frozen=True)
class Effects:
    lapsed: list[Review]
    stale: list[str]
    rejections: list[Review]
    """Those that stand, and follow a renamed card."""
    failures: list[PastFailure]
    """Those that would newly hold a claim back until they are given a reason."""
    claims: list[Shift]


def effects_of(before: Library, rename: Rename) -> Effects:
    """Raises Refusal when the rename would change a frozen card, or anything but IDs."""
    after = Library(Overlay(before.tree, {file: text for file, (_, text) in rename.texts.items()}))
    _guard(before, after, rename)
    lapsed, rejections = [], []
    for state in before.gates.every():
        later = after.gates.of(rename.of(state.card))[state.name]
        kept = {entry.digest for entry in (*later.current, *later.advisory)}
        lapsed += [entry.record for entry in (*state.current, *state.advisory) if entry.digest not in kept]
        rejections += [entry.record for entry in later.rejections if later.card != state.card]
    checks = (card for card in before.graph.cards if ids.kind_of(card) == "VER")
    held = _holding(before)
    return Effects(
        lapsed=lapsed,
        stale=[
            check
            for check in checks
            if before.histories.of(check).current and not after.histories.of(rename.of(check)).current
        ],
        rejections=rejections,
        failures=[failure for digest, failure in _holding(after).items() if digest not in held],
        claims=[
            Shift(claim.node.id, claim.status, status, [])
            for claim in before.claims()
            # Halfway through a rename, its broken links make the statuses meaningless.
            if not before.structural_errors
            and (status := after.state(rename.of(claim.node.id)).status) != claim.status
        ],
    )


def _holding(library: Library) -> dict[str, PastFailure]:
    failures = (failure for claim in library.failures.claims for failure in library.state(claim).failures)
    return {failure.entry.digest: failure for failure in failures if failure.holds}


def _guard(before: Library, after: Library, rename: Rename) -> None:
    graph = after.graph
    # Links to other old IDs hide nothing, and each is mended by running its own rename again.
    outdated = {
        graph.nodes[link.source].place_of(link)
        for link in graph.broken
        if link.target not in graph.nodes and graph.current(link.typed, ids.owner(link.source)) in graph.nodes
    }
    errors = [error for error in after.structural_errors if error.place not in outdated]
    if errors and before.structural_errors:
        raise Unsound(before.structural_errors)
    for node in before.graph.nodes.values():
        later = after.graph.nodes.get(rename.of(node.id))
        wanted = [rename.target_of(before.graph, link) for link in node.links]
        if later is None or not later.file.whole or [link.target for link in later.links] != wanted:
            raise Refusal(
                f"the links of {node.id}, in {node.file.document.file}, would no longer mean the same. "
                "A part may hide a card of the same ID, or an ID is written with escapes"
            )
    for freeze in (entry.record for entry in before.ledger.every(Freeze)):
        node_then = before.graph.nodes.get(freeze.card)
        if (
            node_then and node_then.fingerprint != after.graph.nodes[rename.of(freeze.card)].fingerprint
        ) or not rename.texts.keys().isdisjoint(freeze.binds.files):
            raise Refusal(
                f"this would change {freeze.card}, which is frozen. What it names keeps its ID"
                if freeze.card not in rename.ids
                else f"{freeze.card} is frozen, so it keeps its ID. A new card may amend it"
            )
    if errors:
        raise Refusal(f"this would leave an error in {errors[0].place.file}: {errors[0].message}")
