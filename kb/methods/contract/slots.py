"""One channel as a policy sees it, after the knobs have chosen what to show."""

from dataclasses import dataclass, replace

import numpy as np

from kb.methods.bootstrap import Floats
from kb.methods.contract._arrays import frozen, moments, ranking
from kb.methods.contract.consumer import Knobs, Reads
from kb.methods.contract.state import Channel


@dataclass(frozen=True, eq=False)
class Residual:
    """The hypotheses that the mode "topk" left out of a `Slot`.

    Attributes
    ----------
    mass : float
        Their total weight.
    mean, covariance : ndarray or None
        The moments of their mixture, with shapes (d,) and (d, d). They are None unless `residual_mode` is
        "sufficient_stats" and the mass is above 0.
    llr : float or None
        Their joint log-likelihood. It also needs the slot to show `llr`.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, Consumer, Knobs
    >>> from kb.methods.contract import Reads, State, StateView, TrustCurve
    >>> state = State("v1", {"gap": Channel(Belief([[0], [4]], [[[1]], [[1]]], weights=[0.25, 0.75]))})
    >>> view = StateView(state, Consumer("v1", {"gap": Reads(TrustCurve(half_life=1), k=1)}))
    >>> view.project(Knobs()).slots["gap"].residual
    Residual(mass=0.25, mean=None, covariance=None, llr=None)
    """

    mass: float
    mean: Floats | None = None
    covariance: Floats | None = None
    llr: float | None = None


@dataclass(frozen=True, eq=False)
class Slot:
    """One channel as the policy sees it. A field that the knobs withhold is None.

    Attributes
    ----------
    means, covariances, weights, llr : ndarray
        As in `Belief`, for the hypotheses that are shown. The likeliest is first.
    residual : Residual
        The hypotheses that "topk" left out.
    age, latency, health, valid, available, sources
        As in `Channel`.
    trust : float
        From the consumer's `TrustCurve`.

    Examples
    --------
    After one half-life the trust is 0.5. The default knobs divide the variance by it.

    >>> from kb.methods.contract import Belief, Channel, Consumer, Knobs
    >>> from kb.methods.contract import Reads, Slot, State, StateView, TrustCurve
    >>> state = State("v1", {"gap": Channel(Belief.gaussian([2], [[1]]), age=1)})
    >>> view = StateView(state, Consumer("v1", {"gap": Reads(TrustCurve(half_life=1))}))
    >>> slot = view.project(Knobs()).slots["gap"]
    >>> isinstance(slot, Slot), slot.trust, slot.covariances.tolist()
    (True, 0.5, [[[2.0]]])
    """

    means: Floats
    covariances: Floats
    weights: Floats
    residual: Residual | None
    llr: Floats | None
    age: float | None
    latency: float | None
    health: float
    valid: bool
    available: bool
    trust: float
    sources: tuple[str, ...] | None


def slot_of(name: str, channel: Channel, reads: Reads, knobs: Knobs, rng: np.random.Generator | None) -> Slot:
    timed = knobs.staleness != "ignore"
    if not timed:  # Otherwise age would still reach the policy through trust and covariance.
        channel = replace(channel, age=0, latency=0)
    belief, trust = channel.belief, reads.trust(channel)
    means, covariances = belief.means, belief.covariances
    if knobs.staleness == "condition" or knobs.uncertainty == "propagate":
        if reads.dynamics is None:
            raise ValueError(f"staleness `condition` and uncertainty `propagate` need dynamics for {name}")
        transition, noise = (frozen(m, f"the dynamics of {name}", 2) for m in reads.dynamics(channel.age))
        if not transition.shape == noise.shape == covariances.shape[1:]:
            raise ValueError(f"the dynamics of {name} must be two matrices of shape {covariances.shape[1:]}")
        if knobs.staleness == "condition":
            means = means @ transition.T
        if knobs.uncertainty == "propagate":
            covariances = transition @ covariances @ transition.T + noise
    if knobs.uncertainty == "conservative_inflation":
        covariances = covariances / trust

    weights = belief.posterior() if knobs.negative_evidence == "belief_update" else belief.weights
    # After an update Λ is withheld, or the policy would count it twice.
    llr = belief.llr if knobs.negative_evidence == "condition" else None
    order = ranking(means, covariances, weights)
    kept, shown, residual = order[:1], np.ones(1), None
    if knobs.mode == "posterior_sample":
        if rng is None:
            raise ValueError("posterior_sample needs `rng`: give every arm the same `shared_rng`")
        totals = np.cumsum(weights[order])
        kept = [order[np.searchsorted(totals, rng.random() * totals[-1])]]
    elif knobs.mode == "topk":
        kept, rest = order[: reads.k], order[reads.k :]
        shown = weights[kept] / (weights[kept].sum() if knobs.topk_weight_mode == "conditional" else 1)
        mass = float(weights[rest].sum())
        residual = None if knobs.residual_mode == "drop" else Residual(mass)
        if knobs.residual_mode == "sufficient_stats" and mass > 0:
            rest = [i for i in rest if weights[i] > 0]
            pooled = None if llr is None else np.logaddexp.reduce(llr[rest] + np.log(weights[rest] / mass))
            residual = Residual(mass, *moments(means[rest], covariances[rest], weights[rest]), pooled)
    return Slot(
        means=means[kept],
        covariances=covariances[kept],
        weights=shown,
        residual=residual,
        llr=None if llr is None else llr[kept],
        age=channel.age if timed else None,
        latency=channel.latency if timed else None,
        health=channel.health,
        valid=channel.valid,
        available=channel.available,
        trust=trust,
        sources=channel.sources if knobs.provenance == "harden" else None,
    )
