"""Exact (Clopper–Pearson) bounds on a rate, from independent trials."""

from scipy.special import betaincinv

from kb.methods.verdicts import Estimate


def rate_upper(events: int, trials: int, level: float = 0.95) -> float:
    """The exact (Clopper–Pearson) one-sided upper bound on a rate.

    Parameters
    ----------
    events, trials : int
        The event happened in `events` of `trials` independent trials.
    level : float
        The confidence level, between 0 and 1.

    Returns
    -------
    float
        The bound, from 0 to 1.

    Raises
    ------
    ValueError
        If there is no trial, `events` is not from 0 to `trials`, or `level` is not between 0 and 1.

    Examples
    --------
    No event in 100 trials gives 1 − 0.05^(1/100), not 0.

    >>> from kb.methods.rates import rate_upper
    >>> round(rate_upper(0, 100), 4)
    0.0295
    """
    if not 0 <= events <= trials or trials < 1 or not 0 < level < 1:
        raise ValueError("a rate needs 0 ≤ events ≤ trials, at least one trial, and a level between 0 and 1")
    return 1.0 if events == trials else float(betaincinv(events + 1, trials - events, level))


def rate_interval(events: int, trials: int, level: float = 0.95) -> tuple[float, float]:
    """The exact (Clopper–Pearson) two-sided interval for a rate, with equal tails.

    Parameters
    ----------
    events, trials : int
        The event happened in `events` of `trials` independent trials.
    level : float
        The confidence level, between 0 and 1.

    Returns
    -------
    (float, float)
        The low end and the high end, from 0 to 1.

    Raises
    ------
    ValueError
        If there is no trial, `events` is not from 0 to `trials`, or `level` is not between 0 and 1.

    Examples
    --------
    With no event in 10 trials, the high end is 1 − 0.025^(1/10).

    >>> from kb.methods.rates import rate_interval
    >>> low, high = rate_interval(0, 10)
    >>> low, round(high, 4)
    (0.0, 0.3085)
    """
    if not 0 < level < 1:
        raise ValueError("the level must lie between 0 and 1")
    side = (1 + level) / 2
    return 1 - rate_upper(trials - events, trials, side), rate_upper(events, trials, side)


def rate_estimate(events: int, trials: int, level: float = 0.95) -> Estimate:
    """The rate, with its two-sided interval."""
    low, high = rate_interval(events, trials, level)
    return Estimate(events / trials, low, high, f"{100 * level:.4g}% exact interval")


def exact_share(events: int, trials: int) -> Estimate:
    return Estimate(events / trials, *rate_interval(events, trials, 0.9), "exact one-sided 95% bounds")
