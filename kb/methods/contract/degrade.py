"""The six degradations, for augmentation.

Each says which fields it changes. A degradation doesn't leave its name on the channel, because a deployed
policy wouldn't be told it. It doesn't set the trust either, because the view derives that.
"""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from kb.methods.contract._arrays import frozen
from kb.methods.contract.state import Belief, Channel

__all__ = ["bias", "corruption", "latency", "mask", "missing", "stale"]


def mask(channel: Channel, prior: Belief) -> Channel:
    """Withholds a working sensor. It changes the belief, `available` and `sources`.

    Parameters
    ----------
    channel : Channel
    prior : Belief
        What is believed without the sensor.

    Returns
    -------
    Channel
        A copy that has `prior` as its belief, is not available, and has no sources.

    Raises
    ------
    ValueError
        If `prior` has another number of dimensions than the channel.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, degrade
    >>> masked = degrade.mask(Channel(Belief.gaussian([2], [[1]])), prior=Belief.gaussian([0], [[100]]))
    >>> masked.belief.means.tolist(), masked.available, masked.valid
    ([[0.0]], False, True)
    """
    return replace(channel, belief=_same_size(channel, prior), available=False, sources=())


def missing(channel: Channel, prior: Belief) -> Channel:
    """Makes the sensor fail. It changes what `mask` changes, and also `valid` and `health`.

    Parameters
    ----------
    channel, prior
        As in `mask`.

    Returns
    -------
    Channel
        A copy as from `mask`, which is also not valid and has a health of 0.

    Raises
    ------
    ValueError
        As `mask` does.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, degrade
    >>> failed = degrade.missing(Channel(Belief.gaussian([2], [[1]])), prior=Belief.gaussian([0], [[100]]))
    >>> failed.available, failed.valid, failed.health
    (False, False, 0)
    """
    return replace(mask(channel, prior), valid=False, health=0)


def stale(channel: Channel, seconds: float) -> Channel:
    """Holds the last value for longer. It changes only `age`.

    Parameters
    ----------
    channel : Channel
    seconds : float
        The time to add to the age.

    Returns
    -------
    Channel
        A changed copy.

    Raises
    ------
    ValueError
        If `seconds` is negative or not finite.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, degrade
    >>> degrade.stale(Channel(Belief.gaussian([2], [[1]]), age=0.25), seconds=0.5).age
    0.75
    """
    return replace(channel, age=channel.age + _amount(seconds, "seconds"))


def latency(channel: Channel, seconds: float, earlier: Belief) -> Channel:
    """Makes values arrive late. It changes `latency`, `age` and the belief.

    Parameters
    ----------
    channel : Channel
    seconds : float
        The delay, which is added to both the latency and the age.
    earlier : Belief
        The belief of `seconds` ago. It replaces the channel's belief.

    Returns
    -------
    Channel
        A changed copy.

    Raises
    ------
    ValueError
        If `seconds` is negative or not finite, or `earlier` has another number of dimensions than the
        channel.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, degrade
    >>> late = degrade.latency(Channel(Belief.gaussian([2], [[1]])), 0.5, Belief.gaussian([3], [[1]]))
    >>> late.latency, late.age, late.belief.means.tolist()
    (0.5, 0.5, [[3.0]])
    """
    delayed = stale(channel, seconds)
    return replace(delayed, latency=channel.latency + seconds, belief=_same_size(channel, earlier))


def bias(channel: Channel, offset: ArrayLike, *, noticed: bool) -> Channel:
    """Lets the calibration drift. It changes the means and, if noticed, the covariances and `valid`.

    Parameters
    ----------
    channel : Channel
    offset : array_like, shape (d,)
        Added to the mean of each hypothesis.
    noticed : bool
        The estimator knows of the drift. Then offset·offsetᵀ is added to each covariance, and the channel is
        not valid.

    Returns
    -------
    Channel
        A changed copy.

    Raises
    ------
    ValueError
        If `offset` has the wrong size, or holds NaN or infinity.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, degrade
    >>> drifted = degrade.bias(Channel(Belief.gaussian([2], [[1]])), offset=[3], noticed=True)
    >>> drifted.belief.means.tolist(), drifted.belief.covariances.tolist(), drifted.valid
    ([[5.0]], [[[10.0]]], False)
    """
    shift, belief = frozen(offset, "offset", 1), channel.belief
    if shift.shape != belief.means.shape[1:]:
        raise ValueError(f"offset must have the channel's size, {belief.means.shape[1]}")
    covariances = belief.covariances + np.outer(shift, shift) if noticed else belief.covariances
    moved = replace(belief, means=belief.means + shift, covariances=covariances)
    return replace(channel, belief=moved, valid=channel.valid and not noticed)


def corruption(channel: Channel, scale: float, rng: np.random.Generator, *, noticed: bool) -> Channel:
    """Adds Gaussian noise. It changes the means and, if noticed, the covariances, `valid` and `health`.

    Parameters
    ----------
    channel : Channel
    scale : float
        The standard deviation of the noise in each dimension.
    rng : numpy.random.Generator
        The source of the noise. All hypotheses get the same draw.
    noticed : bool
        The estimator knows of the noise. Then scale² is added to each variance, the channel is not valid, and
        its health is 0.

    Returns
    -------
    Channel
        A changed copy.

    Raises
    ------
    ValueError
        If `scale` is negative or not finite.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, degrade, shared_rng
    >>> noisy = degrade.corruption(Channel(Belief.gaussian([2], [[1]])), 2, shared_rng(0), noticed=True)
    >>> noisy.belief.covariances.tolist(), noisy.valid
    ([[[5.0]]], False)
    """
    belief = channel.belief
    size = belief.means.shape[1]
    means = belief.means + _amount(scale, "scale") * rng.standard_normal(size)
    if not noticed:
        return replace(channel, belief=replace(belief, means=means))
    widened = replace(belief, means=means, covariances=belief.covariances + scale**2 * np.eye(size))
    return replace(channel, belief=widened, valid=False, health=0)


def _amount(value: float, name: str) -> float:
    if not 0 <= value < math.inf:
        raise ValueError(f"{name} must be finite and not negative")
    return value


def _same_size(channel: Channel, belief: Belief) -> Belief:
    if belief.means.shape[1] != channel.belief.means.shape[1]:
        raise ValueError(f"the new belief must have the channel's size, {channel.belief.means.shape[1]}")
    return belief
