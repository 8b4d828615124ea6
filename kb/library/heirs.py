"""Which claims take on the bad news of another: its copies, and those that supersede it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from kb.checks.wordings import wording_of
from kb.graph import Graph, path_to, walk
from kb.model import ids
from kb.model.cards import Claim
from kb.model.links import CLAIM_KINDS
from kb.model.wording import reason_in
from kb.review.projection import Projections


class Heir(NamedTuple):
    claim: str
    path: list[str]
    """The claims through which the bad news reaches it, itself included."""
    excused_by: Claim | None
    """A claim on the way that supersedes another, and whose `reason` says why the bad news doesn't apply."""


class Heirs:
    """A wording's digest is a step between its copies. So a run can name a claim that has since gone."""

    def __init__(self, graph: Graph, projections: Projections) -> None:
        self._graph = graph
        self._projections = projections
        self._heirs: dict[str, list[Heir]] = {}

    def of(self, start: str) -> list[Heir]:
        """`start` is a claim, which is then the first, or the digest of a wording."""
        if start not in self._heirs:
            unexcused = walk(
                [start], lambda step: [*self._same(step), *self._successors(step, excused=False)]
            )
            reached = walk([start], lambda step: [*self._same(step), *self._successors(step, excused=True)])
            self._heirs[start] = [
                self._heir(claim, unexcused if claim in unexcused else reached, claim not in unexcused)
                for claim in reached
                if claim in self._graph.nodes
            ]
        return self._heirs[start]

    def _heir(self, claim: str, reached: dict[str, str | None], excused: bool) -> Heir:
        path = [step for step in path_to(reached, claim) if step in self._graph.nodes]
        return Heir(claim, path, next(filter(None, map(self._excuse, path[::-1]))) if excused else None)

    @cached_property
    def _wordings(self) -> dict[str, list[str]]:
        """From a claim to its wording, and from a wording to its claims."""
        steps = defaultdict(list)
        for node in self._graph.nodes.values():
            if node.kind in CLAIM_KINDS and (wording := wording_of(self._graph, node.id)):
                steps[node.id].append(wording)
                steps[wording].append(node.id)
        return steps

    def _same(self, step: str) -> list[str]:
        """A projection that has drifted no longer shares good news with its theorem. It shares the bad."""
        graph = self._graph
        return [*graph.targets(step, "from"), *graph.sources(step, "from"), *self._wordings.get(step, ())]

    def _successors(self, step: str, *, excused: bool) -> Iterator[str]:
        graph = self._graph
        successors = graph.targets(step, "superseded_by")
        if ids.owner(step) != step:
            successors += [
                f"{new}/{ids.local(step)}" for new in graph.targets(ids.owner(step), "superseded_by")
            ]
        return (
            claim for claim in successors if claim in graph.nodes and (excused or not self._excuse(claim))
        )

    def _excuse(self, claim: str) -> Claim | None:
        items = (self._graph.nodes[each].item for each in self._projections.alike(claim))
        return next((item for item in items if isinstance(item, Claim) and reason_in(item.reason)), None)
