"""Read access to the files of a knowledge base.

Its own files (cards, records, pages) stay inside the root: see `Tree.contains`. The files that cards name
(data, code, source texts) may lie anywhere in its git repository: see `Tree.in_repository`.
"""

import hashlib
import os
import posixpath
import re
import stat
from abc import ABC, abstractmethod
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from functools import partial
from io import FileIO
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Literal

from kb.errors import KbError
from kb.store import gaps, standins
from kb.store.gaps import Gap, Listing
from kb.store.standins import StandIn, is_annexed

CONFIG_FILE = "kb.yaml"
PAGES_FOLDER = "site"

Kind = Literal["file", "folder", "link", "other"]

_NOT_RELATIVE = re.compile(r"/|~|[A-Za-z]:")
_SMALL_FILE = 1 << 15
_UPWARDS = re.compile(r"\.\.(/|$)")
_IN_GIT = re.compile(r"(^|/)\.git(/|$)", re.IGNORECASE)
_NEVER_LISTED = re.compile(r"\.git|\.kb-.*\.tmp")
"""git's own files, and `atomic.scratch`."""


class NotText(ValueError):
    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line
        """Where the first byte that isn't text stands, counted from 1."""


def decoded(raw: bytes) -> str:
    """UTF-8 without its BOM. Raises NotText otherwise, and for a NUL, which is how UTF-16 reads."""
    try:
        text = raw.decode().removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise NotText(raw.count(b"\n", 0, error.start) + 1) from None
    if "\0" in text:
        raise NotText(text.count("\n", 0, text.index("\0")) + 1)
    return text


def find_root(start: Path) -> Path:
    """The nearest folder at or above `start` that holds kb.yaml."""
    start = start.resolve()
    for folder in (start, *start.parents):
        if (folder / CONFIG_FILE).is_file():
            return folder
    raise KbError(f"no {CONFIG_FILE} in {start} or above it. Start a knowledge base with `kb init`")


def find_top(folder: Path) -> Path | None:
    """The top of the git repository that holds a folder."""
    return next((at for at in (folder, *folder.parents) if os.path.lexists(at / ".git")), None)


def is_hidden(path: str) -> bool:
    return "/." in path


def content_digest(chunks: Iterable[bytes]) -> str:
    """SHA-256 of a file's bytes, ignoring a UTF-8 BOM, CR before LF, and line ends at the very end."""
    digest = hashlib.sha256()
    held = b""
    for index, chunk in enumerate(chunks):
        chunk = held + (chunk if index else chunk.removeprefix(BOM_UTF8))
        body = chunk.rstrip(b"\r\n")
        held = chunk[len(body) :]
        digest.update(body.replace(b"\r\n", b"\n"))
    return digest.hexdigest()


