"""A depth map with its pinhole camera: from pixels to points in the world, and back."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kb.methods.bootstrap import Floats

Mask = NDArray[np.bool_]


class View:
    """A depth map with its pinhole camera. `points()` gives its surface in world coordinates.

    Parameters
    ----------
    depth : array_like, shape (height, width)
        In metres. A depth is missing unless it is finite and positive.
    intrinsics : array_like, shape (3, 3)
        [[fx, s, cx], [0, fy, cy], [0, 0, 1]], in pixels.
    pose : array_like, shape (4, 4) or (3, 4)
        The camera's rotation and translation, in metres.
    kind : {"ray", "z"}
        Whether depth is measured along each pixel's ray, or along the optical axis.
    direction : {"camera-to-world", "world-to-camera"}
        Which way `pose` maps points.
    axes : {"opencv", "opengl"}
        The camera looks along +z with y down ("opencv"), or along −z with y up ("opengl").
    pixel_centre : {0, 0.5}
        The coordinate of the first pixel's centre, in `intrinsics`.

    Raises
    ------
    ValueError
        If a shape is wrong, an option is unknown, a focal length is not above 0, or the pose is not rigid.

    Examples
    --------
    With a focal length of 1, the second pixel looks 45° to the right.

    >>> import numpy as np
    >>> from kb.methods.observability.visibility import View
    >>> view = View([[2, 2]], intrinsics=np.eye(3), pose=np.eye(4), kind="z")
    >>> view.points().round(6).tolist()
    [[[0.0, 0.0, 2.0], [2.0, 0.0, 2.0]]]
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
