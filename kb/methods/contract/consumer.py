"""What a policy declares that it reads, and the gate that holds a state to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args, get_origin, get_type_hints

from kb.methods.bootstrap import Floats
from kb.methods.contract.state import State, TrustCurve


class SchemaError(ValueError):
    """The state isn't one that the consumer has declared it can read."""


@dataclass(frozen=True)
class Knobs:
    """How a state is read. The manual's page on the battery says what each value does."""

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
    """How one channel is read."""

    trust: TrustCurve
    k: int = 1
    """How many hypotheses `topk` keeps."""
    dynamics: Callable[[float], tuple[Floats, Floats]] | None = None
    """From elapsed seconds to the transition matrix F and the process noise Q."""

    def __post_init__(self) -> None:
        if self.k < 1:
            raise ValueError("k must be at least 1")


@dataclass(frozen=True)
class Consumer:
    """A policy's side of the contract."""

    version: str
    channels: Mapping[str, Reads]
    adapters: Mapping[str, Callable[[State], State]] = field(default_factory=dict)
    """For another version, the function that converts a state of that version."""
    relation_bias: Callable[[Floats], Floats] | None = None
    """The learned map from the channels' correlation matrix to biases on attention logits."""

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
