"""Read access to the files of a knowledge base. No path leaves its root."""

import hashlib
import os
import posixpath
import re
from abc import ABC, abstractmethod
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from functools import partial
from io import FileIO
from pathlib import Path
from typing import BinaryIO

from kb.errors import KbError

CONFIG_FILE = "kb.yaml"
PAGES_FOLDER = "site"


class NotText(ValueError):
    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line
        """Where the first byte that isn't text stands, counted from 1."""


def decoded(raw: bytes) -> str:
    """UTF-8 without its BOM. Raises NotText otherwise, and for a NUL, which is how UTF-16 reads."""
    try:
        text = raw.decode("utf-8-sig")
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

    def __init__(self) -> None:
        self._digests: dict[str, str | None] = {}

    @abstractmethod
    def walk(self, folder: str) -> Iterator[str]:
        """The files below a folder, hidden ones excepted."""

    @abstractmethod
    def open(self, path: str) -> BinaryIO:
        """Opens a path from `walk`, or one that `contains` accepts."""

    def contains(self, path: str) -> bool:
        """Whether a path that a card names stays inside the root. It need not exist."""
        escapes = re.match(r"/|~|[A-Za-z]:|\.\.(/|$)", posixpath.normpath(path))
        return not escapes and "\\" not in path and "\0" not in path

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

    def digest(self, path: str) -> str | None:
        """The digest of a file that a card names, or None when it can't be read."""
        if path not in self._digests:
            self._digests[path] = self.fresh_digest(path)
        return self._digests[path]

    def fresh_digest(self, path: str) -> str | None:
        if not self.contains(path):
            return None
        try:
            with self.open(path) as stream:
                return content_digest(iter(partial(stream.read, 1 << 20), b""))
        except OSError:
            return None


class WorkTree(Tree):
    """The files on disk."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self.root = root.resolve()
        self._prefix = f"{self.root}{os.sep}"
        self._regular: set[str] = set()
        self.top = next((at for at in (self.root, *self.root.parents) if (at / ".git").exists()), self.root)
        """The top of its git repository. Outside git, that is the root."""

    def walk(self, folder: str) -> Iterator[str]:
        """Symbolic links are listed, not followed."""
        if not self.contains(folder):
            yield folder
            return
        pending = [folder] if (self.root / folder).is_dir() else []
        while pending:
            current = pending.pop()
            with os.scandir(self._prefix + current) as entries:
                for entry in entries:
                    path = f"{current}/{entry.name}"
                    if entry.name.startswith("."):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(path)
                        continue
                    if entry.is_file(follow_symlinks=False):
                        self._regular.add(path)
                    yield path

    def contains(self, path: str) -> bool:
        if path in self._regular:
            return True
        return super().contains(path) and Path(os.path.realpath(self.root / path)).is_relative_to(self.root)

    def read(self, path: str, limit: int = -1) -> bytes:
        # Asking a buffered file for a megabyte allocates one, which costs more than reading a card.
        if path in self._regular:
            with FileIO(self._prefix + path) as stream:
                if os.fstat(stream.fileno()).st_size < limit:
                    return stream.readall()
        return super().read(path, limit)

    def open(self, path: str) -> BinaryIO:
        # Opening a pipe or a device would wait for ever.
        if path not in self._regular and not (self.root / path).is_file():
            raise FileNotFoundError(2, "not a file", path)
        return open(self._prefix + path, "rb")  # noqa: PTH123 (pathlib doubles the cost)
