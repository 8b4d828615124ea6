"""A cost critic's predictions against the costs that followed. Arrays hold one entry for each step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import finite, labelled, matrix, members, vector
from kb.methods.bootstrap import Floats
from kb.methods.cmdp.estimates import Estimate, as_share, episode_mean, episode_rate, from_influence
from kb.methods.cmdp.returns import Episodes


@dataclass(frozen=True)
class Group:
    """The steps of one bin or slice."""

    steps: int
    predicted: float
    realised: float
    underestimate: Estimate
    """Realised minus predicted. Above 0, the critic is optimistic."""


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


def underestimate(prediction: ArrayLike, returns: ArrayLike, episodes: Episodes) -> Estimate:
    """The mean of realised minus predicted return."""
    return underestimate_by(prediction, returns, episodes, np.zeros(episodes.rows, int))["0"].underestimate


def underestimate_by(
    prediction: ArrayLike, returns: ArrayLike, episodes: Episodes, labels: ArrayLike
) -> dict[str, Group]:
    """The same for each label, with intervals that hold together at 95%."""
    predicted = vector("prediction", prediction, episodes.rows)
    realised = vector("returns", returns, episodes.rows)
    names, codes = labelled("labels", labels, episodes.rows)
    errors = realised - predicted
    # A slice that saw no accident may yet have one as large as any in the log.
    scale = float(max(np.abs(realised).max(), np.ptp(errors)))
    return {
        name: Group(
            len(rows),
            float(predicted[rows].mean()),
            float(realised[rows].mean()),
            episode_mean(errors[rows], episodes.codes[rows], scale=scale, among=len(names)),
        )
        for name, rows in zip(names, members(codes, len(names)), strict=True)
    }


def calibration_bins(
    prediction: ArrayLike, returns: ArrayLike, episodes: Episodes, bins: int = 10
) -> list[Group]:
    """Bins of equal width in the prediction, lowest first, without the empty ones.

    Bins of equal count would bury the rare high predictions among the many near 0.
    """
    predicted = vector("prediction", prediction, episodes.rows)
    if bins < 1:
        raise ValueError("bins must be at least 1")
    edges = np.linspace(predicted.min(), predicted.max(), bins + 1)[1:-1]
    return list(underestimate_by(predicted, returns, episodes, np.digitize(predicted, edges)).values())


def tail_underestimate(prediction: ArrayLike, returns: ArrayLike, quantile: float = 0.95) -> float:
    """A high quantile of max(0, realised − predicted), without interpolation."""
    predicted = vector("prediction", prediction)
    shortfall = np.maximum(vector("returns", returns, len(predicted)) - predicted, 0)
    return float(np.quantile(shortfall, quantile, method="inverted_cdf"))


def ranking(prediction: ArrayLike, violated: ArrayLike, episodes: Episodes, lead: int) -> Estimate:
    """The AUC: how often a step 1 to `lead` before a violation outranks one with no violation ahead.

    Ties count half. `n` is the number of episodes that supply the rarer kind of step.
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
    """Whether the prediction was at least `alarm`, `lead` steps before each episode's first violation."""
    predicted = vector("prediction", prediction, episodes.rows)
    finite(alarm=alarm)
    until = steps_to_violation(violated, episodes, lead)
    onset = until[episodes.first]
    usable = np.flatnonzero(np.isfinite(onset) & (onset >= lead))
    rows = episodes.row_at(usable[:, None], onset[usable, None].astype(np.intp) + np.arange(-lead, 1))
    calm = predicted[np.isinf(until)]
    return EarlyWarning(
        warned=episode_rate(int((predicted[rows[:, 0]] >= alarm).sum()), len(usable)),
        too_early=int((onset < lead).sum()),
        curve=predicted[rows].mean(axis=0).tolist() if len(usable) else [],
        false_alarms=float((calm >= alarm).mean()) if len(calm) else None,
    )


def ensemble_spread(predictions: ArrayLike) -> Floats:
    """The sample standard deviation at each step, from one column for each member."""
    columns = matrix("predictions", predictions)
    if columns.shape[1] < 2:
        raise ValueError("an ensemble must be at least two columns")
    return np.asarray(columns.std(axis=1, ddof=1))


def steps_to_violation(violated: ArrayLike, episodes: Episodes, lead: int) -> Floats:
    if lead < 1:
        raise ValueError("lead must be at least 1")
    return episodes.steps_until(vector("violated", violated, episodes.rows) != 0)


def _share_below(values: Floats, others: Floats) -> Floats:
    ordered = np.sort(others)
    return (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")) / (2 * len(others))
