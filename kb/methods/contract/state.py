"""What an estimator hands to a policy: hypotheses, metadata, sources and constraints."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from kb.methods.bootstrap import Floats
from kb.methods.contract._arrays import frozen
from kb.methods.contract.safety import Constraint


@dataclass(frozen=True, eq=False)
class Belief:
    """A mixture of H Gaussian hypotheses in d dimensions. Its arrays are read-only copies.

    `Belief.gaussian(mean, covariance)` makes one with a single hypothesis.

    Parameters
    ----------
    means : array_like, shape (H, d)
    covariances : array_like, shape (H, d, d)
    weights : array_like, shape (H,)
        The probability of each hypothesis. They sum to 1.
    llr : array_like, shape (H,), optional
        Evidence that is not yet in the weights: log P(evidence | hypothesis), up to a constant. `posterior()`
        gives the weights with this evidence.

    Raises
    ------
    ValueError
        If the shapes don't fit, a number isn't finite, the weights are no distribution, or a covariance is
        not symmetric and positive semi-definite.

    Examples
    --------
    The evidence is three times as likely under the second hypothesis.

    >>> import math
    >>> from kb.methods.contract import Belief
    >>> belief = Belief([[0], [4]], [[[1]], [[1]]], weights=[0.5, 0.5], llr=[0, math.log(3)])
    >>> belief.posterior().round(6).tolist()
    [0.25, 0.75]
    """

    means: Floats
    covariances: Floats
    weights: Floats
    llr: Floats | None = None

    def __post_init__(self) -> None:
        for name, rank in (("means", 2), ("covariances", 3), ("weights", 1), ("llr", 1)):
            if name != "llr" or self.llr is not None:
                object.__setattr__(self, name, frozen(getattr(self, name), name, rank))
        count, size = self.means.shape
        lengths = {len(self.weights), count if self.llr is None else len(self.llr)}
        if self.covariances.shape != (count, size, size) or lengths != {count}:
            raise ValueError(
                f"{count} means of size {size} need covariances of shape {(count, size, size)}, "
                "and one weight and one llr each"
            )
        if self.weights.min() < 0 or abs(self.weights.sum() - 1) > 1e-6:
            raise ValueError("weights must not be negative, and must sum to 1")
        slack = 1e-6 * np.abs(self.covariances).max()
        skew = np.abs(self.covariances - self.covariances.mT).max()
        if skew > slack or np.linalg.eigvalsh(self.covariances).min() < -slack:
            raise ValueError("covariances must be symmetric and positive semi-definite")

    @classmethod
    def gaussian(cls, mean: ArrayLike, covariance: ArrayLike) -> "Belief":
        """A single hypothesis."""
        return cls(np.atleast_2d(mean), np.atleast_2d(covariance)[None], np.ones(1))

    def posterior(self) -> Floats:
        """The weights after Bayes' rule has taken in `llr`."""
        if self.llr is None:
            return self.weights
        with np.errstate(divide="ignore"):
            return np.asarray(softmax(np.log(self.weights) + self.llr))


@dataclass(frozen=True, eq=False)
class Channel:
    """One estimated quantity, such as a position, with what its estimator knows about its quality.

    Parameters
    ----------
    belief : Belief
        The estimate.
    age : float
        Seconds since the world was as the belief says. It includes the latency.
    latency : float
        Seconds that a value takes to arrive.
    health : float
        From 0 for a failed sensor to 1 for a healthy one.
    valid, available : bool
        Whether the value can be relied on, and whether the sensor's value is there at all.
    sources : tuple of str
        The sensors that contributed.

    Raises
    ------
    ValueError
        If `age` or `latency` is negative or not finite, or `health` is not from 0 to 1.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel
    >>> channel = Channel(Belief.gaussian([2], [[1]]), age=0.1, sources=("lidar",))
    >>> channel.belief.means.tolist(), channel.health
    ([[2.0]], 1)
    """

    belief: Belief
    age: float = 0
    latency: float = 0
    health: float = 1
    valid: bool = True
    available: bool = True
    sources: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not (0 <= self.age < math.inf and 0 <= self.latency < math.inf and 0 <= self.health <= 1):
            raise ValueError("age and latency must be finite and not negative, and health between 0 and 1")


@dataclass(frozen=True, eq=False)
class State:
    """Everything that the estimators tell a policy at one moment.

    Parameters
    ----------
    version : str
        The version of the state's schema. A `Consumer` reads one version.
    channels : mapping from str to Channel
        The estimated quantities, by name.
    correlations : mapping from (str, str) to float
        The correlation between the errors of two channels, from −1 to 1. Name each pair once.
    constraints : tuple of Constraint
        What the safety filter must enforce.

    Raises
    ------
    ValueError
        If a correlation is out of range or doesn't name two channels once, or two constraints share a name.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, State
    >>> belief = Belief.gaussian([2], [[1]])
    >>> state = State("v1", {"gap": Channel(belief)})
    >>> older = state.with_channel("gap", Channel(belief, age=0.5))
    >>> state.channels["gap"].age, older.channels["gap"].age
    (0, 0.5)
    """

    version: str
    channels: Mapping[str, Channel]
    correlations: Mapping[tuple[str, str], float] = field(default_factory=dict)
    constraints: tuple[Constraint, ...] = ()

    def __post_init__(self) -> None:
        for (a, b), value in self.correlations.items():
            if a == b or (b, a) in self.correlations or not {a, b} <= set(self.channels):
                raise ValueError(f"correlation ({a}, {b}) must name two channels of the state, once")
            if not -1 <= value <= 1:
                raise ValueError(f"correlation ({a}, {b}) must be between -1 and 1")
        if len({constraint.name for constraint in self.constraints}) < len(self.constraints):
            raise ValueError("two constraints have the same name")

    def with_channel(self, name: str, channel: Channel) -> "State":
        """A copy in which one existing channel is replaced."""
        if name not in self.channels:
            raise ValueError(f"the state has no channel `{name}`: it has {', '.join(self.channels)}")
        return replace(self, channels={**self.channels, name: channel})


@dataclass(frozen=True)
class TrustCurve:
    """How trust in a channel falls with age: health × 2^(−age/half_life − latency/latency_half_life).

    Call it with a channel to get the trust. A state can't set its own trust.

    Parameters
    ----------
    half_life, latency_half_life : float
        The seconds of age, and of latency, that halve the trust.
    floor : float
        The lowest trust, above 0 and at most 1. An invalid or unavailable channel gets this.

    Raises
    ------
    ValueError
        If a half-life is not above 0, or `floor` is out of range.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, TrustCurve
    >>> trust = TrustCurve(half_life=0.5)
    >>> trust(Channel(Belief.gaussian([2], [[1]]), age=1))
    0.25
    """

    half_life: float
    latency_half_life: float = math.inf
    floor: float = 1e-6

    def __post_init__(self) -> None:
        if not (self.half_life > 0 and self.latency_half_life > 0 and 0 < self.floor <= 1):
            raise ValueError("half-lives must be above 0, and the floor above 0 and at most 1")

    def __call__(self, channel: Channel) -> float:
        if not (channel.valid and channel.available):
            return self.floor
        halvings = channel.age / self.half_life + channel.latency / self.latency_half_life
        return max(self.floor, channel.health * math.pow(0.5, halvings))
