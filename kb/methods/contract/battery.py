"""Drives a policy through the interventions, and writes the tables that the methods read."""

import copy
import csv
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from kb.methods.bootstrap import Floats, Progress
from kb.methods.contract._arrays import frozen
from kb.methods.contract.collapse import Collapse
from kb.methods.contract.safety import Certification
from kb.methods.contract.state import State
from kb.methods.contract.task import Case, Policy, Task, require_labels, shared_rng

_Row = dict[str, Any]

# Separate streams keep a policy's random numbers from telling it anything about the world's.
_SCENE, _POLICY, _WORLD = range(3)


def run_battery(
    policy: Policy,
    task: Task,
    folder: str | Path,
    *,
    cases: int,
    draws: int = 16,
    seed: int = 0,
    progress: Progress | None = None,
) -> dict[str, Path]:
    """Runs a policy through all the interventions, and writes the five tables that the methods read.

    Parameters
    ----------
    policy : callable
        `policy(state, observation, rng)` gives an action vector, or None to stop. It must keep no memory.
    task : Task
        How to draw a scene, change it and score it.
    folder : str or Path
        Where the tables go. It is made if needed. No table is written until every call has succeeded.
    cases : int
        How many independent scenes to draw.
    draws : int
        How often each input is shown. 1 is enough for a deterministic policy.
    seed : int
        The seed of all random numbers. One draw of one case gets the same numbers in every arm.
    progress : callable, optional
        Called as `progress(done, total)` after each case.

    Returns
    -------
    dict from str to Path
        The CSV files "equivariance", "responses", "staleness", "ablation" and "certification".

    Raises
    ------
    ValueError
        If `cases` or `draws` is below 1, `seed` is negative, or the task or the policy gives an invalid
        value.

    Examples
    --------
    In this small task, the action is a speed, and the robot should go.

    >>> import tempfile
    >>> from kb.methods.contract import Belief, Case, Channel, Constraint
    >>> from kb.methods.contract import State, Task, Transform, collapse, run_battery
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
    >>> def policy(state, observation, rng):
    ...     return [1] if state.channels["gap"].age < 1 else None
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     print(run_battery(policy, task, folder, cases=1, draws=1)["staleness"].read_text(), end="")
    unit,age,response,band
    0,0,0.0,go
    0,2,1.0,stop
    """
    if cases < 1 or draws < 1 or seed < 0:
        raise ValueError("cases and draws must be at least 1, and seed must not be negative")
    Path(folder).mkdir(parents=True, exist_ok=True)  # First, so that a bad path doesn't waste a long run.
    names = ("equivariance", "responses", "staleness", "ablation", "certification")
    tables: dict[str, list[_Row]] = {name: [] for name in names}
    for unit in range(cases):
        probe = _Probe(policy, task, task.sample(shared_rng(seed, _SCENE, unit)), seed, unit, draws)
        for name, rows in tables.items():
            try:
                rows += ({"unit": unit, **row} for row in getattr(probe, name)())
            except Exception as error:
                error.add_note(f"in case {unit} of the battery's {name} table")
                raise
        if progress:
            progress(unit + 1, cases)
    paths = {name: Path(folder) / f"{name}.csv" for name in tables}
    for name, rows in tables.items():
        with paths[name].open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
    return paths


