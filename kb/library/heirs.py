"""Which claims take on the bad news of another: its copies, and those that supersede it."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise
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
            unexcused = walk([start], self._unexcused_steps)
            reached = walk([start], lambda step: [*self._same(step), *self._successors(step)])
            self._heirs[start] = [
                self._heir(path_to(unexcused if claim in unexcused else reached, claim))
                for claim in reached
                if claim in self._graph.nodes
            ]
        return self._heirs[start]

    def _heir(self, way: list[str]) -> Heir:
        """Of several reasons on the way, the last one speaks for the heir."""
        excuses = (self._excuse(old, new) for old, new in pairwise(way) if new in self._successors(old))
        given = [excuse for excuse in excuses if excuse]
        claims = [step for step in way if step in self._graph.nodes]
        return Heir(way[-1], claims, given[-1] if given else None)

    def _unexcused_steps(self, step: str) -> list[str]:
        return [*self._same(step), *(new for new in self._successors(step) if not self._excuse(step, new))]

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

    def _successors(self, step: str) -> list[str]:
        graph = self._graph
        successors = graph.targets(step, "superseded_by")
        if ids.owner(step) != step:
            successors += [
                f"{new}/{ids.local(step)}" for new in graph.targets(ids.owner(step), "superseded_by")
            ]
        return [claim for claim in successors if claim in graph.nodes]

    def _excuse(self, old: str, new: str) -> Claim | None:
        """A reason that came along with a copy of the old card explains something else."""
        earlier_reasons = {"", *(reason_in(card.reason) for card in self._cards(old))}
        return next(
            (card for card in self._cards(new) if reason_in(card.reason) not in earlier_reasons), None
        )

    def _cards(self, claim: str) -> list[Claim]:
        """A theorem has no `reason`, so its projection speaks for it."""
        files = filter(None, map(self._graph.cards.get, self._projections.alike(claim)))
        return [file.card for file in files if isinstance(file.card, Claim)]
