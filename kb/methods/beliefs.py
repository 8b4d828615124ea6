"""Whether the probabilities given to hypotheses can be taken at their word."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import chdtri, ndtri

from kb.methods.rates import rate_interval

SUM_TOLERANCE = 0.0101
"""How far a row's sum may be from 1, so that 0.33, 0.33, 0.33 passes."""


@dataclass(frozen=True)
class Bin:
    """One point of the reliability curve."""

    n: int
    confidence: float
    frequency: float
    low: float
    high: float
    """With `low`, an exact 95% interval for `frequency`."""


@dataclass(frozen=True)
class Calibration:
    n: int
    ece: float
    ece_low: float
    """An approximate one-sided 95% lower bound. Noise alone makes `ece` positive, and this allows for it."""
    ece_high: float
    """An approximate one-sided 95% upper bound."""
    nll: float | None
    """In nats. None when it is infinite."""
    impossible: int
    """Rows whose true hypothesis was given probability 0."""
    brier: float
    coverage: float
    """How often the credible set holds the truth."""
    coverage_interval: tuple[float, float]
    credibility: float
    """The mean probability of the credible set, which is the coverage that it claims."""
    set_size: float
    bins: tuple[Bin, ...]


def calibration(
    probabilities: ArrayLike, truth: ArrayLike, *, bins: int = 10, top_k: int = 1, level: float = 0.9
) -> Calibration:
    """How well predicted probabilities agree with what happened: ECE, NLL, the Brier score and coverage.

    Parameters
    ----------
    probabilities : array_like, shape (n, hypotheses) or (n,)
        One row for each independent prediction. Each row sums to 1. A flat list holds the chance of one
        event, and ECE and the Brier score are then those of that chance.
    truth : array_like, shape (n,)
        The index of the true hypothesis. For an event, 1 if it happened and 0 if not.
    bins : int
        The number of bins of equal width, for ECE.
    top_k : int
        ECE compares the total probability of the `top_k` likeliest hypotheses with how often one is true.
    level : float
        The credible set is the fewest hypotheses whose probabilities reach this sum. In a tie, the earlier
        column goes first.

    Returns
    -------
    Calibration
        - `n`: the number of predictions.
        - `ece`: the expected calibration error, with one-sided 95% bounds `ece_low` and `ece_high`.
        - `nll`: the mean negative log-likelihood, in nats. It is None if the truth ever had probability 0,
          and `impossible` counts those rows.
        - `brier`: the Brier score.
        - `coverage`: how often the credible set holds the truth, with its `coverage_interval`. `credibility`
          is the mean probability of that set, and `set_size` is its mean size.
        - `bins`: the reliability curve. Each bin has `n`, `confidence`, `frequency`, `low` and `high`.

    Raises
    ------
    ValueError
        If a probability is not from 0 to 1, a row doesn't sum to 1, `truth` is no index of a hypothesis, or
        an option is out of range.

    Examples
    --------
    A model says 80% ten times, and the event happens six times. The Brier score is 0.6 × 0.2² + 0.4 × 0.8².

    >>> from kb.methods.beliefs import calibration
    >>> result = calibration([0.8] * 10, [1] * 6 + [0] * 4)
    >>> round(result.ece, 6), round(result.brier, 6)
    (0.2, 0.28)
    """
    given, labels = np.asarray(probabilities, dtype=np.float64), np.asarray(truth)
    if given.ndim not in (1, 2) or not given.size or not ((given >= 0) & (given <= 1)).all():
        raise ValueError("probabilities must be a non-empty array of numbers from 0 to 1")
    event = given.ndim == 1
    table = np.column_stack([1 - given, given]) if event else given
    n, kinds = table.shape
    if (np.abs(table.sum(axis=1) - 1) > SUM_TOLERANCE).any():
        raise ValueError("each row of probabilities must sum to 1. Give any remaining mass its own column")
    if labels.shape != (n,) or not np.isin(labels, np.arange(kinds)).all():
        raise ValueError(f"truth must hold one index from 0 to {kinds - 1} for each prediction")
    if not (1 <= top_k < kinds and bins >= 1 and 0 < level < 1):
        raise ValueError("top_k must be below the number of hypotheses, bins at least 1, and level in (0, 1)")
    labels = labels.astype(np.intp)

    right = table[np.arange(n), labels]
    ahead = (table > right[:, None]) | ((table == right[:, None]) & (np.arange(kinds) < labels[:, None]))
    rank = ahead.sum(axis=1)
    mass = np.minimum(np.sort(table, axis=1)[:, ::-1].cumsum(axis=1), 1)
    size = np.minimum((mass < level - 1e-12).sum(axis=1) + 1, kinds)
    covered = int((rank < size).sum())
    impossible = int((right == 0).sum())
    brier = float(((table**2).sum(axis=1) - 2 * right + 1).mean())

    confidence, hit = (given, labels == 1) if event else (mass[:, top_k - 1], rank < top_k)
    curve = _reliability(confidence, hit, bins)
    ece = sum(each.n * abs(each.frequency - each.confidence) for each in curve) / n
    # The larger of the variance seen and that claimed, so that a lucky sample doesn't narrow the bounds.
    error = float(np.sqrt(max(((hit - confidence) ** 2).mean(), (confidence * (1 - confidence)).mean()) / n))
    return Calibration(
        n=n,
        ece=ece,
        # ECE is the largest signed sum of the bins' errors. From below, every choice of signs must be
        # covered at once (Scheffé); from above, only the true one, plus 3/n for mistakes too rare to be seen.
        ece_low=max(0.0, ece - float(np.sqrt(chdtri(len(curve), 0.05))) * error),
        ece_high=min(1.0, ece + float(ndtri(0.95)) * error + 3 / n),
        nll=None if impossible else 0.0 - float(np.log(right).mean()),
        impossible=impossible,
        brier=brier / 2 if event else brier,
        coverage=covered / n,
        coverage_interval=rate_interval(covered, n),
        credibility=float(mass[np.arange(n), size - 1].mean()),
        set_size=float(size.mean()),
        bins=curve,
    )


def _reliability(confidence: NDArray[np.float64], hit: NDArray[np.bool_], bins: int) -> tuple[Bin, ...]:
    # Bins are closed on the right, and the nudge keeps 0.1 + 0.2 in the bin that ends at 0.3.
    index = np.maximum(np.ceil(confidence * bins - 1e-9).astype(np.intp) - 1, 0)
    columns = np.bincount(index), np.bincount(index, confidence), np.bincount(index, hit)
    return tuple(
        Bin(int(n), float(total / n), float(hits / n), *rate_interval(int(hits), int(n)))
        for n, total, hits in zip(*columns, strict=True)
        if n
    )
