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
    """L_declared: the total weight of the required queries that a policy's declared queries don't answer.

    This audits a declaration. It doesn't show that the policy does what it declares.

    Parameters
    ----------
    required : mapping from str to float
        The weight of each required query, above 0.
    declared : iterable of str
        The queries that the policy declares.
    subsumes : mapping from str to iterable of str, optional
        For a query, the other queries that its answer also answers. Chains are followed.

    Returns
    -------
    DeclaredLoss
        It has the `loss`. `covered_by` maps each required query to a declared one that answers it, or to
        None.

    Raises
    ------
    ValueError
        If no query is required, a weight is not above 0, or one string is given in place of a list.

    Examples
    --------
    >>> from kb.methods.semantic_losses import declared_loss
    >>> result = declared_loss({"position": 2, "age": 3}, ["pose"], subsumes={"pose": ["position"]})
    >>> result.loss, result.covered_by
    (3.0, {'position': 'pose', 'age': None})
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
    """L_decision: how often a policy acts alike in two states that need different actions.

    Parameters
    ----------
    distance : array_like, shape (pairs,)
        The distance between the two actions of each pair. Pass only pairs that need different actions.
    epsilon : float
        Actions closer than this count as alike.
    clusters : array_like, shape (pairs,), optional
        A label for each pair. Pairs with the same label count as one unit, and may depend on each other.

    Returns
    -------
    DecisionLoss
        - `loss`: the share of pairs that are alike. With clusters, it is the mean of each cluster's share.
        - `low`, `high`: one-sided 95% bounds. They are exact for independent pairs, and Hoeffding's for
          clusters.
        - `collapsed`, `units`: the number of pairs that are alike, and of independent units.

    Raises
    ------
    ValueError
        If a distance is negative or not finite, `epsilon` is not above 0, or `clusters` has the wrong length.

    Examples
    --------
    >>> from kb.methods.semantic_losses import decision_loss
    >>> result = decision_loss([0.05, 0.5, 0.8, 0.9], epsilon=0.1)
    >>> result.loss, result.collapsed
    (0.25, 1)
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
