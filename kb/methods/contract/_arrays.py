"""Array helpers shared by the package."""

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import numbers
from kb.methods.bootstrap import Floats


def frozen(value: ArrayLike, name: str, rank: int) -> Floats:
    """A finite, read-only copy, so that one arm of an experiment can't alter the input of the next."""
    array = numbers(name, value, rank).copy(order="K")
    array.flags.writeable = False
    return array


def moments(means: Floats, covariances: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The mean and covariance of a mixture, whose weights need not sum to 1."""
    shares = weights / weights.sum()
    mean = shares @ means
    gaps = means - mean
    return mean, np.einsum("h,hij->ij", shares, covariances + gaps[:, :, None] * gaps[:, None, :])


def ranking(means: Floats, covariances: Floats, weights: Floats) -> list[int]:
    """Heaviest first. Ties go by content, so the order in which hypotheses are listed never matters."""
    keys = np.column_stack([-weights, means, covariances.reshape(len(means), -1)]).tolist()
    return sorted(range(len(keys)), key=keys.__getitem__)
