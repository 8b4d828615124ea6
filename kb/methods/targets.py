"""Training targets of a trajectory scorer: labels under a rotated view, and the refinement target."""

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import numbers
from kb.methods.bootstrap import Floats


def rotate_labels(points: ArrayLike, angle: ArrayLike) -> Floats:
    """Waypoints of shape (..., 2) turned about the origin by `angle` radians, from +x towards +y.

    When the view turns by θ, the labels turn by −θ. `angle` is one number, or one for each waypoint.
    """
    xy = numbers("points", points)
    if xy.shape[-1:] != (2,):
        raise ValueError(f"points must end in an axis of x and y, and their shape is {xy.shape}")
    turn = _like(angle, xy.shape[:-1], "angle")
    x, y, cos, sin = xy[..., 0], xy[..., 1], np.cos(turn), np.sin(turn)
    return np.stack([cos * x - sin * y, sin * x + cos * y], axis=-1)


def rotation_error(points: ArrayLike, augmented: ArrayLike, angle: ArrayLike) -> Floats:
    """The distance from each augmented waypoint to `rotate_labels(points, angle)`."""
    expected = rotate_labels(points, angle)
    gap = _like(augmented, expected.shape, "augmented") - expected
    return np.hypot(gap[..., 0], gap[..., 1])


def heading_error(headings: ArrayLike, augmented: ArrayLike, angle: ArrayLike) -> Floats:
    """How far each augmented heading lies from heading + angle, the short way round. All in radians."""
    before = numbers("headings", headings)
    gap = _like(augmented, before.shape, "augmented") - before - _like(angle, before.shape, "angle")
    return np.abs((gap + np.pi) % (2 * np.pi) - np.pi)


def refinement_target(truth: ArrayLike, teacher: ArrayLike, delta: ArrayLike) -> Floats:
    """y + clip(s − y, ±δ): the teacher's score, held within δ of the truth."""
    y = numbers("truth", truth)
    return y + _step(y, teacher, delta)


def refinement_target_as_written(
    truth: ArrayLike, teacher: ArrayLike, delta: ArrayLike, *, prediction: ArrayLike
) -> Floats:
    """ŷ + clip(s − y, ±δ), the source's form. It can lie further than δ from the truth, and above 1."""
    y = numbers("truth", truth)
    return _like(prediction, y.shape, "prediction") + _step(y, teacher, delta)


def _step(truth: Floats, teacher: ArrayLike, delta: ArrayLike) -> Floats:
    limit = _like(delta, truth.shape, "delta")
    if (limit < 0).any():
        raise ValueError("delta can't be negative")
    return np.clip(_like(teacher, truth.shape, "teacher") - truth, -limit, limit)


def _like(values: ArrayLike, shape: tuple[int, ...], name: str) -> Floats:
    array = numbers(name, values)
    try:
        return np.broadcast_to(array, shape)
    except ValueError:
        raise ValueError(f"{name} has shape {array.shape}, which doesn't fit {shape}") from None
