"""The four collapses, each with its matched null.

A null first moves what the decision needs into the part of the state that survives, and then applies the
very same collapse. So the two arms share a format, and differ only in information.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from kb.methods.contract._arrays import moments, ranking
from kb.methods.contract.consumer import Consumer
from kb.methods.contract.state import Belief, Channel, State

__all__ = ["Collapse", "age", "hypotheses", "negative_evidence", "provenance"]


@dataclass(frozen=True)
class Collapse:
    """A way to remove information from a state. `null(state)` gives the same format with the information.

    Parameters
    ----------
    apply : callable
        From a `State` to the state without the information.
    preserve : callable
        From a `State` to one that has the information where `apply` won't remove it.

    Examples
    --------
    This one hides the age. Its null first adds the age to the variance.

    >>> from kb.methods.contract import Belief, Channel, State, collapse
    >>> def hide_age(state):
    ...     return state.with_channel("gap", Channel(state.channels["gap"].belief))
    >>> def widen(state):
    ...     gap = state.channels["gap"]
    ...     wider = Belief(gap.belief.means, gap.belief.covariances + gap.age, gap.belief.weights)
    ...     return state.with_channel("gap", Channel(wider, age=gap.age))
    >>> state = State("v1", {"gap": Channel(Belief.gaussian([2], [[1]]), age=3)})
    >>> gap = collapse.Collapse(apply=hide_age, preserve=widen).null(state).channels["gap"]
    >>> gap.age, gap.belief.covariances.tolist()
    (0, [[[4.0]]])
    """

    apply: Callable[[State], State]
    preserve: Callable[[State], State]

    def null(self, state: State) -> State:
        """The state in the collapsed format, with the information kept."""
        return self.apply(self.preserve(state))


def hypotheses() -> Collapse:
    """The collapse that turns each mixture into one Gaussian with the same mean and covariance.

    Returns
    -------
    Collapse
        Its null keeps only the likeliest hypothesis.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, State, collapse
    >>> state = State("v1", {"gap": Channel(Belief([[0], [4]], [[[1]], [[1]]], weights=[0.25, 0.75]))})
    >>> collapse.hypotheses().apply(state).channels["gap"].belief.means.tolist()
    [[3.0]]
    >>> collapse.hypotheses().null(state).channels["gap"].belief.means.tolist()
    [[4.0]]
    """

    def merge(_: str, channel: Channel) -> Channel:
        belief = channel.belief
        mean, covariance = moments(belief.means, belief.covariances, belief.posterior())
        llr = None if belief.llr is None else np.zeros(1)
        return replace(channel, belief=Belief(mean[None], covariance[None], np.ones(1), llr))

    def choose(_: str, channel: Channel) -> Channel:
        belief = channel.belief
        best = ranking(belief.means, belief.covariances, belief.posterior())[0]
        return replace(channel, belief=replace(belief, weights=np.eye(len(belief.weights))[best]))

    return Collapse(_each(merge), _each(choose))


def age(consumer: Consumer) -> Collapse:
    """The collapse that makes every channel look fresh, healthy and available.

    Parameters
    ----------
    consumer : Consumer
        Its trust curves say how much trust each channel had lost.

    Returns
    -------
    Collapse
        Its null first widens each covariance, by the factor by which the collapse raises the trust.

    Examples
    --------
    After one half-life the trust is 0.5, so the null doubles the variance.

    >>> from kb.methods.contract import Belief, Channel, Consumer, Reads, State, TrustCurve, collapse
    >>> consumer = Consumer("v1", {"gap": Reads(TrustCurve(half_life=1))})
    >>> state = State("v1", {"gap": Channel(Belief.gaussian([2], [[1]]), age=1)})
    >>> gap = collapse.age(consumer).null(state).channels["gap"]
    >>> gap.age, gap.belief.covariances.tolist()
    (0, [[[2.0]]])
    """

    def flatten(_: str, channel: Channel) -> Channel:
        return replace(channel, age=0, latency=0, health=1, available=True)

    def widen(name: str, channel: Channel) -> Channel:
        if name not in consumer.channels:
            return channel
        trust = consumer.channels[name].trust
        return _inflated(channel, trust(flatten(name, channel)) / trust(channel))

    return Collapse(_each(flatten), _each(widen))


def provenance(*, sources: bool = True, correlations: bool = True) -> Collapse:
    """The collapse that drops the sources of the channels, and their correlations.

    Parameters
    ----------
    sources, correlations : bool
        Whether to drop each. Drop only the sources for ΔJ_where, and only the correlations for ΔJ_dep.

    Returns
    -------
    Collapse
        If it drops correlations, its null first multiplies each covariance by 1 + Σ|ρ|. A policy that treats
        the channels as independent is then not too confident. The null can't keep the names of the sources.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, State, collapse
    >>> channel = Channel(Belief.gaussian([2], [[1]]))
    >>> state = State("v1", {"left": channel, "right": channel}, correlations={("left", "right"): 0.5})
    >>> null = collapse.provenance().null(state)
    >>> null.correlations, null.channels["left"].belief.covariances.tolist()
    ({}, [[[1.5]]])
    """

    def drop(state: State) -> State:
        if sources:
            state = _each(lambda _, channel: replace(channel, sources=()))(state)
        return replace(state, correlations={}) if correlations else state

    def widen(state: State) -> State:
        def shared(name: str) -> float:
            return sum(abs(value) for pair, value in state.correlations.items() if name in pair)

        return _each(lambda name, channel: _inflated(channel, 1 + shared(name)))(state)

    return Collapse(drop, widen if correlations else lambda state: state)


def negative_evidence() -> Collapse:
    """The collapse that drops Λ, which is the `llr` of each belief.

    Returns
    -------
    Collapse
        Its null first takes Λ into the weights, by Bayes' rule.

    Examples
    --------
    >>> import math
    >>> from kb.methods.contract import Belief, Channel, State, collapse
    >>> belief = Belief([[0], [4]], [[[1]], [[1]]], weights=[0.5, 0.5], llr=[0, math.log(3)])
    >>> null = collapse.negative_evidence().null(State("v1", {"gap": Channel(belief)})).channels["gap"]
    >>> null.belief.llr, null.belief.weights.round(6).tolist()
    (None, [0.25, 0.75])
    """

    def drop(_: str, channel: Channel) -> Channel:
        return replace(channel, belief=replace(channel.belief, llr=None))

    def update(_: str, channel: Channel) -> Channel:
        return replace(channel, belief=replace(channel.belief, weights=channel.belief.posterior(), llr=None))

    return Collapse(_each(drop), _each(update))


def _each(change: Callable[[str, Channel], Channel]) -> Callable[[State], State]:
    return lambda state: replace(state, channels={n: change(n, c) for n, c in state.channels.items()})


def _inflated(channel: Channel, factor: float) -> Channel:
    return replace(channel, belief=replace(channel.belief, covariances=channel.belief.covariances * factor))
