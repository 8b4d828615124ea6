"""Whether draws of kept indices follow vocabulary dropout: a fresh, uniform half for each batch."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from numpy.typing import ArrayLike, NDArray

FALSE_ALARM = 0.001
"""A correct sampler has `p_fresh` or `p_uniform` at or below this at most this often, at any size."""
_TESTS = 5


@dataclass(frozen=True)
class DropoutAudit:
    batches: int
    kept_min: int
    kept_max: int
    wrong_size: int
    """Batches that don't keep exactly half."""
    with_repeats: int
    out_of_range: int
    distinct_draws: int
    times_kept: NDArray[np.int64]
    """For each index, the number of batches that kept it."""
    p_fresh: float | None
    """None unless every draw is a proper half, as the tests assume. Corrected for all five tests."""
    p_uniform: float | None


def batches_needed(vocabulary: int) -> int:
    """The fewest batches with which `audit_dropout` can reject a sampler that never keeps some index.

    Parameters
    ----------
    vocabulary : int
        The size of the whole vocabulary.

    Returns
    -------
    int

    Examples
    --------
    An index is missed in n batches with chance 2⁻ⁿ. With two tails, five tests and a false alarm rate of
    0.001, 2ⁿ must reach 16384 × 2 × 5 × 1000.

    >>> from kb.methods.dropout import batches_needed
    >>> batches_needed(16384)
    28
    """
    return math.ceil(math.log2(2 * vocabulary * _TESTS / FALSE_ALARM))


def audit_dropout(draws: Iterable[ArrayLike], vocabulary: int) -> DropoutAudit:
    """Tests whether each batch keeps a new, uniformly drawn half of the vocabulary.

    The tests of freshness look at draws that recur, and at the overlap of each draw with the one before. The
    tests of uniformity look at how often indices are kept. They can miss dependence within one draw.

    Parameters
    ----------
    draws : iterable of array_like
        For each batch in order, a flat list of the kept indices, from 0. Only one is in memory at a time.
    vocabulary : int
        The size of the whole vocabulary. It must be even.

    Returns
    -------
    DropoutAudit
        - `batches`, `distinct_draws`: how many draws there are, and how many of them differ.
        - `kept_min`, `kept_max`: the size of the smallest draw and of the largest.
        - `wrong_size`, `with_repeats`, `out_of_range`: how many draws have each fault.
        - `times_kept`: for each index, how many batches kept it.
        - `p_fresh`, `p_uniform`: p-values, or upper bounds on them. A check fails at 0.001 or below. They are
          None if there is only one draw, or a draw has one of the three faults.

    Raises
    ------
    ValueError
        If there is no draw, a draw is not a flat list of integers, or `vocabulary` is odd or below 2.

    Examples
    --------
    This sampler keeps the same half each time.

    >>> from kb.methods.dropout import audit_dropout
    >>> audit = audit_dropout([[0, 1]] * 30, vocabulary=4)
    >>> audit.distinct_draws, audit.times_kept.tolist(), audit.p_fresh < 0.001
    (1, [30, 30, 0, 0], True)
    """
    if vocabulary < 2 or vocabulary % 2:
        raise ValueError(f"a vocabulary of {vocabulary} has no half; its size must be even and at least 2")
    times_kept = np.zeros(vocabulary, np.int64)
    sizes: list[int] = []
    overlaps: list[int] = []
    seen: set[bytes] = set()
    with_repeats = out_of_range = 0
    drift = variance = 0.0
    previous = None
    for draw in draws:
        indices = np.asarray(draw)
        if indices.ndim != 1 or (indices.size and indices.dtype.kind not in "iu"):
            raise ValueError(
                f"draw {len(sizes) + 1} is {indices.dtype} of shape {indices.shape}. Give one flat list of "
                "integer indices for the whole batch; for a mask, use numpy.flatnonzero(mask)"
            )
        inside = (indices >= 0) & (indices < vocabulary)
        copies = np.bincount(indices[inside].astype(np.intp), minlength=vocabulary)
        kept = copies > 0
        out_of_range += not inside.all()
        with_repeats += bool(copies.max() > 1)
        lead = 2.0 * times_kept - len(sizes)
        drift += 2 * float(lead[kept].sum())
        variance += float(np.square(lead).sum())
        times_kept += kept
        sizes.append(len(indices))
        seen.add(blake2b(np.packbits(kept).tobytes(), digest_size=16).digest())
        if previous is not None:
            overlaps.append(int(np.count_nonzero(kept & previous)))
        previous = kept
    if not sizes:
        raise ValueError("there are no draws to audit")
    batches = len(sizes)
    wrong_size = sum(size != vocabulary // 2 for size in sizes)
    p_fresh = p_uniform = None
    if batches > 1 and not (wrong_size or with_repeats or out_of_range):
        p_fresh = min(1.0, _TESTS * _p_fresh(overlaps, batches - len(seen), vocabulary))
        p_uniform = min(1.0, _TESTS * _p_uniform(times_kept, batches, drift, variance))
    return DropoutAudit(
        batches=batches,
        kept_min=min(sizes),
        kept_max=max(sizes),
        wrong_size=wrong_size,
        with_repeats=with_repeats,
        out_of_range=out_of_range,
        distinct_draws=len(seen),
        times_kept=times_kept,
        p_fresh=p_fresh,
        p_uniform=p_uniform,
    )


def _p_fresh(overlaps: list[int], recurrences: int, vocabulary: int) -> float:
    from scipy import stats

    half, pairs = vocabulary // 2, len(overlaps)
    # Whatever came before, a draw recurs with probability at most pairs / C(V, V/2).
    log_halves = math.lgamma(vocabulary + 1) - 2 * math.lgamma(half + 1)
    chance = math.exp(min(0.0, max(-600.0, math.log(pairs) - log_halves)))
    recurring = float(stats.binom.sf(recurrences - 1, pairs, chance))
    # Successive overlaps are independent and hypergeometric, symmetric about V/4.
    extreme = min(min(overlaps), half - max(overlaps))
    single = 2 * pairs * float(stats.hypergeom.cdf(extreme, vocabulary, half, half))
    # Hoeffding's bound holds, because the indices of a uniform half are negatively associated.
    excess = 4 * sum(overlaps) - vocabulary * pairs
    summed = 2 * math.exp(-(excess**2) / (2 * vocabulary * pairs))
    return min(recurring, single, summed)


def _p_uniform(times_kept: NDArray[np.int64], batches: int, drift: float, variance: float) -> float:
    from scipy import stats

    vocabulary = len(times_kept)
    extreme = min(int(times_kept.min()), batches - int(times_kept.max()))
    single = 2 * vocabulary * float(stats.binom.cdf(extreme, batches, 0.5))
    # `drift` is Pearson's statistic, centred and scaled, but the χ² tail is only approximate. By Hoeffding,
    # exp(λ·drift − λ²·variance/2) is a supermartingale; averaging over a normal λ gives an e-value.
    prior = vocabulary * batches * (batches - 1) / 16
    spread = prior + variance
    together = math.sqrt(spread / prior) * math.exp(-(drift**2) / (2 * spread))
    return min(single, together)
