"""A knowledge base as it would be after a write, for a command that looks before it writes."""

import io
from collections.abc import Iterator, Mapping
from typing import BinaryIO

from kb.store.tree import Tree


class Overlay(Tree):
    """The files of `base`, with these texts added or in place of theirs."""

    def __init__(self, base: Tree, texts: Mapping[str, str]) -> None:
        super().__init__()
        self._base, self._texts = base, texts

    def walk(self, folder: str) -> Iterator[str]:
        own = (path for path in self._texts if path.startswith(f"{folder}/"))
        return iter(dict.fromkeys([*self._base.walk(folder), *own]))

    def contains(self, path: str) -> bool:
        return path in self._texts or self._base.contains(path)

    def open(self, path: str) -> BinaryIO:
        return io.BytesIO(self._texts[path].encode()) if path in self._texts else self._base.open(path)

    def fresh_digest(self, path: str) -> str | None:
        return super().fresh_digest(path) if path in self._texts else self._base.digest(path)
