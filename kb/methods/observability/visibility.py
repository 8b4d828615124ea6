"""Which context views see the surface behind each pixel of a query view."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kb.methods.bootstrap import BLOCK_CELLS, Floats

Mask = NDArray[np.bool_]

MAX_CONTEXTS = 64
"""Angles are taken between all pairs of views."""

ANGLE_BINS = {
    "angle_0_5": (-1, 5),
    "angle_5_15": (5, 15),
    "angle_15_30": (15, 30),
    "angle_over_30": (30, 180),
}
"""In degrees. Each bin holds its upper edge."""


class View:
    """A depth map from a pinhole camera, in metres. Depth that isn't finite and positive is missing.

    `kind` says whether depth runs along the ray or the optical axis. `pose` is 4×4 or 3×4. The camera looks
    along +z with y down (`opencv`) or along −z with y up (`opengl`). `pixel_centre` is the coordinate of the
    first pixel's centre in `intrinsics`, 0 or 0.5.
    """

    def __init__(
        self,
        depth: ArrayLike,
        intrinsics: ArrayLike,
        pose: ArrayLike,
        *,
        kind: Literal["ray", "z"],
        direction: Literal["camera-to-world", "world-to-camera"] = "camera-to-world",
        axes: Literal["opencv", "opengl"] = "opencv",
        pixel_centre: float = 0,
    ) -> None:
        if kind not in ("ray", "z") or axes not in ("opencv", "opengl") or pixel_centre not in (0, 0.5):
            raise ValueError("kind must be ray or z, axes opencv or opengl, and pixel_centre 0 or 0.5")
        if direction not in ("camera-to-world", "world-to-camera"):
            raise ValueError("direction must be camera-to-world or world-to-camera")
        measured = np.asarray(depth, dtype=np.float64)
        if measured.ndim != 2 or not measured.size:
            raise ValueError(f"a depth map must be height × width, not {measured.shape}")
        self._intrinsics = _intrinsics(intrinsics)
        self._intrinsics[:2, 2] -= pixel_centre
        rotation, centre = _pose(pose)
        if direction == "world-to-camera":
            rotation = np.linalg.inv(rotation).astype(np.float64)
            centre = -rotation @ centre
        self._rotation = rotation * ([1, -1, -1] if axes == "opengl" else 1)
        self.centre: Floats = centre
        self.valid: Mask = np.isfinite(measured) & (measured > 0)
        self.distance: Floats = np.where(self.valid, measured, np.nan)
        """Along each pixel's ray; NaN where missing."""
        if kind == "z":
            self.distance *= np.linalg.norm(self._rays(), axis=-1)

    def points(self) -> Floats:
        """The surface in world coordinates, height × width × 3; NaN where depth is missing."""
        rays = self._rays()
        rays *= (self.distance / np.linalg.norm(rays, axis=-1))[..., None]
        return rays @ self._rotation.T + self.centre

    def project(self, points: ArrayLike) -> "Projection":
        """Where world points (… × 3) fall in this view, and the depth at the nearest pixel."""
        local = (np.asarray(points, dtype=np.float64) - self.centre) @ np.linalg.inv(self._rotation).T
        in_front = local[..., 2] > 0
        pixel = (local @ self._intrinsics[:2].T) / np.where(in_front, local[..., 2], np.nan)[..., None]
        nearest = np.floor(pixel + 0.5)
        inside = np.asarray(((nearest >= 0) & (nearest < self.valid.shape[::-1])).all(axis=-1))
        index = np.where(inside[..., None], nearest, 0).astype(np.intp)
        measured = np.where(inside, self.distance[index[..., 1], index[..., 0]], np.nan)
        return Projection(pixel, in_front, inside, np.linalg.norm(local, axis=-1), measured)

    def _rays(self) -> Floats:
        rows, columns = np.indices(self.valid.shape, dtype=np.float64)
        pixels = np.stack([columns, rows, np.ones_like(rows)], axis=-1)
        return np.asarray(pixels @ np.linalg.inv(self._intrinsics).T)


@dataclass(frozen=True)
class Projection:
    pixel: Floats
    """Column and row; NaN behind the camera."""
    in_front: Mask
    inside: Mask
    distance: Floats
    """From the camera to the point."""
    measured: Floats
    """The view's own ray distance there; NaN unless the point is in front, inside and on valid depth."""


@dataclass(frozen=True)
class Labels:
    """One entry for each query pixel. Angles are in degrees, and what is undefined is NaN."""

    valid: Mask
    compared: Mask
    """Some context view has a depth to compare the point with."""
    views: NDArray[np.int64]
    """How many context views see the point."""
    occluded: Mask
    """Behind the surface of at least one context view, whatever the others see."""
    front_conflict: Mask
    """In front of the surface of at least one context view."""
    max_angle: Floats
    """Between two views that see the point, as are `median_angle` and `baseline`."""
    median_angle: Floats
    baseline: Floats
    """The longest distance between two such cameras."""
    nearest_angle: Floats
    """Between the query's ray and that of any context camera, seeing or not."""
    nearest_distance: Floats
    """From the point to the closest context camera."""

    def regions(self) -> dict[str, Mask]:
        """Masks by name. The three OBS classes partition `overall`, and the angle bins `obs2plus`."""
        angle = np.round(self.max_angle, 9)  # So that exactly 30° doesn't change bins by rounding.
        return {
            "overall": self.valid,
            "obs0": self.valid & (self.views == 0),
            "obs1": self.views == 1,
            "obs2plus": self.views >= 2,
            "occluded": self.occluded,
            "front_conflict": self.front_conflict,
            **{name: (angle > low) & (angle <= high) for name, (low, high) in ANGLE_BINS.items()},
        }


