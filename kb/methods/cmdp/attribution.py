"""Which part of the stack to mend, for each policy version in each slice."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import finite, labelled, members, vector
from kb.methods.cmdp.alarms import steps_to_violation
from kb.methods.cmdp.critic import underestimate_by
from kb.methods.cmdp.estimates import Estimate, episode_rate
from kb.methods.cmdp.returns import Episodes
from kb.methods.cmdp.shield import intervention_rate_by
from kb.methods.verdicts import Verdict


@dataclass(frozen=True)
class Limits:
    """The thresholds by which a cell of `attribution_matrix` is judged. Above its limit, a figure is high.

    Parameters
    ----------
    max_violation_rate, max_intervention_rate : float
        For the share of episodes with a violation, and the share of steps at which the shield acts.
    max_underestimate : float
        For the realised minus the predicted return, in the unit of the cost.
    max_multiplier : float
        For the mean of λ.
    min_warned : float
        The critic counts as warning if it foresees at least this share of first violations.

    Raises
    ------
    ValueError
        If a threshold isn't finite.

    Examples
    --------
    >>> from kb.methods.cmdp.attribution import Limits
    >>> limits = Limits(
    ...     max_violation_rate=0.05, max_underestimate=1, max_intervention_rate=0.1, max_multiplier=10,
    ...     min_warned=0.8,
    ... )
    >>> limits.max_violation_rate
    0.05
    """

    max_violation_rate: float
    max_underestimate: float
    max_intervention_rate: float
    max_multiplier: float
    min_warned: float

    def __post_init__(self) -> None:
        finite(**vars(self))


@dataclass(frozen=True)
class Cell:
    violation_rate: Estimate
    underestimate: Estimate
    intervention_rate: Estimate
    multiplier: float
    warned: Estimate

    def verdicts(self, limits: Limits) -> dict[str, Verdict]:
        """A figure that fails is shown to be high, and one that meets is shown to be low."""
        return {
            "violation_rate": self.violation_rate.at_most(limits.max_violation_rate),
            "underestimate": self.underestimate.at_most(limits.max_underestimate),
            "intervention_rate": self.intervention_rate.at_most(limits.max_intervention_rate),
            "multiplier": "fails" if self.multiplier > limits.max_multiplier else "meets",
        }

    def diagnoses(self, limits: Limits) -> list[str]:
        """Every diagnosis that matches, or `unexplained` when a figure is high and none does."""
        verdicts = self.verdicts(limits)
        violations, error, shield, multiplier = verdicts.values()
        warns = self.warned.at_least(limits.min_warned) == "meets"
        matches = {
            "critic-and-coverage": violations == error == shield == "fails",
            "actor-or-multiplier": violations == "fails" and warns,
            "shield-dependent": shield == "fails" and violations == "meets",
            "cost-scale": multiplier == "fails" and violations == error == shield == "meets",
        }
        found = [name for name, holds in matches.items() if holds]
        return found or (["unexplained"] if "fails" in verdicts.values() else [])


def attribution_matrix(
    episodes: Episodes,
    version: ArrayLike,
    slices: ArrayLike,
    *,
    violated: ArrayLike,
    prediction: ArrayLike,
    returns: ArrayLike,
    norm: ArrayLike,
    multiplier: ArrayLike,
    lead: int,
    alarm: float,
    tolerance: float = 0,
) -> dict[tuple[str, str], Cell]:
    """The figures that show which part to mend, for each version of a policy in each slice.

    Parameters
    ----------
    episodes : Episodes
        How the rows of the log form episodes.
    version, slices : array_like, shape (rows,)
        The policy version and the slice of each step. Neither may change within an episode.
    violated, prediction, returns, norm, multiplier : array_like, shape (rows,)
        At each step: whether it is a violation, the critic's prediction, the return that followed, how far
        the shield moved the action, and λ.
    lead, alarm
        As in `early_warning`.
    tolerance : float
        As in `intervention_rate`.

    Returns
    -------
    dict from (version, slice) to Cell
        A cell has the mean `multiplier`, and estimates of `violation_rate`, `underestimate`,
        `intervention_rate` and `warned`. The intervals of one figure hold together over all cells at 95%.
        `cell.verdicts(limits)` judges the figures by your `Limits`, and `cell.diagnoses(limits)` names the
        causes.

    Raises
    ------
    ValueError
        If an array has the wrong length or holds NaN or infinity, λ or a norm is negative, `lead` is below 1,
        or an episode changes its version or slice.

    Examples
    --------
    In 100 episodes of one step, there is no violation, but the shield always acts.

    >>> from kb.methods.cmdp.attribution import Limits, attribution_matrix
    >>> from kb.methods.cmdp.returns import Episodes
    >>> zeros, ones = [0] * 100, [1] * 100
    >>> cells = attribution_matrix(
    ...     Episodes(range(100), step=zeros), version=["v1"] * 100, slices=["rain"] * 100,
    ...     violated=zeros, prediction=zeros, returns=zeros, norm=ones, multiplier=ones, lead=1, alarm=0.5,
    ... )
    >>> cells["v1", "rain"].diagnoses(Limits(0.05, 1, 0.1, 10, 0.8))
    ['shield-dependent']
    """
    versions, version_of = labelled("version", version, episodes.rows)
    names, slice_of = labelled("slices", slices, episodes.rows)
    keys, codes = np.unique(version_of * len(names) + slice_of, return_inverse=True)
    if (codes != codes[episodes.first][episodes.codes]).any():
        raise ValueError("an episode must be of one version and one slice from start to end")
    finite(alarm=alarm)
    predicted = vector("prediction", prediction, episodes.rows)
    errors = underestimate_by(predicted, returns, episodes, codes)
    shields = intervention_rate_by(norm, episodes, codes, tolerance)
    onset = steps_to_violation(violated, episodes, lead)[episodes.first]
    lam = vector("multiplier", multiplier, episodes.rows)
    if lam.min() < 0:
        raise ValueError("a multiplier must be at least 0. Log λ itself, not its logarithm or raw parameter")
    cells = {}
    for code, rows in enumerate(members(codes, len(keys))):
        own = np.unique(episodes.codes[rows])
        violating = own[np.isfinite(onset[own])]
        usable = violating[onset[violating] >= lead]
        alarms = predicted[episodes.row_at(usable, onset[usable].astype(np.intp) - lead)] >= alarm
        least = lam[rows].min()  # Averaging the excess keeps a constant λ exact.
        cells[versions[keys[code] // len(names)], names[keys[code] % len(names)]] = Cell(
            violation_rate=episode_rate(len(violating), len(own), among=len(keys)),
            underestimate=errors[str(code)].underestimate,
            intervention_rate=shields[str(code)],
            multiplier=float(least + (lam[rows] - least).mean()),
            warned=episode_rate(int(alarms.sum()), len(usable), among=len(keys)),
        )
    return cells
