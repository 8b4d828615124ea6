"""Training targets of a trajectory scorer: labels under a rotated view, and the refinement target."""

import numpy as np
from numpy.typing import ArrayLike

from kb.methods._checked import numbers
from kb.methods.bootstrap import Floats


def rotate_labels(points: ArrayLike, angle: ArrayLike) -> Floats:
    """Turns waypoints about the origin, from +x towards +y.

    Parameters
    ----------
    points : array_like, shape (..., 2)
        The x and y of each waypoint.
    angle : float or array_like
        In radians: one angle, or one for each waypoint. When the view turns by θ, the labels turn by −θ.

    Returns
    -------
    ndarray
        The turned waypoints, in the shape of `points`.

    Raises
    ------
    ValueError
        If a number isn't finite, or the shapes don't fit.

    Examples
    --------
    >>> import math
    >>> from kb.methods.targets import rotate_labels
    >>> rotate_labels([[2, 1]], math.pi / 2).round(6).tolist()
    [[-1.0, 2.0]]
    """
    xy = numbers("points", points)
    if xy.shape[-1:] != (2,):
        raise ValueError(f"points must end in an axis of x and y, and their shape is {xy.shape}")
    turn = _broadcast(angle, xy.shape[:-1], "angle")
    x, y, cos, sin = xy[..., 0], xy[..., 1], np.cos(turn), np.sin(turn)
    return np.stack([cos * x - sin * y, sin * x + cos * y], axis=-1)


def rotation_error(points: ArrayLike, augmented: ArrayLike, angle: ArrayLike) -> Floats:
    """How far each augmented waypoint lies from the place where the rotation should put it.

    Parameters
    ----------
    points, angle
        As in `rotate_labels`.
    augmented : array_like, in the shape of `points`
        The waypoints that your augmentation gave.

    Returns
    -------
    ndarray
        One distance for each waypoint, in the unit of `points`.

    Raises
    ------
    ValueError
        If a number isn't finite, or the shapes don't fit.

    Examples
    --------
    Both points should move to (0, 1). The second was turned the wrong way.

    >>> import math
    >>> from kb.methods.targets import rotation_error
    >>> rotation_error([[1, 0], [1, 0]], [[0, 1], [0, -1]], math.pi / 2).round(6).tolist()
    [0.0, 2.0]
    """
    expected = rotate_labels(points, angle)
    gap = _broadcast(augmented, expected.shape, "augmented") - expected
    return np.hypot(gap[..., 0], gap[..., 1])


def heading_error(headings: ArrayLike, augmented: ArrayLike, angle: ArrayLike) -> Floats:
    """How far each augmented heading lies from heading + angle, by the shorter way round the circle.

    Parameters
    ----------
    headings, augmented : array_like
        The headings before and after your augmentation, in radians.
    angle : float or array_like
        The turn, in radians: one angle, or one for each heading.

    Returns
    -------
    ndarray
        In radians, from 0 to π, in the shape of `headings`.

    Raises
    ------
    ValueError
        If a number isn't finite, or the shapes don't fit.

    Examples
    --------
    >>> import math
    >>> from kb.methods.targets import heading_error
    >>> heading_error([0, 0], [0.5 + 2 * math.pi, -0.5], angle=0.5).round(6).tolist()
    [0.0, 1.0]
    """
    before = numbers("headings", headings)
    gap = _broadcast(augmented, before.shape, "augmented") - before - _broadcast(angle, before.shape, "angle")
    return np.abs((gap + np.pi) % (2 * np.pi) - np.pi)


def refinement_target(truth: ArrayLike, teacher: ArrayLike, delta: ArrayLike) -> Floats:
    """The teacher's score, kept within δ of the true score: y + clip(s − y, ±δ).

    Parameters
    ----------
    truth : array_like
        The true scores y.
    teacher, delta : float or array_like
        The teacher's scores s, and the limit δ. Each is one number, or one for each true score.

    Returns
    -------
    ndarray
        The targets, in the shape of `truth`.

    Raises
    ------
    ValueError
        If a number isn't finite, `delta` is negative, or the shapes don't fit.

    Examples
    --------
    >>> from kb.methods.targets import refinement_target
    >>> refinement_target(truth=[0, 1], teacher=0.9, delta=0.15).round(6).tolist()
    [0.15, 0.9]
    """
    y = numbers("truth", truth)
    return y + _clipped_gap(y, teacher, delta)


def refinement_target_as_written(
    truth: ArrayLike, teacher: ArrayLike, delta: ArrayLike, *, prediction: ArrayLike
) -> Floats:
    """The target as the source writes it: ŷ + clip(s − y, ±δ). It can be far from the truth, and above 1.

    Parameters
    ----------
    truth, teacher, delta
        As in `refinement_target`.
    prediction : float or array_like
        The student's own scores ŷ.

    Returns
    -------
    ndarray
        The targets, in the shape of `truth`.

    Raises
    ------
    ValueError
        As `refinement_target` does.

    Examples
    --------
    >>> from kb.methods.targets import refinement_target_as_written
    >>> refinement_target_as_written([0], teacher=0.9, delta=0.15, prediction=0.95).round(6).tolist()
    [1.1]
    """
    y = numbers("truth", truth)
    return _broadcast(prediction, y.shape, "prediction") + _clipped_gap(y, teacher, delta)


def _clipped_gap(truth: Floats, teacher: ArrayLike, delta: ArrayLike) -> Floats:
    limit = _broadcast(delta, truth.shape, "delta")
    if (limit < 0).any():
        raise ValueError("delta can't be negative")
    return np.clip(_broadcast(teacher, truth.shape, "teacher") - truth, -limit, limit)


def _broadcast(values: ArrayLike, shape: tuple[int, ...], name: str) -> Floats:
    array = numbers(name, values)
    try:
        return np.broadcast_to(array, shape)
    except ValueError:
        raise ValueError(f"{name} has shape {array.shape}, which doesn't fit {shape}") from None
