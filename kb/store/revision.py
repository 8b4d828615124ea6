"""A knowledge base as it stands in a git revision, read without touching the work tree."""

import io
import posixpath
import subprocess
import weakref
from collections.abc import Iterator
from typing import BinaryIO

from kb.errors import KbError
from kb.store import git
from kb.store.tree import Tree, WorkTree, content_digest

_SYMLINK = b"120000"
_MOST_VERSIONS = 200


def commit_of(work: WorkTree, revision: str) -> str:
    commit = git.answer(work.root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if not commit and ".." in revision:
        raise KbError(f"{revision} is a range. Give each revision by itself")
    if not commit:
        raise KbError(f"git has no revision {revision} in {work.root}. In CI, fetch it first")
    return commit


class Blobs:
    """File contents from one long-lived `git cat-file`."""

    def __init__(self, work: WorkTree) -> None:
        pipe = subprocess.PIPE
        self._git = subprocess.Popen(["git", "cat-file", "--batch"], cwd=work.root, stdin=pipe, stdout=pipe)
        weakref.finalize(self, self._git.communicate)

    def read(self, blob: bytes) -> bytes:
        assert self._git.stdin and self._git.stdout
        self._git.stdin.write(blob + b"\n")
        self._git.stdin.flush()
        header = self._git.stdout.readline().split()
        if len(header) != 3:
            raise FileNotFoundError(2, "git doesn't have this file's content", blob.decode())
        return self._git.stdout.read(int(header[2]) + 1)[:-1]


class RevisionTree(Tree):
    def __init__(self, work: WorkTree, revision: str) -> None:
        super().__init__()
        self.commit = commit_of(work, revision)
        self._work = work
        self._blobs = Blobs(work)
        self._files: dict[str, tuple[bytes, bytes]] = {}
        for row in git.git(work.root, "ls-tree", "-rz", self.commit).stdout.split(b"\0")[:-1]:
            details, _, path = row.partition(b"\t")
            mode, _, blob = details.split()
            self._files[path.decode(errors="surrogateescape")] = mode, blob

    def walk(self, folder: str) -> Iterator[str]:
        return (path for path in self._files if path.startswith(f"{folder}/") and "/." not in path)

    def open(self, path: str) -> BinaryIO:
        path = posixpath.normpath(path)
        mode, blob = self._files.get(path, (b"", b""))
        if mode == _SYMLINK:
            target = posixpath.join(posixpath.dirname(path), self._blobs.read(blob).decode(errors="replace"))
            mode, blob = self._files.get(posixpath.normpath(target), (b"", b""))
        if blob and mode != _SYMLINK:
            return io.BytesIO(self._blobs.read(blob))
        # Data that git ignores is in no revision, so every revision is judged with the copy on disk.
        if (
            self._work.contains(path)
            and git.git(self._work.root, "check-ignore", "-q", "--", path).returncode == 0
        ):
            return self._work.open(path)
        raise FileNotFoundError(2, f"not in {self.commit[:12]}", path)


def committed_versions(work: WorkTree, *selection: str) -> Iterator[tuple[str, bytes]]:
    """Path and content of each version that the commits chosen by `git log SELECTION` wrote, newest first."""
    options = ("--raw", "-z", "--format=", "--no-abbrev", "--no-renames", "--relative", "--full-history")
    fields = git.git(work.root, "--literal-pathspecs", "log", *options, *selection).stdout.split(b"\0")
    blobs = Blobs(work) if len(fields) > 1 else None
    for details, path in zip(fields[::2], fields[1::2], strict=False):
        *_, blob, change = details.split()
        if blobs and change != b"D":
            yield path.decode(errors="surrogateescape"), blobs.read(blob)


def earlier_text(work: WorkTree, path: str, digest: str) -> str | None:
    """The text that a file had when it had `digest`, if the clone's history holds it."""
    for _, content in committed_versions(work, f"-n{_MOST_VERSIONS}", "--", path):
        if content_digest([content]) == digest:
            return content.decode("utf-8-sig", errors="replace")
    return None
