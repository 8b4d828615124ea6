"""Arrays from an .npz file."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kb.model.findings import suggest

MAX_BYTES = 1 << 30
"""Of all arrays, once unpacked."""


class Arrays:
    """Named arrays. Every fault is a ValueError that names the file and the array."""

    def __init__(self, root: Path, path: str) -> None:
        self.path = path
        try:
            with zipfile.ZipFile(root / path) as archive:
                size = sum(member.file_size for member in archive.infolist())
            if size > MAX_BYTES:
                raise ValueError("it holds over 1 GiB of arrays")
            with np.load(root / path, allow_pickle=False) as stored:
                self._arrays: dict[str, NDArray[Any]] = {
                    name: np.asarray(stored[name]) for name in stored.files
                }
        except (zipfile.BadZipFile, ValueError, EOFError) as error:
            raise ValueError(f"{path} can't be read: {error}. Save plain arrays with numpy.savez") from None

    @property
    def names(self) -> list[str]:
        return list(self._arrays)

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
