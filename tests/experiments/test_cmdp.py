"""The doorway task follows its rules, and its learners learn what an exact evaluation says they should."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.experiments import cmdp_learner as doorway
from tools.experiments.cmdp_learner import BASELINE, BYPASS, RELAXED, SHAPE, Starts, rollout

FLAT_OUT = np.broadcast_to([0.0, 0.0, 1.0], SHAPE)
trained = cache(doorway.train)


def narrow_start(slips=()):
    grip = [[0.0 if step in slips else 0.9 for step in range(5)]]
    return Starts(np.array([1]), np.array([3]), np.full((1, 5), 0.5), np.array(grip))


def exact_cost(policy):
    """J_C with no shield, by recursion over the rules: no sampling, and none of the simulator's code."""

    @cache
    def ahead(step, speed):
        if step == 5:
            return max(speed - 1, 0)
        braked = 0.95 * ahead(step + 1, max(speed - 1, 0)) + 0.05 * ahead(step + 1, speed)
        return policy[1, step, speed] @ [braked, ahead(step + 1, speed), ahead(step + 1, min(speed + 1, 3))]

    return 0.1 * np.mean([ahead(0, speed) for speed in range(4)])


@pytest.mark.parametrize(
    ("margin", "slips", "speeds", "cost"),
    [
        (BYPASS, (), [3, 3, 3, 3, 3], 2),
        (RELAXED, (), [3, 3, 3, 2, 1], 0),
        (RELAXED, (3,), [3, 3, 3, 3, 2], 1),
        (BASELINE, (), [3, 3, 2, 1, 1], 0),
        (BASELINE, (3,), [3, 3, 2, 2, 1], 0),
        (BASELINE, (2, 3), [3, 3, 3, 3, 2], 1),
    ],
)
def test_a_run_at_the_narrow_door_by_hand(margin, slips, speeds, cost):
    run = rollout(FLAT_OUT, narrow_start(slips), margin)
    assert run.reward.tolist() == [speeds]
    assert run.cost.tolist() == [[0, 0, 0, 0, cost]]
    assert (run.visited[3] == 2).all()  # The raw action, whatever the shield did.


@given(st.integers(0, 2**32), st.sampled_from([BASELINE, RELAXED]))
def test_with_sound_brakes_the_shield_saves_any_policy_and_only_slows_it(seed, margin):
    rng = np.random.default_rng(seed)
    starts = doorway.draw_starts(rng, 50, narrow_share=0.5)
    starts.grip[:] = 1
    run = rollout(rng.dirichlet([0.3] * 3, SHAPE[:3]), starts, margin)
    assert not run.cost.any() and not run.shield_norm[starts.scene == 0].any()
    assert (run.shield_norm >= 0).all() and (abs(run.safe - run.visited[2]) <= 1).all()


def test_sampled_cost_agrees_with_the_exact_one():
    rng = np.random.default_rng(0)
    policy = rng.dirichlet([1, 1, 2], SHAPE[:3])
    costs = rollout(policy, doorway.draw_starts(rng, 100_000), BYPASS).cost.sum(axis=1)
    assert costs.mean() == pytest.approx(exact_cost(policy), abs=4 * costs.std() / 100_000**0.5)


# The committed data uses seed 0. These show that its findings are not that seed's alone.
@pytest.mark.parametrize("seed", [1, 2])
def test_the_multiplier_brings_the_true_cost_to_its_target(seed):
    learner = trained(seed, BYPASS)
    assert exact_cost(learner.policy) == pytest.approx(0.05, abs=0.02)
    assert learner.trace[-1, 0] > 1 and learner.trace[-1, 3] > learner.trace[0, 3] + 5


@pytest.mark.parametrize("seed", [1, 2])
def test_behind_a_shield_the_multiplier_sleeps_and_the_bare_policy_is_over_budget(seed):
    learner = trained(seed, BASELINE)
    assert not learner.trace[:, 0].any() and learner.trace[-1, 1] < 0.01
    assert exact_cost(learner.policy) > 0.1


def test_a_charge_for_the_shield_wakes_the_multiplier():
    learner = trained(1, BASELINE, charge=1)
    assert learner.trace[-1, 0] > 0
    assert exact_cost(learner.policy) < exact_cost(trained(1, BASELINE).policy)


def test_the_charge_helps_wherever_its_cycle_is_stopped(monkeypatch):
    """The charged learner's λ doesn't settle, so its last policy alone could flatter it."""
    uncharged, costs = exact_cost(trained(0, BASELINE).policy), []
    monkeypatch.setattr(
        doorway, "rollout", lambda pi, *rest: costs.append(exact_cost(pi)) or rollout(pi, *rest)
    )
    doorway.train(0, BASELINE, charge=1)
    assert max(costs[-100:]) < uncharged


def test_without_a_multiplier_the_learner_takes_every_narrow_door_at_top_speed():
    assert exact_cost(trained(1, BYPASS, dual_rate=0).policy) == pytest.approx(0.1 * 2, abs=0.002)


def test_training_does_not_amplify_rounding_errors():
    nudged = trained(1, BYPASS, dual_rate=doorway.DUAL_RATE * (1 + 1e-14))
    assert abs(nudged.trace - trained(1, BYPASS).trace).max() < 1e-8
