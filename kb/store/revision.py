"""A knowledge base as it stands in a git revision, read without touching the work tree."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import PurePosixPath
from typing import BinaryIO, NamedTuple

from kb.errors import KbError
from kb.store import git, standins
from kb.store.gaps import Gap, Listing
from kb.store.history import committed_versions, has_commits
from kb.store.objects import FOLDER, LINK, SUBMODULE, Objects, submodule_at
from kb.store.standins import StandIn
from kb.store.tree import FolderTree, Kind, WorkTree, content_digest

_KINDS: dict[int, Kind] = {FOLDER: "folder", SUBMODULE: "folder", LINK: "link"}
_MOST_LINKS = 40
_MOST_VERSIONS = 200


def commit_of(work: WorkTree, revision: str) -> str:
    question = "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"
    commit = git.output(work.root, *question, may_say_no=True).decode().strip()
    if not commit.isalnum() and ".." in revision:
        hint = (
            "Give each revision by itself. `git merge-base A B` prints the commit where two branches forked"
        )
        raise KbError(f"{revision} is a range. {hint}")
    if not commit.isalnum():
        hint = "Check its spelling with `git branch -a`. In CI, fetch it first"
        raise KbError(f"git has no revision {revision} in {work.root}. {hint}")
    return commit


class _Entry(NamedTuple):
    mode: int
    name: str
    """Of its object."""
    objects: Objects


class RevisionTree(FolderTree):
    """Folders are read when they are needed, as the repository may be far larger than the knowledge base."""

    def __init__(self, work: WorkTree, revision: str) -> None:
        super().__init__()
        self.commit = commit_of(work, revision)
        self.place = work.place
        self._work = work
        self._entries = {".": _Entry(FOLDER, self.commit, Objects(work.top))}
        """By path from the top, for the folders that were read."""
        self._folders: dict[str, list[tuple[str, Kind]]] = {}
        self._targets: dict[str, str] = {}
        self._ignored: set[str] = set()
        self._needed: set[str] = set()

    def from_top(self, path: str) -> str:
        return self._resolved(f"{self.place}/{path}", _MOST_LINKS)

    def _resolved(self, path: str, links_left: int) -> str:
        if path not in self._targets:
            parent, name = posixpath.split(path)
            if name or parent.strip("/"):
                start = self._resolved(parent, links_left) if parent else "."
                target = posixpath.normpath(f"{start}/{name}")
            else:
                target = ".."
            entry = self._entry(target)
            if entry and entry.mode == LINK and links_left:
                text = os.fsdecode(entry.objects.read(entry.name))
                target = self._resolved(posixpath.join(posixpath.dirname(target), text), links_left - 1)
            self._targets[path] = target
        return self._targets[path]

    def _entry(self, target: str) -> _Entry | None:
        if target not in self._entries:
            parent = posixpath.dirname(target) or "."
            with suppress(OSError):
                self._read_folder(parent)
        return self._entries.get(target)

    def _read_folder(self, target: str) -> list[tuple[str, Kind]]:
        if target not in self._folders:
            entry = self._entry(target)
            if entry is None or entry.mode not in (FOLDER, SUBMODULE):
                raise NotADirectoryError(20, "not a folder", target)
            objects = submodule_at(self._work.top / target) if entry.mode == SUBMODULE else entry.objects
            if objects is None:
                raise FileNotFoundError(2, "it is a submodule that isn't checked out", target)
            found, start = objects.folder(entry.name), "" if target == "." else f"{target}/"
            self._entries.update((start + name, _Entry(*each, objects)) for name, each in found.items())
            self._folders[target] = [(name, _KINDS.get(mode, "file")) for name, (mode, _) in found.items()]
        return self._folders[target]

    def scan(self, folder: str) -> list[tuple[str, Kind]]:
        return self._read_folder(self.from_top(folder))

    def names_in(self, folder: str) -> Iterable[str]:
        try:
            return super().names_in(folder)
        except OSError:
            return ()  # As on disk, where a submodule that wasn't fetched is empty. `stand_in` says why.

    def kind(self, path: str) -> Kind | None:
        if entry := self._entry(self.from_top(path)):
            return _KINDS.get(entry.mode, "file")
        parent, name = posixpath.split(path)
        return "link" if self._entry(posixpath.normpath(f"{self.from_top(parent)}/{name}")) else None

    def unreadable(self, folder: str, error: OSError) -> Gap:
        return Gap(folder, f"this folder can't be read: {error.strerror}", standins.SUBMODULE.fix)

    def stand_in(self, path: str) -> StandIn | None:
        target = PurePosixPath(self.from_top(path))
        for folder in map(str, (target, *target.parents)):
            if (entry := self._entry(folder)) and entry.mode == SUBMODULE:
                try:
                    self._read_folder(folder)
                except OSError:
                    return standins.SUBMODULE
        found = super().stand_in(path)
        return self._lfs_pointer if found is standins.LFS else found

    @property
    def _lfs_pointer(self) -> StandIn:
        return standins.LFS._replace(fix=f"fetch it with `git lfs fetch origin {self.commit}`")

    def listing(self, folder: str) -> Listing:
        found = super().listing(folder)
        self._needed.update(file for file in found.files if file.endswith((".json", ".yaml", ".yml")))
        return found

    def read(self, path: str, limit: int = -1) -> bytes:
        """Raises KbError for a card or record that LFS hasn't fetched, as it may be bad news."""
        content = super().read(path, limit)
        if path in self._needed and standins.lfs_object(content):
            what, fix = self._lfs_pointer
            raise KbError(f"{path} in {self.commit[:12]} is {what}: {fix}")
        return content

    def walk(self, folder: str) -> Iterator[str]:
        """With the files on disk that git ignores, as `open` reads those too."""
        try:
            yield from super().walk(folder)
        except OSError:
            yield folder  # It has no digest, so what depends on it is unavailable.
        if self._work.in_repository(folder) and self._work.kind(folder) == "folder":
            on_disk = {self._work.from_top(file): file for file in self._work.walk(folder)}
            absent = [file for target, file in on_disk.items() if self._entry(target) is None]
            yield from self._ignored_among(absent)

    def open(self, path: str) -> BinaryIO:
        target = self.from_top(path)
        entry = self._entry(target)
        if entry and entry.mode not in _KINDS:
            return entry.objects.open(entry.name)
        if standins.is_annexed(target):
            return (self._work.top / target).open("rb")
        # Data that git ignores is in no revision, so every revision is judged with the copy on disk.
        if entry is None and (path in self._ignored or self._ignored_among([path])):
            return self._work.open(path)
        raise FileNotFoundError(2, f"not in {self.commit[:12]}", path)

    @cached_property
    def _forced(self) -> set[str]:
        """Files that are tracked although a pattern ignores them."""
        printed = git.output(self._work.top, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard")
        return set(os.fsdecode(printed).split("\0"))

    def _ignored_among(self, paths: list[str]) -> list[str]:
        work = self._work
        targets = {
            path: work.from_top(path)
            for path in paths
            if work.in_repository(path) and work.kind(path) == "file"
        }
        ignored = git.ignoring(work.top, targets.values(), untracked=True) if targets else {}
        found = [path for path, target in targets.items() if target in ignored and target not in self._forced]
        self._ignored.update(found)
        return found


def earlier_text(work: WorkTree, path: str, digest: str) -> str | None:
    """The text that a file had when it had `digest`, if the clone's history holds it."""
    if git.repository_of(work.root) and work.in_repository(path) and has_commits(work.root):
        with suppress(FileNotFoundError):
            for version in committed_versions(work, path, f"-n{_MOST_VERSIONS}", "HEAD", skip_unfetched=True):
                if content_digest([version.content]) == digest:
                    return version.content.decode("utf-8-sig", errors="replace")
    return None
