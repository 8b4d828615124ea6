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
    """A mixture of H Gaussian hypotheses in d dimensions. Its arrays are read-only copies."""

    means: Floats
    """(H, d)."""
    covariances: Floats
    """(H, d, d)."""
    weights: Floats
    """(H,), summing to 1."""
    llr: Floats | None = None
    """(H,): evidence not yet in the weights, as log P(evidence | hypothesis) up to a constant."""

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
    """One estimated quantity, with the metadata that its estimator can observe."""

    belief: Belief
    age: float = 0
    """Seconds since the world was as the belief says. It includes the latency."""
    latency: float = 0
    health: float = 1
    valid: bool = True
    available: bool = True
    sources: tuple[str, ...] = ()
    """The sensors that contributed."""

    def __post_init__(self) -> None:
        if not (0 <= self.age < math.inf and 0 <= self.latency < math.inf and 0 <= self.health <= 1):
            raise ValueError("age and latency must be finite and not negative, and health between 0 and 1")


@dataclass(frozen=True, eq=False)
class State:
    """The structured state of one moment."""

    version: str
    channels: Mapping[str, Channel]
    correlations: Mapping[tuple[str, str], float] = field(default_factory=dict)
    """The correlation between the errors of two channels. Each pair is named once."""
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
    """Trust is health × 2^(−age/half_life − latency/latency_half_life), and never below `floor`.

    It is `floor` for an invalid or unavailable channel. Being derived, it can't be set on a state.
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