class Tree(ABC):
    """Paths are relative to the root and use forward slashes. Reading raises OSError."""

    place = "."
    """The path from the top of the git repository to the root."""

    def __init__(self) -> None:
        self._digests: dict[str, str | None] = {}

    @property
    def disk(self) -> "WorkTree | None":
        """The checkout that it reads. None for a revision."""
        return None

    @abstractmethod
    def walk(self, folder: str) -> Iterator[str]:
        """The files below a folder, hidden ones excepted."""

    @abstractmethod
    def open(self, path: str) -> BinaryIO:
        """Opens a path that `in_repository` accepts."""

    def listing(self, folder: str) -> Listing:
        """For cards/ and ledger/, where nothing may be passed over."""
        return Listing(sorted(self.walk(folder)), [])

    def names_in(self, folder: str) -> Iterable[str]:
        """Those in one folder. None where there is no folder."""
        return {path.removeprefix(f"{folder}/").partition("/")[0] for path in self.walk(folder)}

    def is_folder(self, path: str) -> bool | None:
        """None where there is nothing at all."""
        return False if self.exists(path) else any(self.walk(path)) or None

    def from_top(self, path: str) -> str:
        """Where a path leads from the top of the repository, with its links followed."""
        return posixpath.normpath(f"{self.place}/{path}")

    def in_repository(self, path: str) -> bool:
        """Whether a card may name this path. Outside git, the root is the limit. It need not exist."""
        if "\\" in path or "\0" in path or _NOT_RELATIVE.match(posixpath.normpath(path)):
            return False
        # A path that leaves and comes back would depend on the name of the clone's folder.
        if _is_off_limits(posixpath.normpath(f"{self.place}/{path}")):
            return False
        target = self.from_top(path)
        return not _is_off_limits(target) or is_annexed(target)

    def contains(self, path: str) -> bool:
        """Whether a path stays inside the root. It need not exist."""
        if _UPWARDS.match(posixpath.normpath(path)) or not self.in_repository(path):
            return False
        return self.place == "." or f"{self.from_top(path)}/".startswith(f"{self.place}/")

    def canonical(self, path: str) -> str:
        """One spelling, from the root, for all the paths and links that lead to the same file."""
        if not self.in_repository(path):
            return posixpath.normpath(path)
        return posixpath.relpath(f"/{self.from_top(path)}", f"/{self.place}")

    def exists(self, path: str) -> bool:
        try:
            with self.open(path):
                return True
        except OSError:
            return False

    def read(self, path: str, limit: int = -1) -> bytes:
        """At most `limit` bytes."""
        with self.open(path) as stream:
            return stream.read(limit)

    def stand_in(self, path: str) -> StandIn | None:
        """The pointer that lies in place of a file that a card names, if there is one."""
        if not self.in_repository(path):
            return None
        try:
            return standins.stand_in_of(self.read(path, standins.MAX_BYTES))
        except OSError:
            return standins.ANNEX if is_annexed(self.from_top(path)) else None

    def digest(self, path: str) -> str | None:
        """The digest of a file that a card names. None when it can't be read, or is only a stand-in."""
        if path not in self._digests:
            self._digests[path] = self.fresh_digest(path)
        return self._digests[path]

    def fresh_digest(self, path: str) -> str | None:
        if not self.in_repository(path):
            return None
        try:
            with self.open(path) as stream:
                chunks = iter(partial(stream.read, 1 << 20), b"")
                first = next(chunks, b"")
                return None if standins.stand_in_of(first) else content_digest(chain([first], chunks))
        except OSError:
            return None


def _is_off_limits(from_top: str) -> bool:
    return bool(from_top.startswith("/") or _UPWARDS.match(from_top) or _IN_GIT.search(from_top))


class FolderTree(Tree):
    """A tree that has real folders and links, on disk or in git."""

    def __init__(self) -> None:
        super().__init__()
        self._regular: set[str] = set()
        """Files inside the root that a walk has met. Asking about them again would double a load's cost."""

    @abstractmethod
    def scan(self, folder: str) -> Iterable[tuple[str, Kind]]:
        """The names in one folder."""

    @abstractmethod
    def kind(self, path: str) -> Kind | None:
        """What a path leads to. "link" is a link that leads nowhere, and None is nothing at all."""

    def unreadable(self, folder: str, error: OSError) -> Gap:
        return gaps.unreadable_folder(folder, error)

    def names_in(self, folder: str) -> Iterable[str]:
        is_ours = self.in_repository(folder) and self.kind(folder) == "folder"
        return [name for name, _ in self.scan(folder)] if is_ours else ()

    def is_folder(self, path: str) -> bool | None:
        kind = self.kind(path)
        return kind and kind == "folder"

    def in_repository(self, path: str) -> bool:
        return path in self._regular or super().in_repository(path)

    def contains(self, path: str) -> bool:
        return path in self._regular or super().contains(path)

    def walk(self, folder: str) -> Iterator[str]:
        """Symbolic links are listed, not followed."""
        if not self.in_repository(folder):
            yield folder
        elif self.kind(folder) == "folder":
            yield from (path for path, _ in self._descend(folder, None))

    def listing(self, folder: str) -> Listing:
        """The folder itself may be a link, and so may a file in it."""
        found = Listing([], [])
        if not self.contains(folder):
            found.gaps.append(gaps.link_outside(folder))
        elif (kind := self.kind(folder)) == "link":
            found.gaps.append(gaps.dangling_link(folder))
        elif kind == "folder":
            for path, kind in self._descend(folder, found.gaps):
                if kind != "link":
                    found.files.append(path)
                elif gap := self._gap_at_link(path):
                    found.gaps.append(gap)
                elif self.kind(path) != "link":
                    found.files.append(path)
        elif kind:
            hint = "if it was a link, clone with `git clone -c core.symlinks=true`; if not, move it away"
            found.gaps.append(Gap(folder, "this is a file, where a folder belongs", hint))
        found.files.sort()
        return found

    def _gap_at_link(self, path: str) -> Gap | None:
        kind = self.kind(path)
        # Emacs locks a file that is being edited with such a link.
        if kind == "link" and posixpath.basename(path).startswith(".#"):
            return None
        if not self.contains(path):
            return gaps.link_outside(path)
        if kind == "folder":
            return gaps.linked_folder(path)
        return gaps.dangling_link(path) if kind == "link" else None

    def _descend(self, folder: str, unread: list[Gap] | None) -> Iterator[tuple[str, Kind]]:
        """With `unread`, it takes in hidden names, and notes there each folder that it can't read."""
        inside, pending = self.contains(folder), [folder]
        while pending:
            current = pending.pop()
            try:
                names = self.scan(current)
            except OSError as error:
                if unread is None:
                    raise
                unread.append(self.unreadable(current, error))
                continue
            for name, kind in names:
                if name[0] == "." and (unread is None or _NEVER_LISTED.fullmatch(name)):
                    continue
                path = f"{current}/{name}"
                if kind == "folder":
                    pending.append(path)
                    continue
                if inside and kind == "file":
                    self._regular.add(path)
                yield path, kind


