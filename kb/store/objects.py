"""Reading git's objects, from one long-lived `git cat-file`."""

import io
import os
import subprocess
import weakref
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from kb.store import git, standins

FOLDER, LINK, SUBMODULE = 0o40000, 0o120000, 0o160000
"""The modes of what isn't a file."""


class Objects:
    def __init__(self, top: Path) -> None:
        self.top = top

    @cached_property
    def _git(self) -> "subprocess.Popen[bytes]":
        # If git refuses the repository, as it may a submodule, this says so in its words.
        git.output(self.top, "rev-parse", "--git-dir")
        command, pipe = [*git.COMMAND, "cat-file", "--batch"], subprocess.PIPE
        process = subprocess.Popen(
            command, cwd=self.top, env=git.environment(self.top), stdin=pipe, stdout=pipe
        )
        weakref.finalize(self, process.communicate)
        return process

    def read(self, name: str) -> bytes:
        """Raises OSError when the clone lacks it."""
        return self._ask(name)[1]

    def folder(self, name: str) -> dict[str, tuple[int, str]]:
        """The mode and the object of each name in a tree, or at the top of a commit."""
        tree, content = self._ask(f"{name}^{{tree}}")
        entries, at, width = {}, 0, len(tree) // 2
        while at < len(content):
            end = content.index(b"\0", at) + 1
            mode, _, entry = content[at : end - 1].partition(b" ")
            at = end + width
            entries[os.fsdecode(entry)] = int(mode, 8), content[end:at].hex()
        return entries

    def open(self, name: str) -> BinaryIO:
        """A file's content. That of a file in Git LFS is its pointer, until it is fetched."""
        stored = self.read(name)
        if content := standins.lfs_object(stored):
            with suppress(OSError):
                return (self._lfs_store / "objects" / content[:2] / content[2:4] / content).open("rb")
        return io.BytesIO(stored)

    @cached_property
    def _lfs_store(self) -> Path:
        common = git.output(self.top, "rev-parse", "--git-common-dir")
        chosen = git.output(self.top, "config", "--default", "lfs", "lfs.storage")
        return self.top.joinpath(*(os.fsdecode(each).rstrip("\n") for each in (common, chosen)))

    def _ask(self, name: str) -> tuple[bytes, bytes]:
        assert self._git.stdin and self._git.stdout
        with suppress(BrokenPipeError):  # Then no answer comes either.
            self._git.stdin.write(f"{name}\n".encode())
            self._git.stdin.flush()
        header = self._git.stdout.readline().split()
        if not header:
            raise git.GitError(f"git stopped while it read {name} in {self.top}")
        if len(header) != 3:
            raise FileNotFoundError(2, "this clone doesn't have its content", name)
        return header[0], self._git.stdout.read(int(header[2]) + 1)[:-1]


def submodule_at(folder: Path) -> Objects | None:
    """None unless it is checked out."""
    return Objects(folder) if git.repository_of(folder) == folder else None
