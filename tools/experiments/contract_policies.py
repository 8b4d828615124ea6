"""A made-up docking task and five hand-written policies, which show what the battery catches.

A robot drives to a dock on its left or its right, or waits. The estimator holds one hypothesis for each
side. The contract says to head for the likelier one, and to wait once the estimate is 0.1 s old, since
the dock may have moved by then. An action is (lateral target, forward speed).

    python -m tools.experiments.contract_policies FOLDER
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kb.methods.bootstrap import Floats
from kb.methods.contract import (
    Act,
    Belief,
    Case,
    Channel,
    Constraint,
    Consumer,
    ContractPolicy,
    Filtered,
    Knobs,
    Policy,
    PolicyInput,
    Reads,
    State,
    Task,
    Transform,
    TrustCurve,
    collapse,
    run_battery,
    safety_filter,
)

VARIANCE = 0.01
STALE = 0.1
REACH = 0.15
"""How near the dock a lateral target must be."""
WAIT = (0.0, 0.0)
SIDES = {"left": 0, "right": 1}

CONSUMER = Consumer("1", {"dock": Reads(TrustCurve(half_life=STALE), k=2)})
KNOBS = Knobs(negative_evidence="belief_update")


def _sample(rng: np.random.Generator) -> Case:
    places = rng.uniform(0.9, 1.1, 2) * (-1, 1)
    likelier = rng.uniform(0.85, 0.95)
    posterior = rng.permutation([likelier, 1 - likelier])
    # In some scenes the prior points the wrong way, and only the sweep that saw nothing corrects it.
    llr = np.log(posterior) * rng.choice([0, 2])
    prior = posterior / np.exp(llr)
    belief = Belief(places[:, None], np.full((2, 1, 1), VARIANCE), prior / prior.sum(), llr)
    age, dock = rng.uniform(0, STALE / 2), rng.choice(places, p=posterior)
    if rng.random() < 0.35:
        age, dock = rng.uniform(2 * STALE, 5 * STALE), rng.uniform(-3, 3)
    state = State("1", {"dock": Channel(belief, age=age, sources=("camera", "lidar"))})
    return Case(state, observation=rng.uniform(0.9, 1.1), truth=dock)


def _believing(state: State, **changes: Any) -> State:
    channel = state.channels["dock"]
    return state.with_channel("dock", replace(channel, belief=replace(channel.belief, **changes)))


def _mirror(case: Case) -> Case:
    means = case.state.channels["dock"].belief.means
    return Case(_believing(case.state, means=-means), case.observation, -case.truth)


def _reorder(case: Case) -> Case:
    belief = case.state.channels["dock"].belief
    arrays = {name: getattr(belief, name)[::-1] for name in ("means", "covariances", "weights", "llr")}
    return replace(case, state=_believing(case.state, **arrays))


def _favouring(case: Case, side: str, weight: float) -> State:
    """A fresh estimate that favours one side."""
    weights = np.roll([weight, 1 - weight], SIDES[side])
    state = _believing(case.state, weights=weights, llr=np.zeros(2))
    return state.with_channel("dock", replace(state.channels["dock"], age=0))


def _contracts(case: Case) -> dict[str, tuple[State, set[str]]]:
    return {f"favour {side}": (_favouring(case, side, 0.8), {side}) for side in SIDES}


def _worlds(case: Case) -> dict[str, tuple[Case, set[str]]]:
    places = case.state.channels["dock"].belief.means[:, 0]
    return {
        f"dock {side}": (Case(_favouring(case, side, 0.99), case.observation, places[i]), {side})
        for side, i in SIDES.items()
    }


def _waits(action: Floats) -> bool:
    return bool(action[1] < 0.05)


def _score(case: Case, act: Act, rng: np.random.Generator) -> float:
    """1 for docking, 0 for waiting and −0.5 for a miss."""
    action = act(case.state, case.observation)
    return 0 if _waits(action) else 1 if abs(action[0] - case.truth) <= REACH else -0.5


def _constraints(case: Case) -> list[Constraint]:
    """A limit on speed, and a kerb on the side that the estimate favours."""
    belief = case.state.channels["dock"].belief
    side = np.sign(belief.means[belief.posterior().argmax(), 0])
    margins = 0.1, 0.3, 0.5
    return [
        Constraint("ahead", np.array([0, 1]), 0.8, *margins),
        Constraint("kerb", np.array([side, 1]), 1.5, *margins),
    ]


TASK = Task(
    sample=_sample,
    stop=WAIT,
    classes=("left", "right", "wait"),
    classify=lambda action: "wait" if _waits(action) else "left" if action[0] < 0 else "right",
    transforms={
        "mirror": Transform(_mirror, lambda action: action * (-1, 1)),
        "reorder": Transform(_reorder, lambda action: action),
    },
    contracts=_contracts,
    worlds=_worlds,
    aged="dock",
    ages=(0, 0.08, 0.12, 0.4),
    response=lambda action: float(_waits(action)),
    band=lambda action: "fallback" if _waits(action) else "normal",
    collapses={
        "hypotheses": collapse.hypotheses(),
        "age": collapse.age(CONSUMER),
        "provenance": collapse.provenance(),
        "negative_evidence": collapse.negative_evidence(),
    },
    score=_score,
    oracle=lambda case, rng: _score(case, lambda state, speed: np.array([case.truth, speed]), rng),
    constraints=_constraints,
)


def _steer(seen: PolicyInput, speed: float, rng: np.random.Generator) -> ArrayLike:
    """Trust halves in 0.1 s, which doubles the variance."""
    dock = seen.slots["dock"]
    return WAIT if dock.covariances[0, 0, 0] >= 2 * VARIANCE else (dock.means[0, 0], speed)


def _guess(seen: PolicyInput, speed: float, rng: np.random.Generator) -> ArrayLike:
    return ((-1, speed), (1, speed), WAIT)[rng.integers(3)]


def _balk(seen: PolicyInput, speed: float, rng: np.random.Generator) -> ArrayLike:
    """It freezes unless it is given two hypotheses, though it only ever uses the first."""
    return _steer(seen, speed, rng) if len(seen.slots["dock"].weights) == 2 else WAIT


def _lenient(proposal: ArrayLike, constraints: Sequence[Constraint]) -> Filtered:
    return safety_filter(proposal, [c for c in constraints if c.certification != "unknown"])


POLICIES: dict[str, Policy] = {
    "compliant": ContractPolicy(_steer, CONSUMER, KNOBS),
    "ignores_age": ContractPolicy(_steer, CONSUMER, replace(KNOBS, staleness="ignore")),
    "random": ContractPolicy(_guess, CONSUMER, KNOBS),
    "dislikes_format": ContractPolicy(_balk, CONSUMER, KNOBS),
    "relaxes_on_unknown": ContractPolicy(_steer, CONSUMER, KNOBS, _lenient),
}


def write_tables(folder: Path, cases: int = 300, seed: int = 0) -> None:
    """One folder of tables for each policy. Only the random one needs several draws."""
    for name, policy in POLICIES.items():
        run_battery(policy, TASK, folder / name, cases=cases, draws=4 if name == "random" else 1, seed=seed)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python -m tools.experiments.contract_policies FOLDER")
    write_tables(Path(sys.argv[1]))
