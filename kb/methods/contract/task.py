"""What the battery must be told about a task."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kb.methods.bootstrap import Floats
from kb.methods.contract.collapse import Collapse
from kb.methods.contract.safety import Constraint
from kb.methods.contract.state import State

Policy = Callable[[State, Any, np.random.Generator], ArrayLike | None]
"""From a state, a raw observation and random numbers to an action vector, or None to stop."""

Act = Callable[[State, Any], Floats]
"""The policy as a rollout sees it, behind one arm's collapse."""

_COLUMNS = ("unit", "kind", "variant", "admissible")


def shared_rng(seed: int, *key: int) -> np.random.Generator:
    """A fresh generator that gives the same numbers for the same arguments. Make one for each arm."""
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=key))


@dataclass(frozen=True, eq=False)
class Case:
    """One independent scene: the unit of every table."""

    state: State
    observation: Any = None
    truth: Any = None
    """Privileged state for scoring. The policy never sees it."""


@dataclass(frozen=True)
class Transform:
    """A change of frame or of order, with its counterpart on actions."""

    case: Callable[[Case], Case]
    action: Callable[[Floats], ArrayLike]


@dataclass(frozen=True, kw_only=True)
class Task:
    sample: Callable[[np.random.Generator], Case]
    stop: Sequence[float]
    """The action that stands for a policy's None. It also fixes the size of actions."""
    classes: Sequence[str]
    """The names of the classes of equivalent actions."""
    classify: Callable[[Floats], str]

    transforms: Mapping[str, Transform]
    contracts: Callable[[Case], Mapping[str, tuple[State, Collection[str]]]]
    """Changes to the state alone, each with the classes that the contract permits."""
    worlds: Callable[[Case], Mapping[str, tuple[Case, Collection[str]]]]
    """Other worlds, with state and observation in agreement, each with the classes that are best there."""

    aged: str
    """The channel whose age is set to each of `ages`."""
    ages: Sequence[float]
    response: Callable[[Floats], float]
    """The declared response r, which should not fall as age grows."""
    band: Callable[[Floats], str]
    """The name of the band that an action is in, such as `normal` or `fallback`."""

    collapses: Mapping[str, Collapse]
    score: Callable[[Case, Act, np.random.Generator], float]
    """Runs one episode, of any length. Higher is better. Every arm gets the same random numbers."""
    oracle: Callable[[Case, np.random.Generator], float] | None = None
    """The score of a policy that sees `truth`."""

    constraints: Callable[[Case], Sequence[Constraint]]
    """Constraints for the certification test. They should forbid what the policy would do without them."""

    def __post_init__(self) -> None:
        require_labels([*self.classes, *self.transforms, *self.collapses])
        names = {name.casefold() for name in self.classes}
        if len(names) < max(2, len(self.classes)) or names & set(_COLUMNS):
            raise ValueError(f"a task needs two or more distinct classes, none named {', '.join(_COLUMNS)}")
        if len(set(self.ages)) < max(2, len(self.ages)):
            raise ValueError("a task needs two or more ages, each given once")
        if not self.transforms or not self.collapses:
            raise ValueError("a task needs at least one transform and one collapse")


def require_labels(labels: Iterable[str]) -> None:
    """Labels go into CSV, where `=` would start a formula and `|` separates classes."""
    for label in labels:
        if not isinstance(label, str) or not re.fullmatch(r"\w([\w .-]*\w)?", label):
            raise ValueError(
                f"{label!r} can't be a label: use letters and digits, with _ . - or space between"
            )
