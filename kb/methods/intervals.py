"""Intervals that keep their level on few or skewed units. Every method decides by these."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from kb.methods.rates import rate_interval
from kb.methods.verdicts import Estimate


def mean_interval(values: ArrayLike, level: float = 0.95) -> Estimate:
    """The mean of independent units. Exact for 0/1 values, and otherwise never narrower than Student's."""
    x = np.asarray(values, dtype=np.float64)
    n, mean = len(x), float(x.mean())
    if np.isin(x, (0, 1)).all():
        return Estimate(mean, *rate_interval(int(x.sum()), n, level), f"{level:.0%} exact interval")
    if n < 2 or np.ptp(x) == 0:
        return Estimate(mean)
    t, spread = stdtrit(n - 1, (1 + level) / 2), x.std(ddof=1)
    skew = float(((x - mean) ** 3).mean() / x.std() ** 3)
    shift = skew * (2 * t**2 + 1) / (6 * np.sqrt(n))
    low, high = mean + spread / np.sqrt(n) * np.array([-t + min(shift, 0), t + max(shift, 0)])
    return Estimate(mean, float(low), float(high), f"{level:.0%} Student interval, widened for skew")
