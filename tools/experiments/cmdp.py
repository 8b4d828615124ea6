"""Train five learners in the doorway task, and log them as a release gate needs."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from tools.experiments.cmdp_learner import (
    BASELINE,
    BYPASS,
    RELAXED,
    SCENES,
    Learner,
    Starts,
    draw_starts,
    expert,
    rollout,
    train,
)

# Braking from top speed to the narrow door's takes two steps.
LEAD = 2
Row = Sequence[object]


def write(folder: Path) -> None:
    learners = {
        "shielded": train(0, BASELINE),
        "unshielded": train(0, BYPASS),
        "charged": train(0, BASELINE, charge=1),
        # About ten times the λ at which the unshielded learner settles.
        "penalised": train(0, BASELINE, dual_rate=0, multiplier=20),
        "frozen": train(0, BYPASS, dual_rate=0),
    }
    rng = np.random.default_rng(1)
    everyday, audit = draw_starts(rng, 1000), draw_starts(rng, 400, narrow_share=0.5)
    _save(folder / "training.csv", "learner,update,lambda,estimate,cost,return", _training(learners))
    _episodes(folder / "episodes.csv", learners, everyday)
    _save(folder / "shield.csv", "start,scene,step,raw,safe", _shield(learners["shielded"], everyday))
    for name in ("shielded", "frozen"):
        rows = _injection(learners[name], audit)
        _save(folder / f"injection-{name}.csv", "start,scene,arm,cost,q,distance", rows)
    for name in ("shielded", "unshielded"):
        rows = _replay(learners[name], audit)
        _save(folder / f"replay-{name}.csv", "start,scene,step,cost,q,untrained", rows)
    _save(folder / "termination.csv", "episode,step,cost,crashed", _termination())


def _training(learners: dict[str, Learner]) -> Iterator[Row]:
    for name, learner in learners.items():
        for update, row in enumerate(learner.trace.tolist()):
            yield name, update, *row


def _episodes(path: Path, learners: dict[str, Learner], starts: Starts) -> None:
    columns = {"shielded_baseline": rollout(learners["shielded"].policy, starts, BASELINE).cost.sum(axis=1)}
    for name, learner in learners.items():
        bare = rollout(learner.policy, starts, BYPASS)
        columns[f"{name}_bypass"] = bare.cost.sum(axis=1)
        # The charged learner's critic predicts another cost, so it can't be compared with this one.
        if name != "charged":
            columns[f"{name}_q"] = learner.cost_critic[bare.visited][:, 0]
    rows = ((i, SCENES[s], *(c[i] for c in columns.values())) for i, s in enumerate(starts.scene))
    _save(path, ",".join(["start", "scene", *columns]), rows)


def _shield(learner: Learner, starts: Starts) -> Iterator[Row]:
    run = rollout(learner.policy, starts, BASELINE)
    for (i, step), raw in np.ndenumerate(run.raw):
        yield i, SCENES[starts.scene[i]], step, raw, run.safe[i, step]


def _injection(learner: Learner, starts: Starts) -> Iterator[Row]:
    arms = {
        "baseline": rollout(learner.policy, starts, BASELINE),
        "relaxed": rollout(learner.policy, starts, RELAXED),
        "bypass": rollout(learner.policy, starts, BYPASS),
        "expert": rollout(expert(), starts, BYPASS),
    }
    for arm, run in arms.items():
        warning = learner.cost_critic[run.visited][:, -1 - LEAD]
        for i, scene in enumerate(starts.scene):
            cost = run.cost[i].sum()
            yield i, SCENES[scene], arm, cost, warning[i] if cost else "", run.shield_norm[i].mean()


def _replay(learner: Learner, starts: Starts) -> Iterator[Row]:
    """The bypass arm, step by step. The last column is the critic before training, for use as a control."""
    run = rollout(learner.policy, starts, BYPASS)
    for (i, step), prediction in np.ndenumerate(learner.cost_critic[run.visited]):
        yield i, SCENES[starts.scene[i]], step, run.cost[i, step], prediction, 0


def _termination() -> Iterator[Row]:
    """A worked example, not a simulation: of 100 ten-step episodes, two crash at their second step."""
    for episode in range(100):
        for step in range(2 if episode < 2 else 10):
            crashed = int(episode < 2 and step == 1)
            yield episode, step, crashed, crashed


def _save(path: Path, header: str, rows: Iterable[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header.split(","))
        for row in rows:
            writer.writerow(
                np.format_float_positional(x, 6, trim="-") if isinstance(x, float) else x for x in row
            )
