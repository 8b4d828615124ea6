"""One-sided 95% bounds on a share: a rate of events, or a mean of scores from 0 to 1."""

import math

from scipy.special import rel_entr

from kb.methods.rates import rate_interval
from kb.methods.verdicts import Estimate


def exact_share(events: int, trials: int) -> Estimate:
    return Estimate(events / trials, *rate_interval(events, trials, 0.9), "exact one-sided 95% bounds")


def hoeffding_share(mean: float, units: float) -> Estimate:
    """Hoeffding's (1963) bounds in their relative-entropy form, which hold for any number of units."""
    return Estimate(mean, 1 - _upper(1 - mean, units), _upper(mean, units), "one-sided 95% Hoeffding bounds")


def _upper(mean: float, units: float) -> float:
    """The largest q with units·KL(mean ‖ q) ≤ ln 20."""
    from scipy.optimize import brentq

    def excess(q: float) -> float:
        return float(units * (rel_entr(mean, q) + rel_entr(1 - mean, 1 - q))) - math.log(20)

    top = math.nextafter(1, 0)  # The divergence is infinite at 1.
    return float(brentq(excess, mean, top, xtol=1e-15)) if mean < top and excess(top) > 0 else 1.0
