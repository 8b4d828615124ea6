"""From a structured state to what a policy sees, and from its proposal to the action applied."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import block_diag
from scipy.sparse.csgraph import connected_components

from kb.methods.bootstrap import Floats
from kb.methods.contract._arrays import frozen, moments, ranking
from kb.methods.contract.consumer import Consumer, Knobs, Reads
from kb.methods.contract.safety import Constraint, Filtered, safety_filter
from kb.methods.contract.state import Channel, State


@dataclass(frozen=True, eq=False)
class Residual:
    """The hypotheses that `topk` left out. Their moments come with `sufficient_stats`, if they have mass."""

    mass: float
    mean: Floats | None = None
    covariance: Floats | None = None
    llr: float | None = None


@dataclass(frozen=True, eq=False)
class Slot:
    """One channel as the policy sees it, heaviest hypothesis first. What a knob withholds is None."""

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


@dataclass(frozen=True, eq=False)
class PolicyInput:
    """The slots, in the consumer's order, and the one form of their dependence that the knob chose."""

    slots: Mapping[str, Slot]
    joint_covariance: Floats | None = None
    logit_bias: Floats | None = None
    groups: tuple[tuple[str, ...], ...] | None = None


class StateView:
    """A state that has passed the consumer's schema gate."""

    def __init__(self, state: State, consumer: Consumer) -> None:
        self.state = consumer.admit(state)
        self.consumer = consumer

    def project(self, knobs: Knobs, rng: np.random.Generator | None = None) -> PolicyInput:
        """`posterior_sample` needs `rng`, and takes one number a channel whatever the channel holds."""
        slots = {
            name: _slot(name, self.state.channels[name], reads, knobs, rng)
            for name, reads in self.consumer.channels.items()
        }
        if knobs.dependency == "ignore":
            return PolicyInput(slots)
        names = list(slots)
        matrix = np.eye(len(names))
        for (a, b), value in self.state.correlations.items():
            if a in slots and b in slots:
                matrix[names.index(a), names.index(b)] = matrix[names.index(b), names.index(a)] = value
        if knobs.dependency == "covariance_fusion":
            return PolicyInput(slots, joint_covariance=_joint(slots, matrix))
        if knobs.dependency == "hierarchical_mixture":
            count, labels = connected_components(matrix != 0, directed=False)
            groups = tuple(tuple(names[i] for i in np.flatnonzero(labels == g)) for g in range(count))
            return PolicyInput(slots, groups=groups)
        if self.consumer.relation_bias is None:
            raise ValueError("logit_bias_learned needs the consumer's `relation_bias`")
        return PolicyInput(slots, logit_bias=frozen(self.consumer.relation_bias(matrix), "the bias", 2))


def _slot(name: str, channel: Channel, reads: Reads, knobs: Knobs, rng: np.random.Generator | None) -> Slot:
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


def _joint(slots: Mapping[str, Slot], correlations: Floats) -> Floats:
    """Block (i, j) is ρᵢⱼ Σᵢ^½ Σⱼ^½, where Σ is the covariance of a slot's mixture."""
    blocks = [moments(slot.means, slot.covariances, slot.weights)[1] for slot in slots.values()]
    if len(blocks) == 1:
        return blocks[0]
    if np.linalg.eigvalsh(correlations).min() < -1e-9:
        raise ValueError("the correlations contradict each other: their matrix has a negative eigenvalue")
    names, edges = list(slots), np.cumsum([0, *map(len, blocks)])
    joint: Floats = block_diag(*blocks)
    for i, j in np.argwhere(np.triu(correlations, 1)):
        if blocks[i].shape != blocks[j].shape:
            raise ValueError(f"covariance_fusion needs {names[i]} and {names[j]} to have the same size")
        rows, columns = slice(*edges[i : i + 2]), slice(*edges[j : j + 2])
        joint[rows, columns] = correlations[i, j] * _root(blocks[i]) @ _root(blocks[j])
        joint[columns, rows] = joint[rows, columns].T
    return joint


def _root(covariance: Floats) -> Floats:
    values, vectors = np.linalg.eigh(covariance)
    root: Floats = (vectors * np.sqrt(values.clip(0))) @ vectors.T
    return root


@dataclass(frozen=True)
class ContractPolicy:
    """Schema gate, view, backbone and safety filter as one callable, which the battery can drive."""

    backbone: Callable[[PolicyInput, Any, np.random.Generator], ArrayLike]
    consumer: Consumer
    knobs: Knobs
    filter: Callable[[ArrayLike, Sequence[Constraint]], Filtered] = safety_filter

    def decide(self, state: State, observation: Any, rng: np.random.Generator) -> Filtered:
        """The action, with what the filter did and why."""
        view = StateView(state, self.consumer)
        proposal = self.backbone(view.project(self.knobs, rng), observation, rng)
        return self.filter(proposal, view.state.constraints)

    def __call__(self, state: State, observation: Any, rng: np.random.Generator) -> Floats | None:
        """The action to apply, or None to stop."""
        return self.decide(state, observation, rng).action
