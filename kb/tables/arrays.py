"""Arrays from an .npz file."""

import math
import zipfile
import zlib
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from kb.model.findings import suggest

MAX_BYTES = 1 << 30
"""Of all arrays, as the 64-bit floats that methods work on."""


def _size(member: IO[bytes]) -> int:
    """By its header, which is what numpy allocates for, however small the file."""
    npy = np.lib.format
    read_header = npy.read_array_header_1_0 if npy.read_magic(member) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read_header(member)
    return abs(math.prod(shape)) * max(dtype.itemsize, 8)


class Arrays:
    """Named arrays. Every fault is a ValueError that names the file and the array."""

    def __init__(self, root: Path, path: str) -> None:
        self.path = path
        try:
            with zipfile.ZipFile(root / path) as archive:
                size = sum(max(each.file_size, _size(archive.open(each))) for each in archive.infolist())
            if size > MAX_BYTES:
                raise ValueError("it holds over 1 GiB of arrays, at 8 bytes a number")
            with np.load(root / path, allow_pickle=False) as stored:
                self._arrays: dict[str, NDArray[Any]] = {
                    name: np.asarray(stored[name]) for name in stored.files
                }
        except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, RuntimeError) as error:
            raise ValueError(f"{path} can't be read: {error}. Save plain arrays with numpy.savez") from None

    @property
    def names(self) -> list[str]:
        return list(self._arrays)

    @property
    def longest(self) -> int:
        """The greatest length of a first axis."""
        return max((len(array) for array in self._arrays.values() if array.ndim), default=0)

    def has(self, name: str) -> bool:
        return name in self._arrays

    def raw(self, name: str) -> NDArray[Any]:
        """An array as it was saved. It isn't empty."""
        if name not in self._arrays:
            hint = suggest(name, self._arrays, f"it holds {', '.join(self._arrays)}")
            raise ValueError(f"{self.path} has no array `{name}`: {hint}")
        if self._arrays[name].size == 0:
            raise ValueError(f"{self.path}: array `{name}` is empty")
        return self._arrays[name]

    def numbers(self, name: str, *, finite: bool = True) -> NDArray[np.float64]:
        """An array of floats.

        Without `finite`, NaN and infinity are left to the method, which must count them.
        """
        array = self.raw(name)
        if array.dtype.kind not in "biuf":
            raise ValueError(f"{self.path}: array `{name}` holds {array.dtype}, not real numbers")
        if finite and not np.isfinite(array).all():
            at = np.argwhere(~np.isfinite(array))[0].tolist()
            raise ValueError(f"{self.path}: array `{name}` is {array[tuple(at)]} at {at}")
        return array.astype(np.float64, copy=False)
