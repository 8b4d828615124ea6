"""Which context views see the surface behind each pixel of a query view."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kb.methods.bootstrap import BLOCK_CELLS, Floats
from kb.methods.observability.camera import Mask as Mask
from kb.methods.observability.camera import View as View

MAX_CONTEXTS = 64
"""Angles are taken between all pairs of views."""

ANGLE_BINS = {
    "angle_0_5": (-1, 5),
    "angle_5_15": (5, 15),
    "angle_15_30": (15, 30),
    "angle_over_30": (30, 180),
}
"""In degrees. Each bin holds its upper edge."""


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
    """Finds which context views see the surface at each pixel of a query view.

    A view sees a point that is in front of its camera, is inside its image, and agrees with its depth there.

    Parameters
    ----------
    query : View
        The view whose pixels get labels.
    contexts : sequence of View
        The views that the model was given, from 1 to 64.
    abs_tol, rel_tol : float
        A point agrees with a measured distance d if it is within abs_tol + rel_tol·d of it, in metres.

    Returns
    -------
    Labels
        Arrays in the shape of the query's depth map. Angles are in degrees, and an undefined number is NaN.
        `regions()` gives masks by name, for `depth_errors`.

        - `valid`, `compared`: the query has a depth here, and some context view has one to compare it with.
        - `views`: how many context views see the point.
        - `occluded`, `front_conflict`: the point is behind, or in front of, the surface of some context view.
        - `max_angle`, `median_angle`, `baseline`: the angles and the longest distance between two cameras
          that see the point.
        - `nearest_angle`: the smallest angle between the query's ray and the ray from any context camera.
        - `nearest_distance`: from the point to the nearest context camera.

    Raises
    ------
    ValueError
        If there are no context views or too many, or if a tolerance is out of range.

    Examples
    --------
    Both cameras are in the same place. In the context view, something nearer hides the second pixel.

    >>> import numpy as np
    >>> from kb.methods.observability.visibility import View, label_visibility
    >>> query = View([[2, 2]], np.eye(3), np.eye(4), kind="z")
    >>> context = View([[2, 1]], np.eye(3), np.eye(4), kind="z")
    >>> labels = label_visibility(query, [context])
    >>> labels.views.tolist(), labels.occluded.tolist()
    ([[1, 0]], [[False, True]])
    """
    if not 1 <= len(contexts) <= MAX_CONTEXTS:
        raise ValueError(f"there are {len(contexts)} context views; there must be 1 to {MAX_CONTEXTS}")
    if not (0 <= abs_tol < np.inf and 0 <= rel_tol < 1):
        raise ValueError("abs_tol must be at least 0, and rel_tol a share from 0 to below 1")
    points = query.points().reshape(-1, 3)
    step = BLOCK_CELLS // len(contexts) ** 2 // 4
    parts = [
        _label_points(points[start : start + step], query.centre, contexts, abs_tol, rel_tol)
        for start in range(0, len(points), step)
    ]
    whole = {name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])}
    return Labels(**{name: flat.reshape(query.valid.shape) for name, flat in whole.items()})


def _label_points(
    points: Floats, query_centre: Floats, contexts: Sequence[View], abs_tol: float, rel_tol: float
) -> Labels:
    projections = [view.project(points) for view in contexts]
    distance = np.stack([projection.distance for projection in projections], axis=1)
    measured = np.stack([projection.measured for projection in projections], axis=1)
    # Every comparison with NaN is false, so a view without depth there neither sees nor conflicts.
    behind, tolerance = distance - measured, (abs_tol + rel_tol * measured) * (1 + 1e-12)
    sees = np.abs(behind) <= tolerance
    views = sees.sum(axis=1)

    centres = np.stack([view.centre for view in contexts])
    rays = (points[:, None] - centres) / np.where(distance > 0, distance, np.nan)[..., None]
    own = (points - query_centre) / np.linalg.norm(points - query_centre, axis=1, keepdims=True)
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