def label_visibility(
    query: View, contexts: Sequence[View], *, abs_tol: float = 0.05, rel_tol: float = 0.01
) -> Labels:
    """A view sees a point that is in front, inside, on valid depth d, and within abs_tol + rel_tol·d of d."""
    if not 1 <= len(contexts) <= MAX_CONTEXTS:
        raise ValueError(f"there are {len(contexts)} context views; there must be 1 to {MAX_CONTEXTS}")
    if not (0 <= abs_tol < np.inf and 0 <= rel_tol < 1):
        raise ValueError("abs_tol must be at least 0, and rel_tol a share from 0 to below 1")
    points = query.points().reshape(-1, 3)
    step = BLOCK_CELLS // len(contexts) ** 2 // 4
    parts = [
        _label(points[start : start + step], query.centre, contexts, abs_tol, rel_tol)
        for start in range(0, len(points), step)
    ]
    whole = {name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])}
    return Labels(**{name: flat.reshape(query.valid.shape) for name, flat in whole.items()})


def _label(points: Floats, eye: Floats, contexts: Sequence[View], abs_tol: float, rel_tol: float) -> Labels:
    projections = [view.project(points) for view in contexts]
    distance = np.stack([projection.distance for projection in projections], axis=1)
    measured = np.stack([projection.measured for projection in projections], axis=1)
    # Every comparison with NaN is false, so a view without depth there neither sees nor conflicts.
    behind, tolerance = distance - measured, (abs_tol + rel_tol * measured) * (1 + 1e-12)
    sees = np.abs(behind) <= tolerance
    views = sees.sum(axis=1)

    centres = np.stack([view.centre for view in contexts])
    rays = (points[:, None] - centres) / np.where(distance > 0, distance, np.nan)[..., None]
    own = (points - eye) / np.linalg.norm(points - eye, axis=1, keepdims=True)
    widest, median, baseline = np.full((3, len(points)), np.nan)
    if (several := views >= 2).any():
        i, j = np.triu_indices(len(contexts), 1)
        seen, seen_rays = sees[several], rays[several]
        both = seen[:, i] & seen[:, j]
        angles = np.where(both, _degrees((seen_rays @ seen_rays.transpose(0, 2, 1))[:, i, j]), np.nan)
        widest[several], median[several] = np.nanmax(angles, axis=1), np.nanmedian(angles, axis=1)
        baseline[several] = (both * np.linalg.norm(centres[i] - centres[j], axis=1)).max(axis=1)
    return Labels(
        valid=np.isfinite(points[:, 0]),
        compared=np.asarray(np.isfinite(measured).any(axis=1)),
        views=views,
        occluded=np.asarray((behind > tolerance).any(axis=1)),
        front_conflict=np.asarray((behind < -tolerance).any(axis=1)),
        max_angle=widest,
        median_angle=median,
        baseline=baseline,
        nearest_angle=_degrees(np.fmax.reduce((rays * own[:, None]).sum(axis=2), axis=1)),
        nearest_distance=distance.min(axis=1),
    )


def _degrees(cosines: Floats) -> Floats:
    return np.asarray(np.degrees(np.arccos(np.clip(cosines, -1, 1))))


def _intrinsics(given: ArrayLike) -> Floats:
    matrix = np.array(given, dtype=np.float64)
    if (
        matrix.shape != (3, 3)
        or not np.isfinite(matrix).all()
        or not np.allclose(np.tril(matrix, -1), 0)
        or not np.isclose(matrix[2, 2], 1)
        or min(matrix[0, 0], matrix[1, 1]) <= 0
    ):
        raise ValueError("intrinsics must be [[fx, s, cx], [0, fy, cy], [0, 0, 1]] with fx and fy above 0")
    return matrix


def _pose(given: ArrayLike) -> tuple[Floats, Floats]:
    matrix = np.asarray(given, dtype=np.float64)
    if matrix.shape not in ((4, 4), (3, 4)) or not np.isfinite(matrix).all():
        raise ValueError("a pose must be a finite 4×4 or 3×4 matrix")
    if not np.allclose(matrix[3:], [0, 0, 0, 1], atol=1e-6):
        raise ValueError("the last row of a pose must be 0, 0, 0, 1. Is it transposed?")
    rotation = matrix[:3, :3]
    if not np.allclose(rotation @ rotation.T, np.eye(3), atol=1e-3) or np.linalg.det(rotation) < 0:
        raise ValueError("a pose must hold a rotation, with no scale or mirror")
    return rotation, matrix[:3, 3]
