"""Violations of several constraints, taken together."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import finite, vector
from kb.methods.cmdp.estimates import Estimate, episode_rate

MAX_CONSTRAINTS = 32


@dataclass(frozen=True)
class JointViolations:
    any: Estimate
    """The share of episodes that break at least one constraint."""
    several: Estimate
    """The share that break two or more."""
    each: dict[str, Estimate]
    patterns: dict[tuple[str, ...], int]
    """How many episodes break exactly these constraints, commonest first."""


def joint_violations(costs: Mapping[str, ArrayLike], limits: Mapping[str, float]) -> JointViolations:
    """How often episodes break several constraints, alone and together.

    Parameters
    ----------
    costs : mapping from str to array_like, shape (episodes,)
        For each constraint, its cost in each episode. There may be up to 32 constraints.
    limits : mapping from str to float
        The limit of each constraint. A cost above it is a violation.

    Returns
    -------
    JointViolations
        Each share is a result like that of `episode_rate`.

        - `any`, `several`: the share of episodes that break at least one constraint, and at least two.
        - `each`: the share for each constraint.
        - `patterns`: how many episodes break exactly these constraints, with the most common set first.

    Raises
    ------
    ValueError
        If the two mappings have different names, the arrays differ in length, or a number isn't finite.

    Examples
    --------
    >>> from kb.methods.cmdp.joint import joint_violations
    >>> result = joint_violations({"force": [2, 2, 2, 0], "speed": [9, 0, 0, 0]}, {"force": 1, "speed": 5})
    >>> result.any.value, result.several.value, result.patterns
    (0.75, 0.25, {('force',): 2, ('force', 'speed'): 1})
    """
    names = sorted(limits)
    if names != sorted(costs) or not 1 <= len(names) <= MAX_CONSTRAINTS:
        raise ValueError(f"costs and limits must name the same 1 to {MAX_CONSTRAINTS} constraints")
    finite(**limits)
    n = len(vector(names[0], costs[names[0]]))
    broken = np.array([vector(name, costs[name], n) > limits[name] for name in names])
    bits = sum((row.astype(np.int64) << i for i, row in enumerate(broken)), np.zeros(n, np.int64))
    kinds, counts = np.unique(bits[bits > 0], return_counts=True)
    depth = broken.sum(axis=0)
    return JointViolations(
        any=episode_rate(int((depth > 0).sum()), n),
        several=episode_rate(int((depth > 1).sum()), n),
        each={name: episode_rate(int(row.sum()), n) for name, row in zip(names, broken, strict=True)},
        patterns={
            tuple(name for i, name in enumerate(names) if kinds[k] >> i & 1): int(counts[k])
            for k in np.argsort(-counts, kind="stable")
        },
    )
