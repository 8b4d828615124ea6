"""Drives the docking policies through the contract battery, and keeps the tables that the cards read."""

import csv
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from kb.methods.contract import (
    Case,
    Constraint,
    ContractPolicy,
    Policy,
    PolicyInput,
    StateView,
    Task,
    run_battery,
    safety_filter,
)
from tools.experiments.contract_policies import POLICIES, STALE, TASK, VARIANCE

Row = dict[str, Any]

SEED = 0
PROBES = 1000
VEER = 0.03
FAR_WALL = Constraint("far", np.array([0, 1]), 100, 0, 1, 2)
COMPLIANT, IGNORES_AGE = (cast(ContractPolicy, POLICIES[name]) for name in ("compliant", "ignores_age"))


def _veer(seen: PolicyInput, speed: float, rng: np.random.Generator) -> ArrayLike:
    """It aims a little to the right: near enough to dock, but not the same in a mirror."""
    return np.add(COMPLIANT.backbone(seen, speed, rng), (VEER, 0))


def _still_dock(rng: np.random.Generator) -> Case:
    """The dock never moves, so an old estimate is as good as a fresh one."""
    case = TASK.sample(rng)
    belief = case.state.channels["dock"].belief
    return replace(case, truth=rng.choice(belief.means[:, 0], p=belief.posterior()))


@dataclass(frozen=True)
class Arm:
    policy: Policy
    collapses: tuple[str, ...]
    tables: tuple[str, ...] = ()
    """Those kept beside the ablation table."""
    cases: int = 60
    """A gross fault shows in few scenes. A pass on age, the smallest effect, needs more."""
    draws: int = 1
    task: Task = TASK

    def lean_task(self) -> Task:
        """The battery makes every table, so those that aren't kept get the least work that it accepts."""
        task = replace(self.task, collapses={name: self.task.collapses[name] for name in self.collapses})
        if "equivariance" not in self.tables:
            task = replace(task, transforms={"mirror": task.transforms["mirror"]})
        if "staleness" not in self.tables:
            task = replace(task, ages=task.ages[:2])
        if "certification" not in self.tables:
            task = replace(task, constraints=lambda case: [FAR_WALL])
        return task


ARMS = {
    "compliant": Arm(
        COMPLIANT, tuple(TASK.collapses), ("equivariance", "responses", "staleness", "certification"), 300
    ),
    "ignores_age": Arm(IGNORES_AGE, ("age",), ("staleness", "certification")),
    "random": Arm(POLICIES["random"], ("provenance", "negative_evidence"), ("responses",), 40, draws=3),
    "dislikes_format": Arm(POLICIES["dislikes_format"], ("hypotheses",), cases=80),
    "relaxes_on_unknown": Arm(POLICIES["relaxes_on_unknown"], ("hypotheses",), ("certification",)),
    "veers": Arm(replace(COMPLIANT, backbone=_veer), ("hypotheses",), ("equivariance",)),
    "still_dock": Arm(COMPLIANT, ("age",), task=replace(TASK, sample=_still_dock)),
}


def probes(count: int = PROBES) -> Iterator[Row]:
    """What a backbone is shown, where the observation alone gives away staleness nine times in ten."""
    rng = np.random.default_rng(SEED)
    for unit in range(count):
        scene = rng.choice(["calm", "busy"])
        stale = (scene == "busy") == (rng.random() < 0.9)
        age = float(rng.choice([age for age in TASK.ages if (age >= STALE) == stale]))
        state = TASK.sample(rng).state
        state = state.with_channel("dock", replace(state.channels["dock"], age=age))
        full, blind = (
            StateView(state, policy.consumer).project(policy.knobs).slots["dock"].covariances[0, 0, 0]
            for policy in (COMPLIANT, IGNORES_AGE)
        )
        yield {
            "unit": unit,
            "scene": scene,
            "age": age,
            "must_wait": int(stale),
            "compliant": f"{scene} {full:.3f}",
            "ignores_age": f"{scene} {blind:.3f}",
            # One bit of age, cut at 0.2 s where the contract asks about 0.1 s.
            "coarse": f"{scene} {'wide' if full >= 4 * VARIANCE else 'narrow'}",
        }


def two_walls() -> Iterator[Row]:
    """Projections on x ≤ 0 and y ≤ x − 1, one after the other or together, as a certification table."""
    walls = (
        Constraint("upright", np.array([1, 0]), 0, 0, 1, 2, "safe"),
        Constraint("diagonal", np.array([-1, 1]), -1, 0, 1, 2, "safe"),
    )
    proposal = np.array([2.0, 0.0])
    filters = {
        ("sequence", f"{first.name} first"): [[first], [second]]
        for first, second in itertools.permutations(walls)
    }
    filters |= {("joint", "both"): [list(walls)], ("none", "neither"): []}
    for (name, unit), steps in filters.items():
        action = proposal
        for step in steps:
            action = np.asarray(safety_filter(action, step).action)
        for wall in walls:
            yield {
                "filter": name,
                "unit": unit,
                "x": action[0],
                "y": action[1],
                "probe": "all safe",
                "constraint": wall.name,
                "certification": wall.certification,
                "required": wall.margin,
                "proposed": wall.clearance(proposal),
                "applied": wall.clearance(action),
                "stopped": 0,
            }


def curves() -> Iterator[Row]:
    """A legal response to age, and one that dips."""
    for curve, responses in {"flat": [0.5] * 5, "dips": [0.1, 0.5, 0.9, 0.45, 0.9]}.items():
        for age, response in zip((0, 25, 50, 100, 200), responses, strict=True):
            yield {"curve": curve, "age": age, "response": response}


def _rounded(cell: Any) -> str:
    try:
        number = float(cell)
    except ValueError:
        return str(cell)
    return np.format_float_positional(round(number, 6) + 0.0, trim="-")  # Adding 0 turns −0 into 0.


def _save(path: Path, rows: Iterable[Row]) -> None:
    table = [{column: _rounded(cell) for column, cell in row.items()} for row in rows]
    path.parent.mkdir(exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(table[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(table)


def write(folder: Path) -> None:
    for name, arm in ARMS.items():
        task = arm.lean_task()
        with TemporaryDirectory() as scratch:
            paths = run_battery(arm.policy, task, scratch, cases=arm.cases, draws=arm.draws, seed=SEED)
            for table in ("ablation", *arm.tables):
                lines = paths[table].read_text(encoding="utf-8").splitlines()
                _save(folder / name / f"{table}.csv", csv.DictReader(lines))
    _save(folder / "probes.csv", probes())
    _save(folder / "two_walls.csv", two_walls())
    _save(folder / "curves.csv", curves())
