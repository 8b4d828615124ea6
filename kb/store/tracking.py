"""A tree that knows what was read from it, and so whether all that was derived from it still holds."""

import os
from pathlib import Path
from typing import BinaryIO

from kb.store.stamps import Stamp, Stamps, stamps_of
from kb.store.tree import Kind, WorkTree

Digests = dict[str, tuple[Stamp, str | None]]


class TrackedTree(WorkTree):
    """It takes a path's stamp before it reads there, so a change during the reading is noticed too."""

    def __init__(self, root: Path, digests: Digests | None = None) -> None:
        """`digests` outlives the tree: saving one card must not make the next tree read every table."""
        super().__init__(root)
        self.seen: Stamps = {}
        """Files, folders, and paths at which there was nothing."""
        self._known_digests = {} if digests is None else digests
        # git reads these itself, to say what is ignored, left out of the checkout, or committed.
        top = os.path.relpath(self.top, self.root)
        for path in (".gitignore", f"{top}/.gitignore", f"{top}/.git/HEAD", f"{top}/.git/index"):
            self.stamp(path)

    def stamp(self, path: str) -> Stamp:
        """As it was when the path was first asked about."""
        if path not in self.seen:
            self.seen |= stamps_of(self, [path])
        return self.seen[path]

    def has_changed(self) -> bool:
        return stamps_of(self, self.seen) != self.seen

    def from_top(self, path: str) -> str:
        self.stamp(path)
        return super().from_top(path)

    def scan(self, folder: str) -> list[tuple[str, Kind]]:
        self.stamp(folder)
        return super().scan(folder)

    def kind(self, path: str) -> Kind | None:
        self.stamp(path)
        return super().kind(path)

    def read(self, path: str, limit: int = -1) -> bytes:
        self.stamp(path)
        return super().read(path, limit)

    def open(self, path: str) -> BinaryIO:
        self.stamp(path)
        return super().open(path)

    def fresh_digest(self, path: str) -> str | None:
        if not self.in_repository(path):
            return None
        stamp = self.stamp(path)
        if path not in self._known_digests or self._known_digests[path][0] != stamp:
            self._known_digests[path] = stamp, super().fresh_digest(path)
        return self._known_digests[path][1]
