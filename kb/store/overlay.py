"""A knowledge base as it would be after a write, for a command that looks before it writes."""

import io
from collections.abc import Iterable, Iterator, Mapping
from typing import BinaryIO

from kb.store.gaps import Listing
from kb.store.tree import Tree, WorkTree


class Overlay(Tree):
    """The files of `base`, with these texts added or in place of theirs."""

    def __init__(self, base: Tree, texts: Mapping[str, str]) -> None:
        super().__init__()
        self._base, self._texts = base, texts
        self.place = base.place

    @property
    def disk(self) -> WorkTree | None:
        return self._base.disk

    def walk(self, folder: str) -> Iterator[str]:
        return iter(self._with_own(folder, self._base.walk(folder)))

    def listing(self, folder: str) -> Listing:
        files, gaps = self._base.listing(folder)
        return Listing(sorted(self._with_own(folder, files)), gaps)

    def _with_own(self, folder: str, files: Iterable[str]) -> dict[str, None]:
        return dict.fromkeys([*files, *(path for path in self._texts if path.startswith(f"{folder}/"))])

    def names_in(self, folder: str) -> Iterable[str]:
        return self._base.names_in(folder)

    def is_folder(self, path: str) -> bool | None:
        return self._base.is_folder(path)

    def from_top(self, path: str) -> str:
        return self._base.from_top(path)

    def in_repository(self, path: str) -> bool:
        return path in self._texts or self._base.in_repository(path)

    def contains(self, path: str) -> bool:
        return path in self._texts or self._base.contains(path)

    def open(self, path: str) -> BinaryIO:
        return io.BytesIO(self._texts[path].encode()) if path in self._texts else self._base.open(path)

    def fresh_digest(self, path: str) -> str | None:
        return super().fresh_digest(path) if path in self._texts else self._base.digest(path)
