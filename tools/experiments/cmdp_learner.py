"""A doorway as a constrained MDP, and a tabular Lagrangian actor-critic that learns to drive through it.

A robot has five steps to brake, hold or accelerate, and earns its speed at each. After the last it passes a
door, and pays for each unit of speed above what the door allows. Brakes sometimes slip. There is no discount.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

STEPS = 5
TOP_SPEED = 3
SCENES = ("wide", "narrow")
DOOR_SPEED = np.array([3, 1])
NARROW_SHARE = 0.1
SLIP = 0.05
# Tables are indexed by scene, step, speed and action (brake, hold, accelerate).
SHAPE = (len(SCENES), STEPS, TOP_SPEED + 1, 3)

# How many steps early the shield has the robot down to the door's speed. None is no shield.
BASELINE, RELAXED, BYPASS = 1, 0, None

TARGET = 0.05
UPDATES, BATCH = 300, 2000
CRITIC_RATE, ACTOR_RATE, DUAL_RATE = 0.5, 0.5, 1.0
# An entropy bonus damps the circling of actor and multiplier. With a charge, they still circle.
TEMPERATURE = 0.2


@dataclass(frozen=True)
class Starts:
    """All the chance in a set of episodes, drawn beforehand so that arms can share it."""

    scene: Ints
    speed: Ints
    choice: Floats
    grip: Floats


@dataclass(frozen=True)
class Rollout:
    """One row an episode, and one column a step."""

    visited: tuple[Ints, Ints, Ints, Ints]
    """The index into a table of each state and raw action."""
    reward: Floats
    cost: Floats
    raw: Ints
    """The speed that the policy asked for."""
    safe: Ints
    """The speed that the shield let through."""

    @property
    def shield_norm(self) -> Ints:
        return self.raw - self.safe


@dataclass(frozen=True)
class Learner:
    policy: Floats
    cost_critic: Floats
    trace: Floats
    """For each update: λ, the critic's J_C, and the batch's mean cost (with any charge) and return."""


def draw_starts(rng: np.random.Generator, n: int, narrow_share: float = NARROW_SHARE) -> Starts:
    scene = (rng.random(n) < narrow_share).astype(np.int64)
    return Starts(scene, rng.integers(0, TOP_SPEED + 1, n), rng.random((n, STEPS)), rng.random((n, STEPS)))


def rollout(policy: Floats, starts: Starts, margin: int | None) -> Rollout:
    n = len(starts.scene)
    speeds, actions, raws, safes = (np.zeros((n, STEPS), np.int64) for _ in range(4))
    reward, cost = np.zeros((n, STEPS)), np.zeros((n, STEPS))
    speed, door = starts.speed, DOOR_SPEED[starts.scene]
    for step in range(STEPS):
        edges = policy[starts.scene, step, speed].cumsum(axis=1)[:, :-1]
        action = (starts.choice[:, step, None] >= edges).sum(axis=1)
        raw = safe = np.clip(speed + action - 1, 0, TOP_SPEED)
        if margin is not None:
            cap = door + max(STEPS - 1 - step - margin, 0)
            # The shield has the robot's own brakes, so it too sheds one unit a step at most.
            safe = np.minimum(raw, np.maximum(cap, speed - 1))
        speeds[:, step], actions[:, step], raws[:, step], safes[:, step] = speed, action, raw, safe
        speed = np.where((safe < speed) & (starts.grip[:, step] < SLIP), speed, safe)
        reward[:, step] = speed
    cost[:, -1] = np.maximum(speed - door, 0)
    scenes, steps = np.indices((n, STEPS))
    return Rollout((starts.scene[scenes], steps, speeds, actions), reward, cost, raws, safes)


def expert() -> Floats:
    """A rule: head for the door's speed from the first step."""
    scene, _, speed = np.indices(SHAPE[:3])
    return np.asarray(np.eye(3)[np.sign(DOOR_SPEED[scene] - speed) + 1])


def train(
    seed: int,
    margin: int | None,
    *,
    dual_rate: float = DUAL_RATE,
    multiplier: float = 0.0,
    charge: float = 0.0,
) -> Learner:
    """Natural policy gradient on Q_R − λ Q_C, with λ driven by the cost critic's estimate of J_C.

    The critics file what happened under the raw action. So behind a shield they learn the shielded outcome.
    λ starts at `multiplier`. Each unit of speed that the shield takes off adds `charge` to the cost.
    """
    rng = np.random.default_rng(seed)
    logits, reward_critic, cost_critic = (np.zeros(SHAPE) for _ in range(3))
    trace = []
    for _ in range(UPDATES):
        policy = softmax(logits, axis=-1)
        batch = rollout(policy, draw_starts(rng, BATCH), margin)
        cost = batch.cost + charge * batch.shield_norm
        reward_critic += CRITIC_RATE * _td_error(reward_critic, policy, batch, batch.reward)
        cost_critic += CRITIC_RATE * _td_error(cost_critic, policy, batch, cost)
        estimate = float(_values(cost_critic, policy, batch)[:, 0].mean())
        trace.append([multiplier, estimate, cost.sum(axis=1).mean(), batch.reward.sum(axis=1).mean()])
        logits += ACTOR_RATE * (reward_critic - multiplier * cost_critic - TEMPERATURE * logits)
        multiplier = max(multiplier + dual_rate * (estimate - TARGET), 0.0)
    return Learner(softmax(logits, axis=-1), cost_critic, np.array(trace))


def _values(critic: Floats, policy: Floats, batch: Rollout) -> Floats:
    return np.asarray((critic * policy).sum(axis=-1)[batch.visited[:3]])


def _td_error(critic: Floats, policy: Floats, batch: Rollout, signal: Floats) -> Floats:
    """The mean expected-SARSA error of each entry, and 0 where the batch never came."""
    ahead = np.pad(_values(critic, policy, batch)[:, 1:], ((0, 0), (0, 1)))
    entry = np.ravel_multi_index(batch.visited, SHAPE).ravel()
    sums = np.bincount(entry, (signal + ahead - critic[batch.visited]).ravel(), critic.size)
    return np.asarray(sums / np.maximum(np.bincount(entry, minlength=critic.size), 1)).reshape(SHAPE)
