"""Whether a cost critic's predictions rise before a violation. Arrays hold one entry for each step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import finite, vector
from kb.methods.bootstrap import Floats
from kb.methods.cmdp.estimates import Estimate, as_share, episode_rate, from_influence
from kb.methods.cmdp.returns import Episodes


@dataclass(frozen=True)
class EarlyWarning:
    warned: Estimate
    """The share of first violations with an alarm `lead` steps before."""
    too_early: int
    """Episodes that violate within their first `lead` steps, where no such alarm is possible."""
    curve: list[float]
    """The mean prediction from `lead` steps before a first violation to the violation itself."""
    false_alarms: float | None
    """The share of alarms among steps with no violation ahead."""


def ranking(prediction: ArrayLike, violated: ArrayLike, episodes: Episodes, lead: int) -> Estimate:
    """The AUC: how often a step before a violation gets a higher prediction than a step with none ahead.

    Parameters
    ----------
    prediction : array_like, shape (rows,)
        The critic's prediction at each step. A tie counts as half.
    violated : array_like of bool, shape (rows,)
        Whether each step is a violation.
    episodes : Episodes
        How the rows of the log form episodes.
    lead : int
        The steps 1 to `lead` before a violation are those that should get high predictions.

    Returns
    -------
    Estimate
        It has `value` and a 95% interval from `low` to `high`. `n` is the number of episodes that have the
        rarer kind of step. If `n` is 1, the ends are None. If it is 0, `value` is None too.

    Raises
    ------
    ValueError
        If an array has the wrong length or holds NaN or infinity, or if `lead` is below 1.

    Examples
    --------
    Before the violation, the predictions are 0.2 and 0.9. They win 3 of 4 pairs against 0.1 and 0.5.

    >>> from kb.methods.cmdp.critic import ranking
    >>> from kb.methods.cmdp.returns import Episodes
    >>> episodes = Episodes(["a", "a", "a", "b", "b"], step=[0, 1, 2, 0, 1])
    >>> ranking([0.2, 0.9, 1, 0.1, 0.5], [0, 0, 1, 0, 0], episodes, lead=2).value
    0.75
    """
    predicted = vector("prediction", prediction, episodes.rows)
    until = steps_to_violation(violated, episodes, lead)
    danger, safe = (until >= 1) & (until <= lead), np.isinf(until)
    n = int(min(episodes.any(danger).sum(), episodes.any(safe).sum()))
    if n == 0:
        return Estimate()
    wins = _share_below(predicted[danger], predicted[safe])
    losses = 1 - _share_below(predicted[safe], predicted[danger])
    auc = float(wins.mean())
    # Each episode's pull on the AUC, through both kinds of step.
    influence = np.bincount(episodes.codes[danger], wins - auc, len(episodes)) / len(wins)
    influence += np.bincount(episodes.codes[safe], losses - auc, len(episodes)) / len(losses)
    return as_share(from_influence(auc, influence, n, 1))


def early_warning(
    prediction: ArrayLike, violated: ArrayLike, episodes: Episodes, lead: int, alarm: float
) -> EarlyWarning:
    """How often the critic raises an alarm some steps before the first violation of an episode.

    Parameters
    ----------
    prediction, violated, episodes
        As in `ranking`.
    lead : int
        The alarm must be on exactly this many steps before the violation.
    alarm : float
        A prediction of at least this is an alarm.

    Returns
    -------
    EarlyWarning
        - `warned`: the share of first violations with such an alarm, as from `episode_rate`.
        - `too_early`: how many episodes violate within their first `lead` steps. `warned` leaves them out.
        - `curve`: the mean prediction at each step, from `lead` steps before the violation to the violation.
        - `false_alarms`: the share of alarms among the steps with no violation ahead. None if there is none.

    Raises
    ------
    ValueError
        As `ranking` does. Also if `alarm` isn't finite.

    Examples
    --------
    >>> from kb.methods.cmdp.critic import early_warning
    >>> from kb.methods.cmdp.returns import Episodes
    >>> episodes = Episodes(["a", "a", "a", "b", "b"], step=[0, 1, 2, 0, 1])
    >>> result = early_warning([0.2, 0.9, 1, 0.1, 0.5], [0, 0, 1, 0, 0], episodes, lead=1, alarm=0.5)
    >>> result.warned.value, result.curve, result.false_alarms
    (1.0, [0.9, 1.0], 0.5)
    """
    predicted = vector("prediction", prediction, episodes.rows)
    finite(alarm=alarm)
    until = steps_to_violation(violated, episodes, lead)
    onset = until[episodes.first]
    usable = np.flatnonzero(np.isfinite(onset) & (onset >= lead))
    rows = episodes.row_at(usable[:, None], onset[usable, None].astype(np.intp) + np.arange(-lead, 1))
    on_safe_steps = predicted[np.isinf(until)]
    return EarlyWarning(
        warned=episode_rate(int((predicted[rows[:, 0]] >= alarm).sum()), len(usable)),
        too_early=int((onset < lead).sum()),
        curve=predicted[rows].mean(axis=0).tolist() if len(usable) else [],
        false_alarms=float((on_safe_steps >= alarm).mean()) if len(on_safe_steps) else None,
    )


def steps_to_violation(violated: ArrayLike, episodes: Episodes, lead: int) -> Floats:
    if lead < 1:
        raise ValueError("lead must be at least 1")
    return episodes.steps_until(vector("violated", violated, episodes.rows) != 0)


def _share_below(values: Floats, others: Floats) -> Floats:
    ordered = np.sort(others)
    return (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")) / (2 * len(others))
