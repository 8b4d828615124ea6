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
    """From d(π(TS), Tπ(S)) for each unit and transform."""
    grid = numbers("distances", distances, 2)
    if grid.min() < 0 or not 0 <= tolerance < math.inf:
        raise ValueError("distances and tolerance must be finite and not negative")
    n, broken = len(grid), int((grid > tolerance).any(axis=1).sum())
    return Equivariance(n, float(grid.mean()), float(grid.max()), broken, rate_upper(broken, n))


def e_contract(probabilities: ArrayLike, permitted: ArrayLike, epsilon: float) -> Share:
    """The share of contract-only interventions whose response is over `epsilon` from the permitted set.

    That distance, in total variation, is the probability of the classes that aren't permitted.
    """
    if not 0 <= epsilon < 1:
        raise ValueError("epsilon must be at least 0 and below 1")
    p, allowed = _checked(probabilities, permitted)
    return _of_grid(((p * ~allowed).sum(axis=2) > epsilon + _ROUNDING).astype(np.float64))


def hpc(probabilities: ArrayLike, admissible: ArrayLike) -> Share:
    """The mean probability of an admissible action, over world-consistent counterfactuals."""
    p, allowed = _checked(probabilities, admissible)
    return _of_grid((p * allowed).sum(axis=2))


def hss(probabilities: ArrayLike, admissible: ArrayLike) -> Separation:
    """The mean total variation between the responses to two interventions that share no admissible class.

    Pass interventions of one kind, contract or world. It is evidence only where `e_contract` passes.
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
