"""Which part of the stack to mend, for each policy version in each slice."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import finite, labelled, members, vector
from kb.methods.cmdp.critic import steps_to_violation, underestimate_by
from kb.methods.cmdp.estimates import Estimate, episode_rate
from kb.methods.cmdp.returns import Episodes
from kb.methods.cmdp.shield import intervention_rate_by
from kb.methods.verdicts import Verdict


@dataclass(frozen=True)
class Limits:
    """Above its limit a figure is high. `min_warned` is the share at which the critic counts as warning."""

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
    """A cell for each (version, slice) that has episodes. Every array has an entry for each step.

    `lead` and `alarm` are those of `early_warning`, and `tolerance` is that of `intervention_rate`.
    The intervals of each figure hold together over all cells at 95%.
    """
    versions, across = labelled("version", version, episodes.rows)
    names, down = labelled("slices", slices, episodes.rows)
    keys, codes = np.unique(across * len(names) + down, return_inverse=True)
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
        broke = own[np.isfinite(onset[own])]
        usable = broke[onset[broke] >= lead]
        alarms = predicted[episodes.row_at(usable, onset[usable].astype(np.intp) - lead)] >= alarm
        least = lam[rows].min()  # Averaging the excess keeps a constant λ exact.
        cells[versions[keys[code] // len(names)], names[keys[code] % len(names)]] = Cell(
            violation_rate=episode_rate(len(broke), len(own), among=len(keys)),
            underestimate=errors[str(code)].underestimate,
            intervention_rate=shields[str(code)],
            multiplier=float(least + (lam[rows] - least).mean()),
            warned=episode_rate(int(alarms.sum()), len(usable), among=len(keys)),
        )
    return cells
