"""Faults in the trace of a Lagrange multiplier."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import Flags, finite, vector
from kb.methods.bootstrap import Floats

Span = tuple[int, int]
"""The first and last index of a stretch of the trace."""


@dataclass(frozen=True)
class Trace:
    stuck: list[Span]
    spiking: list[Span]
    saturated: list[Span]
    responded: bool
    """Whether λ ever rose through a window over budget. If not, the trace doesn't show that it can."""
    ends_over_budget: bool
    """Whether the cost is over budget all through the last window."""


def multiplier_trace(
    multiplier: ArrayLike,
    cost: ArrayLike,
    budget: float,
    *,
    window: int,
    min_rise: float,
    near_zero: float,
    spike: float,
    saturation: float,
) -> Trace:
    """Finds where the Lagrange multiplier λ of one training run is stuck, spikes or is saturated.

    Parameters
    ----------
    multiplier, cost : array_like, shape (evaluations,)
        λ and the cost J_C at each evaluation, in order.
    budget : float
        The highest cost that is allowed.
    window : int
        How many evaluations in a row are looked at together. At least 2.
    min_rise : float
        λ is stuck if the cost is over budget for a whole window, and λ rises by no more than this.
    near_zero, spike : float
        λ spikes if it leaves `near_zero`, reaches `spike` and returns, and is away for at most a window.
    saturation : float
        λ is saturated if it is at least this for a whole window, and the mean cost there is over budget.

    Returns
    -------
    Trace
        - `stuck`, `spiking`, `saturated`: lists of stretches, each with its first and last index.
        - `responded`: whether λ ever rose in a window that was over budget.
        - `ends_over_budget`: whether the cost is over budget in all of the last window.

    Raises
    ------
    ValueError
        If the arrays differ in length, a number isn't finite, or λ or `min_rise` is negative. Also unless
        `window` ≥ 2 and 0 ≤ `near_zero` < `spike`, `saturation`.

    Examples
    --------
    The cost is always over budget, and λ starts to rise only after index 3.

    >>> from kb.methods.cmdp.multiplier import multiplier_trace
    >>> options = dict(window=3, min_rise=0.1, near_zero=0.01, spike=5, saturation=10)
    >>> trace = multiplier_trace([1, 1, 1, 1, 2, 3], cost=[30] * 6, budget=25, **options)
    >>> trace.stuck, trace.responded
    ([(0, 3)], True)
    """
    lam = vector("multiplier", multiplier)
    finite(budget=budget, min_rise=min_rise, near_zero=near_zero, spike=spike, saturation=saturation)
    excess = vector("cost", cost, len(lam)) - budget
    if lam.min() < 0:
        raise ValueError("a multiplier must be at least 0. Log λ itself, not its logarithm or raw parameter")
    if window < 2 or min_rise < 0 or not 0 <= near_zero < min(spike, saturation):
        raise ValueError("it must be that window ≥ 2, min_rise ≥ 0, and 0 ≤ near_zero < spike, saturation")
    spikes_so_far = np.concatenate([[0], (lam >= spike).cumsum()])
    spikes = [
        (first, last)
        for first, last in _spans(lam > near_zero)
        if first > 0
        and last < len(lam) - 1
        and last - first < window
        and spikes_so_far[last + 1] > spikes_so_far[first]
    ]
    if len(lam) < window:
        return Trace([], spikes, [], False, False)
    over = _window_sums(excess > 0, window) == window
    high = _window_sums(lam >= saturation, window) == window
    rose = lam[window - 1 :] - lam[: 1 - window] > min_rise
    return Trace(
        stuck=_covered(over & ~rose & ~high, window),
        spiking=spikes,
        saturated=_covered(high & (_window_sums(excess, window) > 0), window),
        responded=bool((over & rose).any()),
        ends_over_budget=bool(over[-1]),
    )


def _window_sums(values: ArrayLike, window: int) -> Floats:
    sums = np.concatenate([[0.0], np.cumsum(values)])
    return np.asarray(sums[window:] - sums[:-window])


def _spans(flags: Flags) -> list[Span]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return [(int(first), int(end) - 1) for first, end in edges.reshape(-1, 2)]


def _covered(starts: Flags, window: int) -> list[Span]:
    """The stretches that flagged windows cover, where windows that overlap or touch make one."""
    return _spans(_window_sums(np.pad(starts, window - 1), window) > 0)
