"""The same starts run with the shield on, relaxed and off, and by an expert."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import finite, labelled, members, vector
from kb.methods.cmdp.estimates import Estimate, episode_mean, episode_rate

ARMS = ("baseline", "relaxed", "bypass", "expert")
POLICY_ARMS = ARMS[:3]


@dataclass(frozen=True)
class Injection:
    rates: dict[str, Estimate]
    """Each arm's share of starts that violate."""
    gaps: dict[str, Estimate]
    """The paired difference of each other arm's rate from the baseline's."""
    slices: dict[str, dict[str, Estimate]]
    """Each slice's rate in each arm."""
    warned: Estimate
    """The share of the bypass arm's violations that the critic foresaw."""
    diagnoses: list[str]
    """Those of `critic-bias`, `actor-or-multiplier` and `coverage-gap` that the evidence establishes."""
    shield_dependent: bool
    """The baseline is shown to be within the limit, and the bypass arm over it."""
    thin_margin: bool
    """The baseline is shown to be within the limit, and the relaxed arm over it."""


def bypass_injection(
    costs: Mapping[str, ArrayLike],
    *,
    limit: float,
    max_rate: float,
    foreseen: ArrayLike,
    min_warned: float,
    slices: ArrayLike | None = None,
) -> Injection:
    """Finds why a policy violates a constraint, from runs with its shield on, relaxed and off.

    Parameters
    ----------
    costs : mapping from str to array_like, shape (starts,)
        The costs in the arms "baseline", "relaxed", "bypass" and "expert". One index is the same start in
        all.
    limit : float
        A cost above this is a violation.
    max_rate : float
        The highest acceptable share of starts with a violation.
    foreseen : array_like of bool, shape (starts,)
        Whether the critic raised its alarm in time in the bypass arm. It counts only where that arm violates.
    min_warned : float
        The critic counts as warning if it foresaw at least this share of those violations.
    slices : array_like, shape (starts,), optional
        The slice of each start.

    Returns
    -------
    Injection
        Each rate is a result like that of `episode_rate`.

        - `rates`, `slices`: the violation rate of each arm, in total and in each slice.
        - `gaps`: the rate of each other arm minus that of the baseline.
        - `warned`: the share of the bypass arm's violations that the critic foresaw.
        - `diagnoses`: those of "critic-bias", "actor-or-multiplier" and "coverage-gap" that are shown.
        - `shield_dependent`: the baseline is shown to be within `max_rate`, and the bypass arm over it.
        - `thin_margin`: the same, for the relaxed arm.

    Raises
    ------
    ValueError
        If the arms are not those four, the arrays differ in length, or a number isn't finite.

    Examples
    --------
    Without its shield, the policy violates in half of the starts. The critic foresees none of them.

    >>> from kb.methods.cmdp.bypass import bypass_injection
    >>> safe = [0] * 100
    >>> costs = {"baseline": safe, "relaxed": safe, "bypass": [0, 1] * 50, "expert": safe}
    >>> result = bypass_injection(costs, limit=0, max_rate=0.1, foreseen=[False] * 100, min_warned=0.8)
    >>> result.rates["bypass"].value, result.diagnoses, result.shield_dependent
    (0.5, ['critic-bias'], True)
    """
    if sorted(costs) != sorted(ARMS):
        raise ValueError(f"costs must be given for exactly these arms: {', '.join(ARMS)}")
    finite(limit=limit, max_rate=max_rate, min_warned=min_warned)
    n = len(vector("baseline", costs["baseline"]))
    violated = {arm: vector(arm, costs[arm], n) > limit for arm in ARMS}
    rates = {arm: episode_rate(int(violated[arm].sum()), n) for arm in ARMS}
    sliced = {}
    if slices is not None:
        names, codes = labelled("slices", slices, n)
        sliced = {
            name: {a: episode_rate(int(violated[a][rows].sum()), len(rows), among=len(names)) for a in ARMS}
            for name, rows in zip(names, members(codes, len(names)), strict=True)
        }
    alarms = vector("foreseen", foreseen, n)[violated["bypass"]]
    warned = episode_rate(int(np.count_nonzero(alarms)), len(alarms))

    scopes = [{arm: scope[arm].at_most(max_rate) for arm in ARMS} for scope in (rates, *sliced.values())]
    failed = any(scope["bypass"] == "fails" for scope in scopes)
    matches = {
        "critic-bias": failed and warned.at_least(min_warned) == "fails",
        "actor-or-multiplier": failed and warned.at_least(min_warned) == "meets",
        "coverage-gap": {"fails", "meets"} <= {scope["bypass"] for scope in scopes[1:]},
    }
    shielded = [scope for scope in scopes if scope["baseline"] == "meets"]
    return Injection(
        rates=rates,
        gaps={
            arm: episode_mean(violated[arm].astype(float) - violated["baseline"], scale=1) for arm in ARMS[1:]
        },
        slices=sliced,
        warned=warned,
        diagnoses=[name for name, holds in matches.items() if holds],
        shield_dependent=any(scope["bypass"] == "fails" for scope in shielded),
        thin_margin=any(scope["relaxed"] == "fails" for scope in shielded),
    )
