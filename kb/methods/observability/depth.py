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
    """AbsRel, RMSE and δ1 under each mask, over the pixels whose true depth is finite and positive.

    A model can't skip its hard pixels: a prediction of NaN there is refused, and one of 0 counts as wrong.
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
