"""The formalizations whose claims and evidence are missing, or have drifted."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from kb.app.next.tasks import Desk, Task
from kb.errors import Refusal
from kb.model import ids
from kb.model.config import FIDELITY
from kb.review.projection import Drift, projectable


def projection_tasks(desk: Desk) -> Iterator[tuple[Task, list[str]]]:
    """Each task, with the drifted cards that wait for it."""
    library, graph = desk.library, desk.library.graph
    drifts: dict[str, list[str]] = defaultdict(list)
    for drift in library.projections.drifts.values():
        if why := _beyond_projection(desk, drift):
            yield Task("project", (drift.card,), why), [drift.card]
        else:
            drifts[drift.formalization].append(drift.card)
    taken = {card.casefold() for card in (*graph.cards, *graph.former)}
    for card in graph.parts:
        targets = (ids.projected_id(part.id) for part in projectable(graph, card))
        missing, drifted = {target for target in targets if target not in graph.cards}, drifts[card]
        if library.gates.of(card)[FIDELITY].state != "signed":
            if drifted:
                yield Task("project", (card,), f"{FIDELITY} must be signed first"), drifted
        elif missing or drifted:
            counts = (("write", len(missing)), ("update", len(drifted)))
            why = " and ".join(f"{n} card{'s' * (n > 1)} to {verb}" for verb, n in counts if n)
            admit = partial(_admit, desk, card, missing, taken)
            yield Task("project", (card,), f"signed, with {why}", "", ("project", card), admit), drifted


def _beyond_projection(desk: Desk, drift: Drift) -> str:
    """Why `kb project` doesn't mend a drifted card."""
    if not drift.fields:
        return f"{drift.origin} is gone, so delete or rename this card"
    return (
        f"it has the projected ID of {drift.origin}, and another origin" if _clashes(desk, drift.card) else ""
    )


def _clashes(desk: Desk, card: str) -> bool:
    graph, drift = desk.library.graph, desk.library.projections.drifts.get(card)
    origin = getattr(graph.cards[card].card, "origin", "")
    return drift is not None and "from" in drift.fields and (not origin or origin in graph.nodes)


def _admit(desk: Desk, card: str, missing: set[str], taken: set[str]) -> None:
    desk.require_no_errors(card)
    graph = desk.library.graph
    folder = desk.tree.root / posixpath.dirname(graph.cards[card].document.file)
    for target in (ids.projected_id(part.id) for part in projectable(graph, card)):
        if target not in missing:
            if _clashes(desk, target):
                raise Refusal(f"{target} exists, and was not projected from it")
        elif (
            target.casefold() in taken or len(target) > ids.MAX_LENGTH or (folder / f"{target}.yaml").exists()
        ):
            raise Refusal(f"can't create {target}: its ID or file name is taken, or is too long")
