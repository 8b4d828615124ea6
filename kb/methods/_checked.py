"""Validation shared by the estimators."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kb.methods.bootstrap import Floats

Codes = NDArray[np.intp]
Flags = NDArray[np.bool_]


def numbers(name: str, values: ArrayLike, *ranks: int) -> Floats:
    """A finite array that isn't empty. Given `ranks`, it has one of those numbers of dimensions."""
    array = np.asarray(values, dtype=np.float64)
    if (ranks and array.ndim not in ranks) or not array.size or not np.isfinite(array).all():
        shape = " or ".join(f"{rank}-dimensional" for rank in ranks)
        raise ValueError(f"{name} must be a non-empty{shape and ', '}{shape} array of finite numbers")
    return array


def vector(name: str, values: ArrayLike, n: int | None = None) -> Floats:
    array = numbers(name, values, 1)
    if n is not None and len(array) != n:
        raise ValueError(f"{name} must be {n} numbers, not {len(array)}")
    return array


def matrix(name: str, values: ArrayLike) -> Floats:
    """A flat list is read as one column."""
    array = numbers(name, values, 1, 2)
    return array.reshape(len(array), -1)


def labelled(name: str, labels: ArrayLike, n: int) -> tuple[list[str], Codes]:
    """The distinct labels, and each row's position among them."""
    array = np.asarray(labels)
    if array.shape != (n,) or np.not_equal(array, array).any():
        raise ValueError(f"{name} must be {n} labels, none of them NaN")
    names, codes = np.unique(array, return_inverse=True)
    return [str(label) for label in names], codes


def members(codes: Codes, count: int) -> list[Codes]:
    """The rows that hold each of `count` codes."""
    return np.split(np.argsort(codes, kind="stable"), np.bincount(codes, minlength=count).cumsum()[:-1])


def finite(**named: float) -> None:
    for name, number in named.items():
        if not np.isfinite(number):
            raise ValueError(f"{name} must be a finite number")
