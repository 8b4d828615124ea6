"""What each claim waits for: reviews, projections and runs."""

from collections import defaultdict, deque
from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from kb.graph import Graph
from kb.library import CardState, Library
from kb.views.matrix import distinct_claims

Need = TypeVar("Need", bound=Hashable)

MOST_NEEDS = 10
"""How many needs of one claim are followed. To follow all would be quadratic on a long chain."""
_AWAITS_RESULTS = ("stale", "inconclusive", "reported", "untested")


@dataclass
class Waiters:
    """The claims that wait for one need."""

    only: list[str] = field(default_factory=list)
    """Those that wait for nothing else."""
    also: list[str] = field(default_factory=list)
    is_whole: bool = True
    """False when `also` may lack claims that have more than MOST_NEEDS."""


def waiters(
    library: Library, blocking: Mapping[str, Collection[Need]], running: Mapping[str, Need]
) -> dict[Need, Waiters]:
    """`blocking` has the needs of unsigned and drifted cards, and `running` of checks without a result."""
    inherited, dropped = _spread(library.graph, blocking)
    found: dict[Need, Waiters] = defaultdict(Waiters, {need: Waiters(is_whole=False) for need in dropped})
    for claim in _each_claim_once(library):
        state = library.state(claim)
        blocks = {need for node in (claim, *_blocked_checks(state)) for need in inherited.get(node, ())}
        runs = {running[history.check.id] for history in state.counted if history.check.id in running}
        # A review lifts `blocked` whether or not the checks have run. No run lifts it, or lifts bad news.
        deciding = runs if state.status in _AWAITS_RESULTS else blocks
        for need in blocks | runs:
            (found[need].only if deciding == {need} else found[need].also).append(claim)
    return found


def _spread(graph: Graph, own: Mapping[str, Collection[Need]]) -> tuple[dict[str, set[Need]], set[Need]]:
    """For each node, the needs of all that it rests on; and those that some node had no room for."""
    dropped = set()
    needs: dict[str, set[Need]] = defaultdict(set)
    queue = deque((card, need) for card in own for need in own[card])
    while queue:
        node, need = queue.popleft()
        if need in needs[node]:
            continue
        if len(needs[node]) == MOST_NEEDS:
            dropped.add(need)
        else:
            needs[node].add(need)
            queue.extend((above, need) for above in graph.carries(node))
    return needs, dropped


def _each_claim_once(library: Library) -> Iterator[str]:
    """A theorem goes by its projection, even by one that has drifted."""
    origins = {drift.origin for drift in library.projections.drifts.values()}
    return (claim for claim in distinct_claims(library) if claim not in origins)


def _blocked_checks(state: CardState) -> list[str]:
    return [dict(reason.details)["check"] for reason in state.reasons if reason.code == "check-gate"]
