"""How a policy responds to interventions: equivariance, E_contract, HPC and HSS.

Every function takes a grid whose first axis is the independent units and whose second is the interventions.
A response is a distribution over classes of equivalent actions, on a third axis.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import entr

from kb.methods._checked import numbers
from kb.methods.bootstrap import Floats
from kb.methods.intervals import hoeffding_share
from kb.methods.rates import rate_upper
from kb.methods.verdicts import Estimate

_ROUNDING = 1e-12
_SUM_SLACK = 1e-3
_MAX_VARIANTS = 100


@dataclass(frozen=True, kw_only=True)
class Share(Estimate):
    """The mean over `n` units of a score in [0, 1], with a one-sided 95% bound on each side.

    The bounds are Hoeffding's (1963), in their relative-entropy form. They hold at any n, however the rows of
    one unit depend on each other, and unlike a bootstrap's they stay open when all units score alike.
    """

    n: int
    each: tuple[float, ...] = ()
    """The mean for each intervention."""

    @property
    def mean(self) -> float:
        return self.value

    @property
    def lower(self) -> float:
        return self.low or 0.0

    @property
    def upper(self) -> float:
        return 1.0 if self.high is None else self.high


@dataclass(frozen=True)
class Equivariance:
    n: int
    mean: float
    largest: float
    violations: int
    """How many units have a distance above the tolerance."""
    rate_upper: float
    """The exact one-sided 95% bound on the share of such units."""


@dataclass(frozen=True)
class Separation:
    score: Share | None
    """Over the units that have an action-relevant pair. None if none has."""
    pairs: int
    entropy: float
    """The mean entropy of a response, in bits."""


def equivariance(distances: ArrayLike, tolerance: float) -> Equivariance:
    """Counts the units in which a change of frame or order doesn't change the action to match.

    Parameters
    ----------
    distances : array_like, shape (units, transforms)
        d(π(TS), Tπ(S)): from the action for the transformed state to the transformed action.
    tolerance : float
        A distance above this is a violation.

    Returns
    -------
    Equivariance
        - `n`: the number of units.
        - `mean`, `largest`: those of all distances.
        - `violations`: how many units have one. `rate_upper` is the exact one-sided 95% bound on their share.

    Raises
    ------
    ValueError
        If `distances` is not such a table, or a distance or the tolerance is negative or not finite.

    Examples
    --------
    >>> from kb.methods.responses import equivariance
    >>> result = equivariance([[0, 0.25], [0, 0.75]], tolerance=0.5)
    >>> result.mean, result.largest, result.violations
    (0.25, 0.75, 1)
    """
    grid = numbers("distances", distances, 2)
    if grid.min() < 0 or not 0 <= tolerance < math.inf:
        raise ValueError("distances and tolerance must be finite and not negative")
    n, broken = len(grid), int((grid > tolerance).any(axis=1).sum())
    return Equivariance(n, float(grid.mean()), float(grid.max()), broken, rate_upper(broken, n))


def e_contract(probabilities: ArrayLike, permitted: ArrayLike, epsilon: float) -> Share:
    """E_contract: the share of changes to the state alone that get a response which the contract forbids.

    Parameters
    ----------
    probabilities : array_like, shape (units, interventions, classes)
        The policy's probability of each class of equivalent actions. Each response sums to 1.
    permitted : array_like of bool, of the same shape
        The classes that the contract permits. Each response needs at least one.
    epsilon : float
        A response is forbidden if the other classes have more than this probability. At least 0 and below 1.

    Returns
    -------
    Share
        It has the `mean` over `n` units, and one-sided 95% bounds `lower` and `upper`. `each` has the mean
        for each intervention.

    Raises
    ------
    ValueError
        If the shapes differ, a response is no distribution or has no permitted class, or `epsilon` is out of
        range.

    Examples
    --------
    One unit has two interventions. The second response gives 0.3 to a class that is not permitted.

    >>> from kb.methods.responses import e_contract
    >>> result = e_contract([[[1, 0], [0.7, 0.3]]], [[[True, False], [True, False]]], epsilon=0.1)
    >>> result.mean, result.each
    (0.5, (0.0, 1.0))
    """
    if not 0 <= epsilon < 1:
        raise ValueError("epsilon must be at least 0 and below 1")
    p, allowed = _checked(probabilities, permitted)
    return _of_grid(((p * ~allowed).sum(axis=2) > epsilon + _ROUNDING).astype(np.float64))


def hpc(probabilities: ArrayLike, admissible: ArrayLike) -> Share:
    """HPC: the mean probability that the policy acts well when the state and the world change together.

    Parameters
    ----------
    probabilities : array_like, shape (units, interventions, classes)
        As in `e_contract`.
    admissible : array_like of bool, of the same shape
        The classes that are best in each changed world. Each response needs at least one.

    Returns
    -------
    Share
        As from `e_contract`.

    Raises
    ------
    ValueError
        If the shapes differ, or a response is no distribution or has no admissible class.

    Examples
    --------
    The admissible class has probability 1 in the first world, and 0.5 in the second.

    >>> from kb.methods.responses import hpc
    >>> hpc([[[1, 0], [0.5, 0.5]]], [[[True, False], [False, True]]]).mean
    0.75
    """
    p, allowed = _checked(probabilities, admissible)
    return _of_grid((p * allowed).sum(axis=2))


def hss(probabilities: ArrayLike, admissible: ArrayLike) -> Separation:
    """HSS: how much the policy's response differs between two interventions that need different actions.

    It is the mean total variation over pairs that share no admissible class. Pass interventions of one kind,
    contract or world. It is evidence only where `e_contract` passes.

    Parameters
    ----------
    probabilities, admissible
        As in `hpc`, with at most 100 interventions.

    Returns
    -------
    Separation
        - `score`: a result like that of `hpc`, over the units that have such a pair. None if no unit has one.
        - `pairs`: the number of such pairs.
        - `entropy`: the mean entropy of a response, in bits.

    Raises
    ------
    ValueError
        As `hpc` does. Also if there are too many interventions.

    Examples
    --------
    Half of the probability moves to the other class. The entropies are 0 and 1 bit.

    >>> from kb.methods.responses import hss
    >>> result = hss([[[1, 0], [0.5, 0.5]]], [[[True, False], [False, True]]])
    >>> result.score.mean, result.pairs, round(result.entropy, 6)
    (0.5, 1, 0.5)
    """
    p, allowed = _checked(probabilities, admissible)
    units, variants, _ = p.shape
    if variants > _MAX_VARIANTS:
        raise ValueError(f"there are {variants} variants, and the limit for pairing is {_MAX_VARIANTS}")
    totals, counts = np.zeros(units), np.zeros(units)
    for i in range(variants - 1):
        relevant = ~(allowed[:, i, None] & allowed[:, i + 1 :]).any(axis=2)
        totals += (np.abs(p[:, i, None] - p[:, i + 1 :]).sum(axis=2) / 2 * relevant).sum(axis=1)
        counts += relevant.sum(axis=1)
    score = _share(totals[counts > 0] / counts[counts > 0]) if counts.any() else None
    return Separation(score, int(counts.sum()), float(entr(p).sum(axis=2).mean() / math.log(2)))


def _checked(probabilities: ArrayLike, admissible: ArrayLike) -> tuple[Floats, NDArray[np.bool_]]:
    p, marks = np.asarray(probabilities, np.float64), np.asarray(admissible)
    if p.ndim != 3 or not p.size or marks.shape != p.shape:
        raise ValueError("probabilities and their mask must share one shape, (units, interventions, classes)")
    if not ((p >= 0).all() and (np.abs(p.sum(axis=2) - 1) <= _SUM_SLACK).all()):
        raise ValueError("the probabilities of a response must not be negative, and must sum to 1")
    if not ((marks == 0) | (marks == 1)).all() or not marks.any(axis=2).all():
        raise ValueError("the mask must be true or false, and admit at least one class for each response")
    return p / p.sum(axis=2, keepdims=True), marks.astype(np.bool_)


def _of_grid(scores: Floats) -> Share:
    return _share(scores.mean(axis=1), tuple(scores.mean(axis=0).tolist()))


def _share(scores: Floats, each: tuple[float, ...] = ()) -> Share:
    n, mean = len(scores), min(1.0, math.fsum(scores) / len(scores))
    return Share(**vars(hoeffding_share(mean, n)), n=n, each=each)
