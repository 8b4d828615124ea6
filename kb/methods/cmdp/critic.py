"""A cost critic's predictions against the costs that followed. Arrays hold one entry for each step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import labelled, matrix, members, vector
from kb.methods.bootstrap import Floats
from kb.methods.cmdp.alarms import early_warning as early_warning
from kb.methods.cmdp.alarms import ranking as ranking
from kb.methods.cmdp.estimates import Estimate, episode_mean
from kb.methods.cmdp.returns import Episodes


@dataclass(frozen=True)
class Group:
    """The steps of one bin or slice."""

    steps: int
    predicted: float
    realised: float
    underestimate: Estimate
    """Realised minus predicted. Above 0, the critic is optimistic."""


def underestimate(prediction: ArrayLike, returns: ArrayLike, episodes: Episodes) -> Estimate:
    """How much the critic underestimates cost: the mean of the realised minus the predicted return.

    Parameters
    ----------
    prediction, returns : array_like, shape (rows,)
        At each step, the critic's prediction and the return that followed, as from `suffix_returns`.
    episodes : Episodes
        How the rows of the log form episodes.

    Returns
    -------
    Estimate
        It has `value`, a 95% interval from `low` to `high`, and the number `n` of episodes. Above 0, the
        critic is optimistic. The ends are None with one episode, or if all returns are 0 and all
        predictions are equal.

    Raises
    ------
    ValueError
        If an array has the wrong length or holds NaN or infinity.

    Examples
    --------
    >>> from kb.methods.cmdp.critic import underestimate
    >>> from kb.methods.cmdp.returns import Episodes
    >>> episodes = Episodes(["a", "a", "a", "b", "b"], step=[0, 1, 2, 0, 1])
    >>> underestimate([0, 0, 2, 0, 0], [1, 2, 4, 0, 0], episodes).value
    1.0
    """
    return underestimate_by(prediction, returns, episodes, np.zeros(episodes.rows, int))["0"].underestimate


def underestimate_by(
    prediction: ArrayLike, returns: ArrayLike, episodes: Episodes, labels: ArrayLike
) -> dict[str, Group]:
    """The critic's underestimate in each slice of the log, with intervals that hold together at 95%.

    Parameters
    ----------
    prediction, returns, episodes
        As in `underestimate`.
    labels : array_like, shape (rows,)
        The slice of each step.

    Returns
    -------
    dict from str to Group
        For each label as text: the number of `steps`, the mean `predicted` and `realised` return, and the
        `underestimate`, which is a result like that of `underestimate`.

    Raises
    ------
    ValueError
        As `underestimate` does.

    Examples
    --------
    >>> from kb.methods.cmdp.critic import underestimate_by
    >>> from kb.methods.cmdp.returns import Episodes
    >>> episodes = Episodes(["a", "a", "b", "b"], step=[0, 1, 0, 1])
    >>> slices = underestimate_by([1, 1, 0, 0], [2, 4, 0, 0], episodes, ["rain", "rain", "dry", "dry"])
    >>> {name: group.underestimate.value for name, group in slices.items()}
    {'dry': 0.0, 'rain': 2.0}
    """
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
    """The predicted and the realised return, in bins of equal width in the prediction.

    Bins of equal count would hide the rare high predictions among the many near 0.

    Parameters
    ----------
    prediction, returns, episodes
        As in `underestimate`.
    bins : int
        The number of bins between the lowest prediction and the highest.

    Returns
    -------
    list of Group
        Groups as from `underestimate_by`, lowest first. Empty bins are left out.

    Raises
    ------
    ValueError
        As `underestimate` does. Also if `bins` is below 1.

    Examples
    --------
    >>> from kb.methods.cmdp.critic import calibration_bins
    >>> from kb.methods.cmdp.returns import Episodes
    >>> episodes = Episodes(["a", "a", "b", "b"], step=[0, 1, 0, 1])
    >>> groups = calibration_bins([0, 1, 3, 4], [0, 1, 5, 7], episodes, bins=2)
    >>> [(group.predicted, group.realised) for group in groups]
    [(0.5, 0.5), (3.5, 6.0)]
    """
    predicted = vector("prediction", prediction, episodes.rows)
    if bins < 1:
        raise ValueError("bins must be at least 1")
    edges = np.linspace(predicted.min(), predicted.max(), bins + 1)[1:-1]
    return list(underestimate_by(predicted, returns, episodes, np.digitize(predicted, edges)).values())


def tail_underestimate(prediction: ArrayLike, returns: ArrayLike, quantile: float = 0.95) -> float:
    """A high quantile of the critic's shortfall, which is max(0, realised − predicted).

    Parameters
    ----------
    prediction, returns
        As in `underestimate`.
    quantile : float
        From 0 to 1.

    Returns
    -------
    float
        The shortfall of one of the steps. There is no interpolation.

    Raises
    ------
    ValueError
        As `underestimate` does. Also if `quantile` is out of range.

    Examples
    --------
    The shortfalls are 0, 1, 2 and 8. Three quarters of them are at most 2.

    >>> from kb.methods.cmdp.critic import tail_underestimate
    >>> tail_underestimate([1, 1, 1, 1], [0, 2, 3, 9], quantile=0.75)
    2.0
    """
    predicted = vector("prediction", prediction)
    shortfall = np.maximum(vector("returns", returns, len(predicted)) - predicted, 0)
    return float(np.quantile(shortfall, quantile, method="inverted_cdf"))


def ensemble_spread(predictions: ArrayLike) -> Floats:
    """How much the critics of an ensemble disagree: their sample standard deviation at each step.

    Parameters
    ----------
    predictions : array_like, shape (rows, critics)
        The prediction of each critic at each step.

    Returns
    -------
    ndarray, shape (rows,)

    Raises
    ------
    ValueError
        If there are fewer than two critics, or a prediction isn't finite.

    Examples
    --------
    >>> from kb.methods.cmdp.critic import ensemble_spread
    >>> ensemble_spread([[1, 2, 3], [5, 5, 5]]).tolist()
    [1.0, 0.0]
    """
    columns = matrix("predictions", predictions)
    if columns.shape[1] < 2:
        raise ValueError("an ensemble must be at least two columns")
    return np.asarray(columns.std(axis=1, ddof=1))
