"""From a structured state to what a policy sees, and from its proposal to the action applied."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import block_diag
from scipy.sparse.csgraph import connected_components

from kb.methods.bootstrap import Floats
from kb.methods.contract._arrays import frozen, moments
from kb.methods.contract.consumer import Consumer, Knobs
from kb.methods.contract.safety import Constraint, Filtered, safety_filter
from kb.methods.contract.slots import Slot, slot_of
from kb.methods.contract.state import State


@dataclass(frozen=True, eq=False)
class PolicyInput:
    """A whole state as the policy sees it. The knob `dependency` sets at most one of the last three fields.

    Attributes
    ----------
    slots : mapping from str to Slot
        The channels, in the consumer's order.
    joint_covariance : ndarray or None
        The covariance of all the channels together, for "covariance_fusion".
    logit_bias : ndarray or None
        The result of the consumer's `relation_bias`, for "logit_bias_learned".
    groups : tuple of tuple of str, or None
        The groups of correlated channels, for "hierarchical_mixture".

    Examples
    --------
    Both standard deviations are 2, so a correlation of 0.5 gives a covariance of 2.

    >>> from kb.methods.contract import Belief, Channel, Consumer, Knobs
    >>> from kb.methods.contract import PolicyInput, Reads, State, StateView, TrustCurve
    >>> channel, reads = Channel(Belief.gaussian([0], [[4]])), Reads(TrustCurve(half_life=1))
    >>> state = State("v1", {"a": channel, "b": channel}, correlations={("a", "b"): 0.5})
    >>> seen = StateView(state, Consumer("v1", {"a": reads, "b": reads})).project(Knobs())
    >>> isinstance(seen, PolicyInput), seen.joint_covariance.tolist()
    (True, [[4.0, 2.0], [2.0, 4.0]])
    """

    slots: Mapping[str, Slot]
    joint_covariance: Floats | None = None
    logit_bias: Floats | None = None
    groups: tuple[tuple[str, ...], ...] | None = None


class StateView:
    """A state that a consumer has accepted. `project(knobs, rng)` gives the `PolicyInput` for it.

    Parameters
    ----------
    state : State
        If it has another version, the consumer's adapter converts it.
    consumer : Consumer
        What the policy declares that it reads.

    Raises
    ------
    SchemaError
        If the state lacks a channel, or has another version and there is no adapter. Also if the adapter
        gives the wrong version, or drops a constraint.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, Consumer, Knobs
    >>> from kb.methods.contract import Reads, State, StateView, TrustCurve
    >>> state = State("v1", {"gap": Channel(Belief([[0], [4]], [[[1]], [[1]]], weights=[0.25, 0.75]))})
    >>> view = StateView(state, Consumer("v1", {"gap": Reads(TrustCurve(half_life=1))}))
    >>> view.project(Knobs(mode="map")).slots["gap"].means.tolist()
    [[4.0]]
    """

    def __init__(self, state: State, consumer: Consumer) -> None:
        self.state = consumer.admit(state)
        self.consumer = consumer

    def project(self, knobs: Knobs, rng: np.random.Generator | None = None) -> PolicyInput:
        """`posterior_sample` needs `rng`, and takes one number a channel whatever the channel holds."""
        slots = {
            name: slot_of(name, self.state.channels[name], reads, knobs, rng)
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
            return PolicyInput(slots, joint_covariance=_joint_covariance(slots, matrix))
        if knobs.dependency == "hierarchical_mixture":
            count, labels = connected_components(matrix != 0, directed=False)
            groups = tuple(tuple(names[i] for i in np.flatnonzero(labels == g)) for g in range(count))
            return PolicyInput(slots, groups=groups)
        if self.consumer.relation_bias is None:
            raise ValueError("logit_bias_learned needs the consumer's `relation_bias`")
        return PolicyInput(slots, logit_bias=frozen(self.consumer.relation_bias(matrix), "the bias", 2))


def _joint_covariance(slots: Mapping[str, Slot], correlations: Floats) -> Floats:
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
        joint[rows, columns] = correlations[i, j] * _square_root(blocks[i]) @ _square_root(blocks[j])
        joint[columns, rows] = joint[rows, columns].T
    return joint


def _square_root(covariance: Floats) -> Floats:
    values, vectors = np.linalg.eigh(covariance)
    root: Floats = (vectors * np.sqrt(values.clip(0))) @ vectors.T
    return root


@dataclass(frozen=True)
class ContractPolicy:
    """A policy that checks the state, shows it to your backbone, and filters the action that it proposes.

    Call it as `policy(state, observation, rng)` to get the action, or None for a stop. `decide` takes the
    same arguments, and gives the filter's whole result.

    Parameters
    ----------
    backbone : callable
        From a `PolicyInput`, the raw observation and a random generator to the proposed action.
    consumer : Consumer
        What the policy declares that it reads.
    knobs : Knobs
        How the state is shown to the backbone.
    filter : callable
        From the proposal and the state's constraints to a `Filtered`.

    Examples
    --------
    The backbone proposes a speed of 9. The limit is 5, and the margin for "unknown" is 1.

    >>> from kb.methods.contract import Belief, Channel, Constraint, Consumer, ContractPolicy
    >>> from kb.methods.contract import Knobs, Reads, State, TrustCurve, shared_rng
    >>> limit = Constraint("speed", [1], bound=5, safe_margin=0, unknown_margin=1, unsafe_margin=2)
    >>> state = State("v1", {"gap": Channel(Belief.gaussian([2], [[1]]))}, constraints=(limit,))
    >>> consumer = Consumer("v1", {"gap": Reads(TrustCurve(half_life=1))})
    >>> policy = ContractPolicy(lambda seen, observation, rng: [9], consumer, Knobs())
    >>> policy(state, None, shared_rng(0)).round(6).tolist()
    [4.0]
    """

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