class WorkTree(FolderTree):
    """The files on disk."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self.root = root.resolve()
        self._prefix = f"{self.root}{os.sep}"
        self.top = find_top(self.root) or self.root
        """The top of its git repository. Outside git, that is the root."""
        self.place = self.root.relative_to(self.top).as_posix()

    @property
    def disk(self) -> "WorkTree":
        return self

    def from_top(self, path: str) -> str:
        target = Path(os.path.realpath(self._prefix + path))
        return target.relative_to(self.top).as_posix() if target.is_relative_to(self.top) else ".."

    def scan(self, folder: str) -> list[tuple[str, Kind]]:
        with os.scandir(self._prefix + folder) as entries:
            return [(entry.name, _kind_of(entry)) for entry in entries]

    def kind(self, path: str) -> Kind | None:
        try:
            mode = os.stat(self._prefix + path).st_mode  # noqa: PTH116 (pathlib doubles the cost)
        except OSError:
            return "link" if os.path.lexists(self._prefix + path) else None
        return "folder" if stat.S_ISDIR(mode) else "file" if stat.S_ISREG(mode) else "other"

    def stand_in(self, path: str) -> StandIn | None:
        if self.in_repository(path) and self.kind(path) in (None, "link"):
            file = self.top / self.from_top(path)
            top = find_top(file) or self.top
            if any(file.is_relative_to(top / folder) for folder in standins.empty_submodules(top)):
                return standins.EMPTY_SUBMODULE
        return super().stand_in(path)

    def read(self, path: str, limit: int = -1) -> bytes:
        # Asking a buffered file for a megabyte allocates one, which costs more than reading a card.
        if path in self._regular and limit > 0:
            with FileIO(self._prefix + path) as stream:
                start = stream.read(_SMALL_FILE)
                if len(start) < limit and not stream.read(1):
                    return start
        return super().read(path, limit)

    def open(self, path: str) -> BinaryIO:
        # Opening a pipe or a device would wait for ever.
        if path not in self._regular and not (self.root / path).is_file():
            raise FileNotFoundError(2, "not a file", path)
        return open(self._prefix + path, "rb")  # noqa: PTH123 (pathlib doubles the cost)


def _kind_of(entry: os.DirEntry[str]) -> Kind:
    if entry.is_file(follow_symlinks=False):
        return "file"
    return "link" if entry.is_symlink() else "folder" if entry.is_dir() else "other"