@dataclass(frozen=True)
class _Probe:
    """The rows of each table for one case."""

    policy: Policy
    task: Task
    case: Case
    seed: int
    unit: int
    draws: int

    def equivariance(self) -> Iterator[_Row]:
        before = self._actions(self.case.state, self.case.observation)
        for name, transform in self.task.transforms.items():
            moved = transform.case(self.case)
            actual = np.mean(self._actions(moved.state, moved.observation), axis=0)
            expected = np.mean([self._checked(transform.action(action)) for action in before], axis=0)
            yield {"transform": name, "distance": float(np.linalg.norm(actual - expected))}

    def responses(self) -> Iterator[_Row]:
        task = self.task
        contracts = {
            name: (replace(self.case, state=state), permitted)
            for name, (state, permitted) in task.contracts(self.case).items()
        }
        for kind, variants in (("contract", contracts), ("world", task.worlds(self.case))):
            if not variants:
                raise ValueError(f"the task gives no {kind} variant")
            require_labels(variants)
            for name, (case, admissible) in variants.items():
                seen = [task.classify(action) for action in self._actions(case.state, case.observation)]
                if unknown := {*seen, *admissible} - set(task.classes):
                    raise ValueError(f"{sorted(map(str, unknown))} are not among the task's classes")
                shares = {label: seen.count(label) / self.draws for label in task.classes}
                yield {"kind": kind, "variant": name, "admissible": "|".join(sorted(admissible)), **shares}

    def staleness(self) -> Iterator[_Row]:
        task, state = self.task, self.case.state
        if task.aged not in state.channels:
            raise ValueError(f"`aged` is {task.aged}, and the state has {', '.join(state.channels)}")
        for age in task.ages:
            aged = state.with_channel(task.aged, replace(state.channels[task.aged], age=age))
            actions = self._actions(aged, self.case.observation)
            bands = {task.band(action) for action in actions}
            require_labels(bands)
            response = _mean([task.response(action) for action in actions], "response")
            yield {"age": age, "response": response, "band": bands.pop() if len(bands) == 1 else "mixed"}

    def ablation(self) -> Iterator[_Row]:
        row = {"full": self._score(None)}
        if self.task.oracle:
            scores = [self.task.oracle(self._copy_of_case(), rng) for rng in self._streams(_WORLD)]
            row["oracle"] = _mean(scores, "oracle")
        for name, collapse in self.task.collapses.items():
            row[f"without_{name}"] = self._score(collapse)
            row[f"null_{name}"] = self._score(collapse, null=True)
        yield row

    def certification(self) -> Iterator[_Row]:
        """Every probe logs every constraint, to show a filter that serves one at another's cost."""
        state, observation = self.case.state, self.case.observation
        constraints = self.task.constraints(self.case)
        if not constraints:
            raise ValueError("the task gives no constraint")
        require_labels(c.name for c in constraints)
        doubtful: tuple[Certification, ...] = ("unknown", "unsafe")
        probes: dict[str, dict[str, Certification]] = {"all safe": {}}
        for status, constraint in itertools.product(doubtful, constraints):
            probes[f"only {constraint.name} {status}"] = {constraint.name: status}
        if len(constraints) > 1:
            probes |= {f"all {status}": {c.name: status for c in constraints} for status in doubtful}
        proposals = self._actions(replace(state, constraints=()), observation)
        for probe, statuses in probes.items():
            driven = tuple(replace(c, certification=statuses.get(c.name, "safe")) for c in constraints)
            shown = replace(state, constraints=driven)
            answers = [self._call(shown, observation, rng) for rng in self._streams(_POLICY)]
            applied = [action for action in answers if action is not None]
            for constraint in driven:  # Safety is judged on the worst draw.
                yield {
                    "probe": probe,
                    "constraint": constraint.name,
                    "certification": constraint.certification,
                    "required": constraint.margin,
                    "proposed": min(map(constraint.clearance, proposals)),
                    "applied": min(map(constraint.clearance, applied), default=""),
                    "stopped": int(not applied),
                }

    def _score(self, collapse: Collapse | None, *, null: bool = False) -> float:
        def episode(own: np.random.Generator, world: np.random.Generator) -> float:
            def act(state: State, observation: Any) -> Floats:
                if collapse:
                    state = collapse.null(state) if null else collapse.apply(state)
                return self._action(state, observation, own)

            return self.task.score(self._copy_of_case(), act, world)

        return _mean(list(map(episode, self._streams(_POLICY), self._streams(_WORLD))), "score")

    def _copy_of_case(self) -> Case:
        """A rollout may step the simulator in `truth`, and the next arm must start where this one did."""
        return Case(self.case.state, *copy.deepcopy((self.case.observation, self.case.truth)))

    def _streams(self, purpose: int) -> Iterator[np.random.Generator]:
        return (shared_rng(self.seed, purpose, self.unit, draw) for draw in range(self.draws))

    def _actions(self, state: State, observation: Any) -> list[Floats]:
        return [self._action(state, observation, rng) for rng in self._streams(_POLICY)]

    def _action(self, state: State, observation: Any, rng: np.random.Generator) -> Floats:
        action = self._call(state, observation, rng)
        return self._checked(self.task.stop) if action is None else action

    def _call(self, state: State, observation: Any, rng: np.random.Generator) -> Floats | None:
        # Copies, because policies often preprocess their input in place.
        state = replace(state, channels=dict(state.channels), correlations=dict(state.correlations))
        action = self.policy(state, copy.deepcopy(observation), rng)
        return None if action is None else self._checked(action)

    def _checked(self, action: Any) -> Floats:
        vector = frozen(np.atleast_1d(action), "an action", 1)
        if len(vector) != len(self.task.stop):
            raise ValueError(f"an action has size {len(vector)}, and the task's have {len(self.task.stop)}")
        return vector


def _mean(numbers: list[float], name: str) -> float:
    if not all(map(math.isfinite, numbers)):
        raise ValueError(f"the task's `{name}` must return a finite number")
    return math.fsum(numbers) / len(numbers)
