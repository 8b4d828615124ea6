"""Conditional mutual information between labels, in bits: conditional retention and L_projection."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri

from kb.methods._checked import Codes
from kb.methods.bootstrap import Progress


@dataclass(frozen=True)
class Information:
    n: int
    strata: int
    """The distinct values of what is held fixed."""
    unrepeated: int
    """Rows that are alone in their stratum, and so show nothing."""
    testable: bool
    """Whether the contract side of the question varies within an observation. If not, nothing was tested."""
    plug_in: float
    """The estimate from counts, which is biased: in small strata it can find half a bit in noise."""
    baseline: float
    """The mean of `plug_in` when labels are shuffled within each stratum."""
    bits: float
    """`plug_in` − `baseline`. It can be below 0, and it understates the truth when strata are small."""
    p_value: float
    """Of the permutation test of conditional independence."""
    low: float
    """An approximate one-sided 95% lower bound. It is 0 unless `p_value` ≤ 0.05."""
    high: float
    """An approximate one-sided 95% upper bound, which allows for what small strata can hide."""


def retention(
    field: ArrayLike,
    representation: ArrayLike,
    observation: ArrayLike,
    *,
    permutations: int = 999,
    seed: int = 0,
    progress: Progress | None = None,
) -> Information:
    """How many bits of a field a representation keeps, beyond what the observation already gives.

    This is I(field; representation | observation). Turn a continuous representation into labels first. For
    example, use the class that a probe predicts on data that it wasn't trained on.

    Parameters
    ----------
    field, representation, observation : array_like, shape (n,) or (n, columns)
        One label, or one row of labels, for each independent draw. Observations must repeat.
    permutations, seed : int
        How many shuffles the permutation test makes (at least 19), and the seed of its random numbers.
    progress : callable, optional
        Called as `progress(done, total)` during the work.

    Returns
    -------
    Information
        - `bits`: the estimate, with approximate one-sided 95% bounds `low` and `high`. It is `plug_in`, the
          biased value from counts, minus `baseline`, the mean of that value over the shuffles.
        - `p_value`: that of the permutation test.
        - `n`, `strata`, `unrepeated`: the numbers of rows, of different observations, and of rows whose
          observation occurs only once.
        - `testable`: False if the field never varies within an observation. Then nothing was tested.

    Raises
    ------
    ValueError
        If the arrays are empty, differ in length or hold NaN, or if there are too few permutations.

    Examples
    --------
    The field is a fair coin, and the representation copies it. None of the 99 shuffles does as well.

    >>> from kb.methods.information import retention
    >>> coin = [0, 1] * 50
    >>> result = retention(coin, representation=coin, observation=["same"] * 100, permutations=99)
    >>> round(result.plug_in, 6), result.p_value
    (1.0, 0.01)
    """
    x, z, given = _encode(field, representation, observation)
    return _information(x, z, given, _varies(x, given), permutations, seed, progress)


def projection_loss(
    target: ArrayLike,
    state: ArrayLike,
    representation: ArrayLike,
    observation: ArrayLike,
    *,
    permutations: int = 999,
    seed: int = 0,
    progress: Progress | None = None,
) -> Information:
    """L_projection: how many bits about the target the state has and the representation has lost.

    This is I(target; state | representation, observation). To show that little is lost, use `high`. With few
    repeats, `bits` is near 0 whatever the encoder does.

    Parameters
    ----------
    target, state, representation, observation : array_like, shape (n,) or (n, columns)
        Labels, as in `retention`. Put the instruction in `observation`, as a second column.
    permutations, seed, progress
        As in `retention`.

    Returns
    -------
    Information
        As from `retention`. Here a stratum is a pair of representation and observation, and `testable` needs
        both the target and the state to vary within an observation.

    Raises
    ------
    ValueError
        As `retention` does.

    Examples
    --------
    The state is a fair coin that decides the target. A constant representation loses that one bit.

    >>> from kb.methods.information import projection_loss
    >>> coin, constant = [0, 1] * 50, [0] * 100
    >>> result = projection_loss(target=coin, state=coin, representation=constant, observation=constant)
    >>> round(result.plug_in, 6)
    1.0
    """
    y, s, z, seen = _encode(target, state, representation, observation)
    testable = _varies(y, seen) and _varies(s, seen)
    return _information(y, s, _join(z, seen), testable, permutations, seed, progress)


def _information(
    x: Codes, y: Codes, given: Codes, testable: bool, permutations: int, seed: int, progress: Progress | None
) -> Information:
    if permutations < 19:
        raise ValueError("there must be at least 19 permutations, or no p-value could reach 0.05")
    order = np.lexsort((y, x, given))  # So that the order of the rows doesn't change the shuffles.
    x, y, given = x[order], y[order], given[order]
    n, kinds, sizes = len(x), int(x.max()) + 1, np.bincount(given)
    with_y = _join(given, y)
    joint = _log_count(_join(with_y, x))
    pointwise = joint + _log_count(given) - _log_count(with_y) - _log_count(_join(given, x))
    plug_in = float(pointwise.mean())

    # A shuffle within strata keeps every margin, so only the joint counts change.
    rng, margins = np.random.default_rng(seed), plug_in - joint.mean()
    shuffled = np.empty(permutations)
    for done in range(permutations):
        counts = np.unique(with_y * kinds + x[np.argsort(given + rng.random(n) / 2)], return_counts=True)[1]
        shuffled[done] = margins + (counts * np.log2(counts)).sum() / n
        if progress:
            progress(done + 1, permutations)
    baseline = float(shuffled.mean())
    p_value = (1 + int((shuffled >= plug_in - 1e-12).sum())) / (1 + permutations)

    error = float(ndtri(0.95) * pointwise.std() / np.sqrt(n))
    # The most by which counts understate H(x | given), on average: ln(1 + χ²) bounds a divergence.
    sparse = float((sizes * np.log2(1 + (kinds - 1) / sizes)).sum() / n)
    # A kind of row with a share under 3/n may not have been drawn, and `error` knows nothing of it.
    rare = min(1.0, 3 / n)
    unseen = rare * float(np.log2(np.e * kinds / rare))
    return Information(
        n=n,
        strata=len(sizes),
        unrepeated=int((sizes == 1).sum()),
        testable=testable,
        plug_in=plug_in,
        baseline=baseline,
        bits=plug_in - baseline,
        p_value=p_value,
        low=max(0.0, plug_in - baseline - error - unseen) if p_value <= 0.05 else 0.0,
        high=plug_in + error + sparse + unseen,
    )


def _encode(*arguments: ArrayLike) -> list[Codes]:
    encoded = []
    for argument in arguments:
        labels = np.asarray(argument)
        if labels.ndim not in (1, 2) or not labels.size or (labels != labels).any():
            raise ValueError("labels must be a non-empty array of one or two dimensions, without NaN")
        codes = np.zeros(len(labels), np.intp)
        for column in labels.reshape(len(labels), -1).T:
            codes = _join(codes, np.unique(column, return_inverse=True)[1])
        encoded.append(codes)
    if len({len(codes) for codes in encoded}) > 1:
        raise ValueError("every argument must have one label for each row")
    return encoded


def _join(a: Codes, b: Codes) -> Codes:
    return np.unique(a * (b.max() + 1) + b, return_inverse=True)[1]


def _log_count(codes: Codes) -> NDArray[np.float64]:
    return np.log2(np.bincount(codes).astype(np.float64))[codes]


def _varies(x: Codes, given: Codes) -> bool:
    return bool(_join(given, x).max() > given.max())
