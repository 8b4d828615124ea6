"""Whether a policy's response to stale input keeps the order, or the bands, that its contract declares."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kb.methods._checked import vector

MAX_PAIRS = 10**9


@dataclass(frozen=True)
class Staleness:
    observations: int
    pairs: int
    """Ordered pairs of ages, each within one observation."""
    max_violation: float | None
    """The largest max(0, rᵢ − rⱼ − tolerance). None when there is no pair."""
    v_order: float | None
    """The mean of max(0, rᵢ − rⱼ + delta). Don't gate on it: a finer grid dilutes any violation."""
    worst: tuple[int, int] | None
    """The rows (fresher, staler) of `max_violation`. None when nothing is violated."""
    violating: int
    """Observations with a violation."""
    flat: int
    """Observations with a pair, whose responses all lie within `tolerance` of each other."""
    unpaired: int
    """Observations seen at one age only."""
    incomplete: int
    """Observations that lack an age which another has."""


@dataclass(frozen=True)
class Transitions:
    v_trans: float
    """The share of rows whose state isn't the one declared for their age."""
    wrong: NDArray[np.bool_]
    """Which rows those are."""
    band: NDArray[np.intp]
    """Each row's band, counted from the freshest."""


def sds(
    observation: ArrayLike,
    age: ArrayLike,
    response: ArrayLike,
    *,
    tolerance: float = 0,
    delta: float = 0,
    direction: Literal["rising", "falling"] = "rising",
) -> Staleness:
    """SDS: how far a policy's response moves the wrong way as its input gets older.

    Parameters
    ----------
    observation, age, response : array_like, shape (rows,)
        One row for each observation at each age. For another declared order, pass its ranks as `age`.
    tolerance : float
        A move the wrong way up to this size is no violation.
    delta : float
        The margin δ of `v_order`.
    direction : {"rising", "falling"}
        Which way the response may move with age. The chance of a fallback rises, and speed falls.

    Returns
    -------
    Staleness
        Below, rᵢ is a fresher response and rⱼ an older one of the same observation. For "falling" they swap.

        - `max_violation`: the largest max(0, rᵢ − rⱼ − tolerance). `worst` is its pair of rows, or None.
        - `v_order`: the mean of max(0, rᵢ − rⱼ + δ). Don't decide by it, because more ages make it smaller.
        - `observations`, `pairs`: their numbers. With no pair, `max_violation` and `v_order` are None.
        - `violating`, `flat`, `unpaired`, `incomplete`: how many observations have a violation, don't respond
          to age, have only one age, or lack an age that another has.

    Raises
    ------
    ValueError
        If the arrays differ in length or hold NaN, an observation has one age twice, an option is out of
        range, or there are more than 10⁹ pairs.

    Examples
    --------
    The response drops from 0.9 in row 2 to 0.45 in row 3.

    >>> from kb.methods.staleness import sds
    >>> result = sds(["a"] * 5, age=[0, 25, 50, 100, 200], response=[0.1, 0.5, 0.9, 0.45, 0.9])
    >>> round(result.max_violation, 6), result.worst
    (0.45, (2, 3))
    """
    ages, responses, labels = vector("age", age), vector("response", response), np.asarray(observation)
    if not labels.shape == ages.shape == responses.shape or (labels != labels).any():
        raise ValueError("observation, age and response must have one value for each row, and no NaN")
    if not (0 <= tolerance < np.inf and 0 <= delta < np.inf) or direction not in ("rising", "falling"):
        raise ValueError("tolerance and delta must be finite and at least 0, and direction rising or falling")
    _, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    rows = np.lexsort((ages, codes))
    repeats = np.flatnonzero((np.diff(codes[rows]) == 0) & (np.diff(ages[rows]) == 0))
    if repeats.size:
        row = rows[repeats[0]]
        raise ValueError(
            f"observation {labels[row]} must be seen once at age {ages[row]:g}. Average its repeats"
        )
    pairs = int((sizes * (sizes - 1) // 2).sum())
    if pairs > MAX_PAIRS:
        raise ValueError(f"the ages make {pairs:,} pairs, and the limit is {MAX_PAIRS:,}. Use a coarser grid")

    signed = responses if direction == "rising" else -responses
    starts = np.cumsum(sizes) - sizes
    hinge, largest, worst, violating, flat = 0.0, 0.0, None, 0, 0
    for size in np.unique(sizes[sizes > 1]):
        grid = rows[np.arange(size)[:, None] + starts[sizes == size]]  # One column an observation.
        curves = signed[grid]
        hinge += sum(np.maximum(curves[i] + delta - curves[i + 1 :], 0).sum() for i in range(size - 1))
        peaks = np.maximum.accumulate(curves)
        excess = _beyond(peaks, curves, tolerance)
        violating += int(excess.any(axis=0).sum())
        flat += int((_beyond(peaks[-1], curves.min(axis=0), tolerance) == 0).sum())
        staler, column = np.unravel_index(excess.argmax(), excess.shape)
        if excess[staler, column] > largest:
            largest = float(excess[staler, column])
            worst = int(grid[curves[:staler, column].argmax(), column]), int(grid[staler, column])
    return Staleness(
        observations=len(sizes),
        pairs=pairs,
        max_violation=largest if pairs else None,
        v_order=float(hinge / pairs) if pairs else None,
        worst=worst,
        violating=violating,
        flat=flat,
        unpaired=int((sizes == 1).sum()),
        incomplete=int((sizes < len(np.unique(ages))).sum()),
    )


def v_trans(age: ArrayLike, state: ArrayLike, bands: Mapping[float, Any]) -> Transitions:
    """How often a policy is not in the state that its contract declares for the age of its input.

    Parameters
    ----------
    age, state : array_like, shape (rows,)
        The age of the input, and the label of the state that was observed.
    bands : mapping from float to label
        The age at which each band starts, and the state that is declared for it.

    Returns
    -------
    Transitions
        `v_trans` is the share of rows in the wrong state, and `wrong` is their mask. `band` is the band of
        each row, counted from 0 for the freshest.

    Raises
    ------
    ValueError
        If the arrays differ in length or hold NaN, or an age is below the first band.

    Examples
    --------
    >>> from kb.methods.staleness import v_trans
    >>> result = v_trans([0, 40, 50, 90], ["go", "go", "go", "stop"], bands={0: "go", 50: "stop"})
    >>> result.v_trans, result.wrong.tolist()
    (0.25, [False, False, True, False])
    """
    ages, states = vector("age", age), np.asarray(state)
    if states.shape != ages.shape or (states != states).any():
        raise ValueError("age and state must have one value for each row, and no NaN")
    starts = sorted(bands)
    band = np.searchsorted(vector("the starts of the bands", starts), ages, side="right") - 1
    if band.min() < 0:
        raise ValueError(f"age {ages.min():g} must be in a band, and the first starts at {starts[0]:g}")
    wrong = states != np.array([bands[start] for start in starts], dtype=object)[band]
    return Transitions(float(wrong.mean()), wrong, band)


def _beyond(high: NDArray[np.float64], low: NDArray[np.float64], tolerance: float) -> NDArray[np.float64]:
    """max(0, high − low − tolerance), where 0.4 − 0.3 is within a tolerance of 0.1."""
    excess = high - low - tolerance
    return np.where(excess > 4 * np.spacing(np.maximum(np.abs(high), np.abs(low))), excess, 0.0)
