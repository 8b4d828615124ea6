"""Depth errors in the regions of one scene."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class DepthErrors:
    """The errors of an empty region are None, never 0."""

    pixels: int
    absrel: float | None
    rmse: float | None
    delta1: float | None


def depth_errors(
    predicted: ArrayLike, truth: ArrayLike, regions: Mapping[str, ArrayLike]
) -> dict[str, DepthErrors]:
    """The depth errors AbsRel, RMSE and δ1 in each region of one scene.

    Parameters
    ----------
    predicted, truth : array_like, of one shape
        Depth maps in the same unit. Only pixels with a finite, positive true depth count. A prediction of 0
        there counts as wrong.
    regions : mapping from str to array_like of bool
        A mask of that shape for each region, such as `label_visibility(...).regions()`.

    Returns
    -------
    dict from str to DepthErrors
        For each region, the number of `pixels` and three errors, which are None if it has no pixel.

        - `absrel`: the mean of |predicted − true| / true.
        - `rmse`: the root of the mean squared error, in the unit of the depth.
        - `delta1`: the share of pixels at which the two depths differ by a factor below 1.25.

    Raises
    ------
    ValueError
        If the shapes differ, a mask isn't boolean, or the prediction is NaN or infinite at a pixel that
        counts.

    Examples
    --------
    >>> from kb.methods.observability.depth import depth_errors
    >>> errors = depth_errors([[1, 3]], truth=[[1, 2]], regions={"all": [[True, True]]})["all"]
    >>> errors.absrel, round(errors.rmse, 4), errors.delta1
    (0.25, 0.7071, 0.5)
    """
    guess, true = np.asarray(predicted, dtype=np.float64), np.asarray(truth, dtype=np.float64)
    if guess.shape != true.shape:
        raise ValueError(f"the prediction has shape {guess.shape}, and the true depth {true.shape}")
    valid = np.isfinite(true) & (true > 0)
    guess, true = guess[valid], true[valid]
    if bad := np.count_nonzero(~np.isfinite(guess)):
        raise ValueError(f"the prediction is NaN or infinite at {bad} pixels that have a true depth")
    error = np.abs(guess - true)
    relative, squared, close = error / true, error**2, (guess < 1.25 * true) & (true < 1.25 * guess)
    found = {}
    for name, region in regions.items():
        mask = np.asarray(region)
        if mask.shape != valid.shape or mask.dtype != np.bool_:
            raise ValueError(f"region {name} must be a boolean mask of shape {valid.shape}")
        mask = mask[valid]
        found[name] = DepthErrors(0, None, None, None)
        if pixels := int(mask.sum()):
            rmse = float(np.sqrt(squared[mask].mean()))
            found[name] = DepthErrors(pixels, float(relative[mask].mean()), rmse, float(close[mask].mean()))
    return found
