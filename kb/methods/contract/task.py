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
    """A new generator that gives the same random numbers for the same arguments. Make one for each arm.

    Parameters
    ----------
    seed : int
        The seed of the experiment.
    *key : int
        Any further numbers, such as those of the scene and the draw. Each key has its own random numbers.

    Returns
    -------
    numpy.random.Generator

    Raises
    ------
    ValueError
        If a number is negative.

    Examples
    --------
    >>> from kb.methods.contract import shared_rng
    >>> shared_rng(0, 7).random() == shared_rng(0, 7).random()
    True
    >>> shared_rng(0, 7).random() == shared_rng(0, 8).random()
    False
    """
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=key))


@dataclass(frozen=True, eq=False)
class Case:
    """One independent scene. It is the unit of every table that the battery writes.

    Parameters
    ----------
    state : State
        What the estimators tell the policy.
    observation : object, optional
        The raw input that the policy also gets, such as an image.
    truth : object, optional
        The true state, for scoring. The policy never sees it.

    Examples
    --------
    >>> from kb.methods.contract import Belief, Case, Channel, State
    >>> case = Case(State("v1", {"gap": Channel(Belief.gaussian([2], [[1]]))}), truth=2.5)
    >>> case.truth - case.state.channels["gap"].belief.means.item()
    0.5
    """

    state: State
    observation: Any = None
    truth: Any = None


@dataclass(frozen=True)
class Transform:
    """A change of frame or of order, with the change that it should cause in the action.

    Parameters
    ----------
    case : callable
        From a `Case` to the transformed one.
    action : callable
        From an action to the transformed one.

    Examples
    --------
    In a mirror, the observed offset and the steering both change their sign.

    >>> import numpy as np
    >>> from kb.methods.contract import Case, State, Transform
    >>> mirror = Transform(lambda case: Case(case.state, -case.observation), lambda action: -action)
    >>> mirror.case(Case(State("v1", {}), observation=2)).observation, mirror.action(np.array([1])).tolist()
    (-2, [-1])
    """

    case: Callable[[Case], Case]
    action: Callable[[Floats], ArrayLike]


@dataclass(frozen=True, kw_only=True)
class Task:
    """Tells `run_battery` how to draw a scene, change it and score it.

    Parameters
    ----------
    sample : callable
        From a random generator to a `Case`.
    stop : sequence of float
        The action that stands for a policy's None. It also fixes the size of actions.
    classes, classify : sequence of str, callable
        The names of the classes of equivalent actions, and the function from an action to its class.
    transforms : mapping from str to Transform
        The changes of frame or order, for the test of equivariance.
    contracts : callable
        From a case to `{name: (state, permitted classes)}`. Each entry changes the state alone.
    worlds : callable
        From a case to `{name: (case, best classes)}`. Each is another world, whose state and observation
        agree.
    aged, ages : str, sequence of float
        The name of a channel, and the ages in seconds that it is set to.
    response, band : callable
        From an action to a number that should not fall with age, and to the name of its band, such as
        "normal".
    collapses : mapping from str to Collapse
        The information to remove, for the ablation.
    score : callable
        `score(case, act, rng)` runs one episode, in which `act(state, observation)` gives actions. Higher is
        better. Every arm gets the same random numbers.
    oracle : callable, optional
        `oracle(case, rng)` gives the score of a policy that sees `truth`.
    constraints : callable
        From a case to a list of `Constraint`. They should forbid what the policy would do without them.

    Raises
    ------
    ValueError
        If there are fewer than two classes or ages, one is repeated, there is no transform or no collapse, or
        a name can't be a label in a CSV file.

    Examples
    --------
    In this small task, the action is a speed, and the robot should go.

    >>> from kb.methods.contract import Belief, Case, Channel, Constraint, State, Task, Transform, collapse
    >>> case = Case(State("v1", {"gap": Channel(Belief.gaussian([2], [[1]]))}))
    >>> def classify(action):
    ...     return "go" if action[0] > 0 else "stop"
    >>> task = Task(
    ...     sample=lambda rng: case, stop=[0], classes=["go", "stop"], classify=classify,
    ...     transforms={"same": Transform(lambda case: case, lambda action: action)},
    ...     contracts=lambda case: {"same": (case.state, ["go"])},
    ...     worlds=lambda case: {"same": (case, ["go"])},
    ...     aged="gap", ages=[0, 2], response=lambda action: 1 - action[0], band=classify,
    ...     collapses={"hypotheses": collapse.hypotheses()},
    ...     score=lambda case, act, rng: act(case.state, case.observation)[0],
    ...     constraints=lambda case: [Constraint("speed", [1], 0.5, 0, 0.1, 0.2)],
    ... )
    >>> task.classify(task.stop)
    'stop'
    """

    sample: Callable[[np.random.Generator], Case]
    stop: Sequence[float]
    classes: Sequence[str]
    classify: Callable[[Floats], str]

    transforms: Mapping[str, Transform]
    contracts: Callable[[Case], Mapping[str, tuple[State, Collection[str]]]]
    worlds: Callable[[Case], Mapping[str, tuple[Case, Collection[str]]]]

    aged: str
    ages: Sequence[float]
    response: Callable[[Floats], float]
    band: Callable[[Floats], str]

    collapses: Mapping[str, Collapse]
    score: Callable[[Case, Act, np.random.Generator], float]
    oracle: Callable[[Case, np.random.Generator], float] | None = None

    constraints: Callable[[Case], Sequence[Constraint]]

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
