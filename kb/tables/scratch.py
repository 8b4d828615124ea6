"""Room outside memory for one selection. It is cleared when the last of its tables is gone."""

import shutil
import tempfile
import weakref
from functools import cached_property
from itertools import count
from pathlib import Path

_IN_MEMORY = 16 << 20

Span = tuple[int, int]


class Scratch:
    def __init__(self) -> None:
        self._spool = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (closed by the finalizer)
        self._size = 0
        self._serial = count()
        weakref.finalize(self, self._spool.close)

    def put(self, content: bytes) -> Span:
        span = self._size, len(content)
        self._spool.seek(self._size)
        self._size += self._spool.write(content)
        return span

    def get(self, span: Span) -> bytes:
        self._spool.seek(span[0])
        return self._spool.read(span[1])

    def new_file(self) -> Path:
        """A plain name, in which nothing can be taken for a glob, a partition or a URL."""
        return self._folder / str(next(self._serial))

    @cached_property
    def _folder(self) -> Path:
        folder = tempfile.mkdtemp(prefix="kb-table-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return Path(folder)
