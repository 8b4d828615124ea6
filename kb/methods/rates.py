"""Exact (Clopper–Pearson) bounds on a rate, from independent trials."""

from scipy.special import betaincinv

from kb.methods.verdicts import Estimate


def rate_upper(events: int, trials: int, level: float = 0.95) -> float:
    """The one-sided upper bound. No event in 100 trials gives 0.0295."""
    if not 0 <= events <= trials or trials < 1 or not 0 < level < 1:
        raise ValueError("a rate needs 0 ≤ events ≤ trials, at least one trial, and a level between 0 and 1")
    return 1.0 if events == trials else float(betaincinv(events + 1, trials - events, level))


def rate_interval(events: int, trials: int, level: float = 0.95) -> tuple[float, float]:
    """The two-sided interval, with equal tails."""
    side = (1 + level) / 2
    return 1 - rate_upper(trials - events, trials, side), rate_upper(events, trials, side)


def rate_estimate(events: int, trials: int, level: float = 0.95) -> Estimate:
    """The rate, with its two-sided interval."""
    low, high = rate_interval(events, trials, level)
    return Estimate(events / trials, low, high, f"{100 * level:.4g}% exact interval")


def exact_share(events: int, trials: int) -> Estimate:
    return Estimate(events / trials, *rate_interval(events, trials, 0.9), "exact one-sided 95% bounds")
