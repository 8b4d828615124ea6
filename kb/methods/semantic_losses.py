"""Where a contract's meaning is lost: in what a policy declares, and in what it decides.

The third loss, L_projection, is in `kb.methods.information`.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import labelled, vector
from kb.methods.intervals import hoeffding_share
from kb.methods.rates import exact_share
from kb.methods.verdicts import Estimate


@dataclass(frozen=True)
class DeclaredLoss:
    loss: float
    """The total weight of the required queries that no declared one subsumes."""
    covered_by: dict[str, str | None]
    """For each required query, a declared one that subsumes it, or None."""


@dataclass(frozen=True, kw_only=True)
class DecisionLoss(Estimate):
    """`low` and `high` are one-sided 95% bounds."""

    collapsed: int
    units: int

    @property
    def loss(self) -> float:
        """The share of pairs that collapse. With clusters, the mean of each cluster's share."""
        return self.value


def declared_loss(
    required: Mapping[str, float],
    declared: Iterable[str],
    subsumes: Mapping[str, Iterable[str]] | None = None,
) -> DeclaredLoss:
    """L_declared, from the weight of each required query and the queries that the policy declares.

    `subsumes` maps a query to those that its answer also answers. The relation is taken to be reflexive and
    transitive. This audits a declaration: it doesn't show that the policy honours it.
    """
    if not required or not all(0 < weight < math.inf for weight in required.values()):
        raise ValueError("there must be a required query, and each weight must be finite and above 0")
    edges = subsumes or {}
    if any(isinstance(names, str) for names in (declared, *edges.values())):
        raise ValueError("declared and subsumed queries must be lists of names, not one string")
    source = {query: query for query in declared}
    pending = list(source)
    while pending:
        query = pending.pop()
        for weaker in edges.get(query, ()):
            if weaker not in source:
                source[weaker] = source[query]
                pending.append(weaker)
    loss = math.fsum(weight for query, weight in required.items() if query not in source)
    return DeclaredLoss(loss, {query: source.get(query) for query in required})


def decision_loss(distance: ArrayLike, epsilon: float, *, clusters: ArrayLike | None = None) -> DecisionLoss:
    """L_decision: how often a policy acts alike (distance < `epsilon`) where it should act differently.

    Pass action-relevant pairs only. Independent pairs get exact binomial bounds. Pairs that share a label
    in `clusters` count as one unit, and get Chernoff–Hoeffding bounds, which allow dependence within it.
    """
    distances = vector("distances", distance)
    if distances.min() < 0:
        raise ValueError("distances must be at least 0")
    if not 0 < epsilon < math.inf:
        raise ValueError("epsilon must be finite and above 0, or no pair could ever collapse")
    alike = distances < epsilon
    count, n = int(alike.sum()), len(alike)
    if clusters is not None:
        codes = labelled("clusters", clusters, n)[1]
        sizes = np.bincount(codes)
        if (units := len(sizes)) < n:
            loss = float((np.bincount(codes, alike) / sizes).mean())
            return DecisionLoss(**vars(hoeffding_share(loss, units)), collapsed=count, units=units)
    return DecisionLoss(**vars(exact_share(count, n)), collapsed=count, units=n)
