"""What a policy declares that it reads, and the gate that holds a state to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args, get_origin, get_type_hints

from kb.methods.bootstrap import Floats
from kb.methods.contract.state import State, TrustCurve


class SchemaError(ValueError):
    """A state has a version that the consumer can't read, or lacks a channel that it needs.

    Examples
    --------
    >>> from kb.methods.contract import Consumer, Reads, SchemaError, State, TrustCurve
    >>> consumer = Consumer("v1", {"gap": Reads(TrustCurve(half_life=1))})
    >>> try:
    ...     consumer.admit(State("v1", channels={}))
    ... except SchemaError as error:
    ...     print(error)
    the state lacks the channels gap
    """


@dataclass(frozen=True)
class Knobs:
    """The choices of how `StateView.project` shows a state to a policy.

    Parameters
    ----------
    mode : {"map", "posterior_sample", "topk"}
        Show the likeliest hypothesis, one that is drawn by weight, or the k likeliest.
    topk_weight_mode : {"conditional", "raw"}
        Scale the k weights to a sum of 1, or leave them as they are.
    residual_mode : {"drop", "mass_only", "sufficient_stats"}
        Of the other hypotheses, show nothing, their total weight, or also their moments and likelihood.
    staleness : {"ignore", "parallel_field", "condition"}
        Hide age and latency, show them, or also predict the means forward in time.
    uncertainty : {"none", "conservative_inflation", "propagate"}
        Show each covariance Σ as it is, as Σ / trust, or as FΣFᵀ + Q.
    provenance : {"ignore", "harden"}
        Hide the sources, or show them.
    dependency : {"ignore", "logit_bias_learned", "covariance_fusion", "hierarchical_mixture"}
        Hide the correlations, or show them as biases on attention, a joint covariance, or groups of channels.
    negative_evidence : {"ignore", "condition", "belief_update"}
        Hide the belief's `llr`, show it, or take it into the weights.

    Raises
    ------
    ValueError
        If a value is not one of these.

    Examples
    --------
    >>> from kb.methods.contract import Knobs
    >>> knobs = Knobs(mode="map")
    >>> knobs.mode, knobs.staleness
    ('map', 'parallel_field')
    """

    mode: Literal["map", "posterior_sample", "topk"] = "topk"
    topk_weight_mode: Literal["conditional", "raw"] = "conditional"
    residual_mode: Literal["drop", "mass_only", "sufficient_stats"] = "mass_only"
    staleness: Literal["ignore", "parallel_field", "condition"] = "parallel_field"
    uncertainty: Literal["none", "conservative_inflation", "propagate"] = "conservative_inflation"
    provenance: Literal["ignore", "harden"] = "harden"
    dependency: Literal["ignore", "logit_bias_learned", "covariance_fusion", "hierarchical_mixture"] = (
        "covariance_fusion"
    )
    negative_evidence: Literal["ignore", "condition", "belief_update"] = "condition"

    def __post_init__(self) -> None:
        for name, hint in get_type_hints(type(self)).items():
            if get_origin(hint) is Literal and (value := getattr(self, name)) not in get_args(hint):
                raise ValueError(f"{name} is {value!r}, and must be one of {', '.join(get_args(hint))}")


@dataclass(frozen=True)
class Reads:
    """How a policy reads one channel.

    Parameters
    ----------
    trust : TrustCurve
        How its trust in the channel falls with age.
    k : int
        How many hypotheses the mode "topk" keeps.
    dynamics : callable, optional
        From elapsed seconds to the transition matrix F and the process noise Q, both of shape (d, d). The
        knobs `staleness="condition"` and `uncertainty="propagate"` need it.

    Raises
    ------
    ValueError
        If `k` is below 1.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, Reads, TrustCurve
    >>> reads = Reads(TrustCurve(half_life=1), k=2)
    >>> reads.trust(Channel(Belief.gaussian([2], [[1]]), age=1))
    0.5
    """

    trust: TrustCurve
    k: int = 1
    dynamics: Callable[[float], tuple[Floats, Floats]] | None = None

    def __post_init__(self) -> None:
        if self.k < 1:
            raise ValueError("k must be at least 1")


@dataclass(frozen=True)
class Consumer:
    """What a policy declares that it reads. `admit(state)` checks a state against this declaration.

    Parameters
    ----------
    version : str
        The version of the states that it reads.
    channels : mapping from str to Reads
        The channels that it needs, and how it reads each.
    adapters : mapping from str to callable
        For another version, the function that converts a `State` of that version.
    relation_bias : callable, optional
        The learned map from the channels' correlation matrix to biases on attention logits.

    Raises
    ------
    ValueError
        If there is no channel.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Channel, Consumer, Reads, State, TrustCurve
    >>> reads = {"gap": Reads(TrustCurve(half_life=1))}
    >>> consumer = Consumer("v2", reads, adapters={"v1": lambda old: State("v2", old.channels)})
    >>> consumer.admit(State("v1", {"gap": Channel(Belief.gaussian([2], [[1]]))})).version
    'v2'
    """

    version: str
    channels: Mapping[str, Reads]
    adapters: Mapping[str, Callable[[State], State]] = field(default_factory=dict)
    relation_bias: Callable[[Floats], Floats] | None = None

    def __post_init__(self) -> None:
        if not self.channels:
            raise ValueError("a consumer must read at least one channel")

    def admit(self, state: State) -> State:
        """The state in this consumer's version, or SchemaError. An adapter's output faces the same gate."""
        if state.version != self.version:
            if state.version not in self.adapters:
                raise SchemaError(
                    f"the state has version {state.version}, and the consumer reads {self.version}. "
                    "Declare an adapter for it"
                )
            adapted = self.adapters[state.version](state)
            if not isinstance(adapted, State) or adapted.version != self.version:
                raise SchemaError(f"the adapter must return a State of version {self.version}")
            if lost := {c.name for c in state.constraints} - {c.name for c in adapted.constraints}:
                raise SchemaError(f"the adapter dropped the constraints {', '.join(sorted(lost))}")
            state = adapted
        if missing := [name for name in self.channels if name not in state.channels]:
            raise SchemaError(f"the state lacks the channels {', '.join(missing)}")
        return state
