"""The six degradations, for augmentation.

Each says which fields it moves. None leaves its own name on the channel, since a deployed policy
wouldn't be told it, and none sets trust, which the view derives.
"""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from kb.methods.contract._arrays import frozen
from kb.methods.contract.state import Belief, Channel

__all__ = ["bias", "corruption", "latency", "mask", "missing", "stale"]


def mask(channel: Channel, prior: Belief) -> Channel:
    """A working sensor is withheld. Moves the belief (to `prior`), `available` and `sources`."""
    return replace(channel, belief=_same_size(channel, prior), available=False, sources=())


def missing(channel: Channel, prior: Belief) -> Channel:
    """The sensor has failed. Moves what `mask` does, and also `valid` and `health`."""
    return replace(mask(channel, prior), valid=False, health=0)


def stale(channel: Channel, seconds: float) -> Channel:
    """The last value is held for `seconds` more. Moves only `age`."""
    return replace(channel, age=channel.age + _amount(seconds, "seconds"))


def latency(channel: Channel, seconds: float, earlier: Belief) -> Channel:
    """Values arrive late. Moves `latency`, `age` and the belief (to `earlier`, that of `seconds` ago)."""
    delayed = stale(channel, seconds)
    return replace(delayed, latency=channel.latency + seconds, belief=_same_size(channel, earlier))


def bias(channel: Channel, offset: ArrayLike, *, noticed: bool) -> Channel:
    """Calibration drifts. Moves the means; if `noticed`, also covariances (+ offset offsetᵀ) and `valid`."""
    shift, belief = frozen(offset, "offset", 1), channel.belief
    if shift.shape != belief.means.shape[1:]:
        raise ValueError(f"offset must have the channel's size, {belief.means.shape[1]}")
    covariances = belief.covariances + noticed * np.outer(shift, shift)
    moved = replace(belief, means=belief.means + shift, covariances=covariances)
    return replace(channel, belief=moved, valid=channel.valid and not noticed)


def corruption(channel: Channel, scale: float, rng: np.random.Generator, *, noticed: bool) -> Channel:
    """Gaussian noise, one draw for all hypotheses, is added.

    Moves the means; if `noticed`, also covariances (+ scale² I), `valid` and `health`.
    """
    belief = channel.belief
    size = belief.means.shape[1]
    means = belief.means + _amount(scale, "scale") * rng.standard_normal(size)
    moved = replace(belief, means=means, covariances=belief.covariances + noticed * scale**2 * np.eye(size))
    return (
        replace(channel, belief=moved, valid=False, health=0) if noticed else replace(channel, belief=moved)
    )


def _amount(value: float, name: str) -> float:
    if not 0 <= value < math.inf:
        raise ValueError(f"{name} must be finite and not negative")
    return value


def _same_size(channel: Channel, belief: Belief) -> Belief:
    if belief.means.shape[1] != channel.belief.means.shape[1]:
        raise ValueError(f"the new belief must have the channel's size, {channel.belief.means.shape[1]}")
    return belief
