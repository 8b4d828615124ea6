"""Free-space and surface losses along rays of known depth."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kb.methods.bootstrap import Floats


@dataclass(frozen=True)
class RayLosses:
    """One entry for each ray; NaN where it has no depth, or no sample in that stretch."""

    free: Floats
    """The mean opacity of the samples before the band."""
    surface: Floats
    """−log(mass + eps)."""
    mass: Floats
    """The rendering weight inside the band."""


def band_radius(spacing: ArrayLike) -> Floats:
    """The radius τ of the band around a surface: half the diagonal of a voxel.

    Parameters
    ----------
    spacing : array_like, shape (3,) or (n, 3)
        The lengths of a voxel's three edges.

    Returns
    -------
    ndarray, shape () or (n,)
        In the unit of `spacing`.

    Raises
    ------
    ValueError
        If there are not three edges, or one is not a finite number above 0.

    Examples
    --------
    The diagonal is √(4 + 9 + 36) = 7.

    >>> from kb.methods.observability.losses import band_radius
    >>> float(band_radius([2, 3, 6]))
    3.5
    """
    edges = np.asarray(spacing, dtype=np.float64)
    if edges.shape[-1:] != (3,) or not (np.isfinite(edges) & (edges > 0)).all():
        raise ValueError("spacing must be a voxel's three edge lengths, each above 0")
    return np.asarray(np.linalg.norm(edges, axis=-1) / 2)


def ray_losses(
    t: ArrayLike, alpha: ArrayLike, depth: ArrayLike, tau: ArrayLike, *, eps: float = 1e-8
) -> RayLosses:
    """The free-space loss and the surface loss of each ray, from the opacities of its samples.

    The band is |t − depth| ≤ τ. Weights are composited from front to back, so nothing behind the band has any
    effect.

    Parameters
    ----------
    t : array_like, shape (rays, samples) or (samples,)
        The distance of each sample along its ray, from near to far.
    alpha : array_like, shape (rays, samples)
        The opacity of each sample, from 0 to 1.
    depth : array_like, shape (rays,)
        The true distance to the surface. It is missing unless it is finite and positive.
    tau : float or array_like, shape (rays,)
        The radius τ of the band, as from `band_radius`.
    eps : float
        Added inside the logarithm, to keep the surface loss finite.

    Returns
    -------
    RayLosses
        Three arrays of shape (rays,). An entry is NaN if the ray has no depth, or no sample in that stretch.

        - `free`: the mean opacity before the band.
        - `mass`: the rendering weight inside the band.
        - `surface`: −log(mass + eps).

    Raises
    ------
    ValueError
        If the shapes don't fit, `t` is not in order, or an opacity, `tau` or `eps` is out of range.

    Examples
    --------
    Half of the light passes the first sample. The second, in the band, stops half of that.

    >>> from kb.methods.observability.losses import ray_losses
    >>> losses = ray_losses(t=[1, 2, 3], alpha=[[0.5, 0.5, 1]], depth=[2], tau=0.5)
    >>> losses.free.tolist(), losses.mass.tolist(), losses.surface.round(3).tolist()
    ([0.5], [0.25], [1.386])
    """
    at, opacity, true, radius = (np.asarray(x, dtype=np.float64) for x in (t, alpha, depth, tau))
    if opacity.ndim != 2 or not opacity.size or not ((opacity >= 0) & (opacity <= 1)).all():
        raise ValueError("alpha must be rays × samples of opacities from 0 to 1, not densities or logits")
    rays, samples = opacity.shape
    if at.shape not in ((rays, samples), (samples,)) or true.shape != (rays,):
        raise ValueError(f"alpha is {rays} × {samples}, so t must be too, and depth must be {rays} long")
    if not np.isfinite(at).all() or (np.diff(at) < 0).any():
        raise ValueError("t must be finite, and run from near to far along each ray")
    if radius.shape not in ((), (rays,)) or not (np.isfinite(radius) & (radius > 0)).all():
        raise ValueError("τ must be above 0: one for all rays, or one for each")
    if not 0 < eps < 1:
        raise ValueError("eps must be above 0 and below 1")
    offset = at - np.where(np.isfinite(true) & (true > 0), true, np.nan)[:, None]
    radius = radius[..., None] * (1 + 1e-12)  # The edges belong to the band, however they round.
    before, band = offset < -radius, np.abs(offset) <= radius
    weights = opacity.copy()
    weights[:, 1:] *= np.cumprod(1 - opacity[:, :-1], axis=1)
    mass = np.where(band.any(axis=1), weights.sum(axis=1, where=band), np.nan)
    free = opacity.sum(axis=1, where=before) / np.where(before.any(axis=1), before.sum(axis=1), np.nan)
    return RayLosses(free, -np.log(mass + eps), mass)
