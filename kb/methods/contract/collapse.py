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
    apply: Callable[[State], State]
    preserve: Callable[[State], State]
    """Moves the decision-relevant information to where `apply` won't remove it."""

    def null(self, state: State) -> State:
        """The state in the collapsed format, with the information kept."""
        return self.apply(self.preserve(state))


def hypotheses() -> Collapse:
    """Each mixture becomes one Gaussian with its moments. The null's is the most probable hypothesis."""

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
    """Every channel reads as fresh, healthy and available.

    The null first divides each covariance by the trust that the collapse is about to restore.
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
    """Sources and correlations are dropped. Dropping just one gives the arm for ΔJ_where or ΔJ_dep.

    The null first multiplies each covariance by 1 + Σ|ρ|, so that fusing the channels as if they were
    independent isn't overconfident. It can't keep the names of the sources.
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
    """Λ is dropped. The null first takes it into the weights by Bayes' rule."""

    def drop(_: str, channel: Channel) -> Channel:
        return replace(channel, belief=replace(channel.belief, llr=None))

    def update(_: str, channel: Channel) -> Channel:
        return replace(channel, belief=replace(channel.belief, weights=channel.belief.posterior(), llr=None))

    return Collapse(_each(drop), _each(update))


def _each(change: Callable[[str, Channel], Channel]) -> Callable[[State], State]:
    return lambda state: replace(state, channels={n: change(n, c) for n, c in state.channels.items()})


def _inflated(channel: Channel, factor: float) -> Channel:
    return replace(channel, belief=replace(channel.belief, covariances=channel.belief.covariances * factor))
