"""The arrays of an .npz file as a table, with one row for each element."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kb.tables.arrays import Arrays
from kb.tables.cells import listed, shown
from kb.tables.readers.columns import index_name, require_few_rows
from kb.tables.readers.json_text import printable
from kb.tables.readers.records import Records

_Shape = tuple[int, ...]


def read(file: Path, path: str, rows: str) -> Records:
    arrays = _load(file, path)
    shape = _shape(arrays, rows, path)
    count = math.prod(shape)
    require_few_rows(count, path)
    columns = {name: array for name, array in arrays.items() if _fits(array, shape)}
    notes = _notes(arrays, columns, count, path)
    for axis, indices in enumerate(np.indices(shape, sparse=True)):
        if (name := index_name(axis)) in columns:
            columns[f"value.{name}"] = columns[name]
        columns[name] = indices

    def column(name: str) -> list[str]:
        array = columns[name]
        texts = np.array(_texts(array), object).reshape(array.shape + (1,) * (len(shape) - array.ndim))
        return list(np.broadcast_to(texts, shape).ravel())

    def place(index: int) -> str:
        return f"element {[int(each) for each in np.unravel_index(index, shape)]}"

    return Records(list(columns), count, column, place, notes)


def _load(file: Path, path: str) -> dict[str, NDArray[Any]]:
    try:
        stored = Arrays(file.parent, file.name)
    except ValueError as error:
        # The file may be an unpacked copy, whose name the user doesn't know.
        raise ValueError(path + str(error).removeprefix(file.name)) from None
    stored.path = path
    if not stored.names:
        raise ValueError(f"{path} holds no arrays. Save them again with numpy.savez")
    arrays = {}
    for name in stored.names:
        try:
            arrays[name] = stored.raw(name)
        except ValueError:
            # An empty array needn't keep the user from naming another in `rows`.
            arrays[name] = np.empty(0)
    return arrays


def _fits(array: NDArray[Any], shape: _Shape) -> bool:
    return array.dtype.kind in "biufUS" and array.shape == shape[: array.ndim]


def _shape(arrays: dict[str, NDArray[Any]], rows: str, path: str) -> _Shape:
    """That of the array that `rows` names, or else the one with which all arrays agree."""
    shapes = listed(f"{name} {array.shape}" for name, array in arrays.items())
    if rows and rows not in arrays:
        raise ValueError(f"{path} has no array {shown(rows)}. Set `rows` to the name of one of {shapes}")
    name = rows or max(arrays, key=lambda name: arrays[name].ndim)
    shape = arrays[name].shape
    if not rows and any(array.shape != shape[: array.ndim] for array in arrays.values()):
        raise ValueError(
            f"{path}: the shapes of its arrays don't make one table: {shapes}. Set `rows` to the name of the "
            "array that holds the results"
        )
    if not arrays[name].size:
        raise ValueError(f"{path} has no rows: array {shown(name)} is empty")
    if not _fits(arrays[name], shape):
        raise ValueError(
            f"{path}: array {shown(name)} holds {arrays[name].dtype}. Save plain arrays of numbers or texts"
        )
    return shape


def _notes(
    arrays: dict[str, NDArray[Any]], used: dict[str, NDArray[Any]], count: int, path: str
) -> list[str]:
    notes = []
    if repeated := [name for name, array in used.items() if array.size < count]:
        notes.append(f"{path}: each value of {listed(repeated)} is repeated in several rows")
    if unused := [name for name in arrays if name not in used]:
        notes.append(f"{path}: arrays of another shape or type are left out: {listed(unused)}")
    return notes


def _texts(array: NDArray[Any]) -> list[str]:
    values = array.ravel().tolist()
    if array.dtype.kind == "b":
        return ["true" if value else "false" for value in values]
    if array.dtype.kind == "S":
        return [value.decode(errors="backslashreplace") for value in values]
    return [printable(str(value)) for value in values]
