"""The formalizations whose claims and evidence are missing, or have drifted."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from kb.app.next.tasks import Task, TaskContext
from kb.app.project import has_another_origin, require_room, taken_ids
from kb.model import ids
from kb.model.config import FIDELITY
from kb.review.projection import Drift, projectable


def projection_tasks(context: TaskContext) -> Iterator[tuple[Task, list[str]]]:
    """Each task, with the drifted cards that wait for it."""
    library, graph = context.library, context.library.graph
    drifts: dict[str, list[str]] = defaultdict(list)
    for drift in library.projections.drifts.values():
        if why := _beyond_projection(context, drift):
            yield Task("project", (drift.card,), why), [drift.card]
        else:
            drifts[drift.formalization].append(drift.card)
    taken = taken_ids(graph)
    for card in graph.parts:
        targets = (ids.projected_id(part.id) for part in projectable(graph, card))
        missing, drifted = {target for target in targets if target not in graph.cards}, drifts[card]
        if library.gates.of(card)[FIDELITY].state != "signed":
            if drifted:
                yield Task("project", (card,), f"{FIDELITY} must be signed first"), drifted
        elif missing or drifted:
            counts = (("write", len(missing)), ("update", len(drifted)))
            why = " and ".join(f"{n} card{'s' * (n > 1)} to {verb}" for verb, n in counts if n)
            admit = partial(_admit, context, card, taken)
            yield Task("project", (card,), f"signed, with {why}", "", ("project", card), admit), drifted


def _beyond_projection(context: TaskContext, drift: Drift) -> str:
    """Why `kb project` doesn't mend a drifted card."""
    if not drift.fields:
        return f"{drift.origin} is gone, so delete or rename this card"
    if has_another_origin(context.library.graph, drift):
        return f"it has the projected ID of {drift.origin}, and another origin"
    return ""


def _admit(context: TaskContext, card: str, taken: set[str]) -> None:
    context.require_no_errors(card)
    require_room(context.tree, context.library, card, taken)
