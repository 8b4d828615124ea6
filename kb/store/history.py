"""Every version of a file or folder that was ever committed."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from kb.errors import KbError
from kb.store import git, standins
from kb.store.objects import LINK, SUBMODULE, Objects, submodule_at
from kb.store.tree import WorkTree

# `-c` shows what a merge itself added. The other flags overrule the user's settings.
_LOG = "log --raw -c -z --format=%H --full-history --topo-order --root --no-abbrev --no-renames --no-follow"
_PLAIN = "--no-show-signature --no-color --ignore-submodules=none"
_ROW = re.compile(rb"(:+)([^\0]*)\0([^\0]*)\0|([0-9a-f]{40,})\0")


class Version(NamedTuple):
    path: str
    """From the root."""
    commit: str
    content: bytes


class _Change(NamedTuple):
    path: str
    commit: str
    mode: int
    name: str
    replaces: list[str]
    """For a submodule, the commits that it was at before."""


def committed_versions(
    work: WorkTree, path: str, *commits: str, skip_unfetched: bool = False
) -> Iterator[Version]:
    """Each content that `git log COMMITS` wrote at or below a path, newest first.

    Links, submodules and Git LFS pointers are followed. Raises KbError for one that can't be.
    """
    places = {posixpath.normpath(f"{work.place}/{path}")}
    if work.in_repository(path):
        places.add(work.from_top(path))
    for version in _versions(Objects(work.top), places, commits):
        if not standins.lfs_object(version.content):
            yield version._replace(path=posixpath.relpath(f"/{version.path}", f"/{work.place}"))
        elif not skip_unfetched:
            raise KbError(
                f"this clone has {version.path} of commit {version.commit[:12]} only as a Git LFS pointer, "
                "so its history can't be checked. Run `git lfs fetch --all`"
            )


def _versions(objects: Objects, places: set[str], commits: Sequence[str]) -> Iterator[Version]:
    asked: set[str] = set()
    while places := places - asked:
        asked |= places
        changes, places = list(_changes(objects, sorted(places), commits)), set()
        submodules: dict[str, list[_Change]] = {}
        for change in changes:
            if change.mode == SUBMODULE:
                submodules.setdefault(change.path, []).append(change)
            elif change.mode == LINK:
                text = os.fsdecode(objects.read(change.name))
                target = posixpath.normpath(posixpath.join(posixpath.dirname(change.path), text))
                if target.partition("/")[0] not in ("", ".", ".."):
                    places.add(target)
            else:
                with objects.open(change.name) as content:
                    yield Version(change.path, change.commit, content.read())
        for path, moves in submodules.items():
            yield from _in_submodule(objects, path, moves)


def _in_submodule(outer: Objects, path: str, moves: list[_Change]) -> Iterator[Version]:
    objects = submodule_at(outer.top / path)
    if objects is None:
        raise KbError(
            f"the submodule {path} isn't checked out. Run `git submodule update --init --recursive`"
        )
    require_full_history(objects.top)
    reached = {move.name for move in moves}
    before = {commit for move in moves for commit in move.replaces} - reached
    for version in _versions(objects, {"."}, [*sorted(reached), "--not", *sorted(before)]):
        yield version._replace(path=f"{path}/{version.path}")


def _changes(objects: Objects, paths: list[str], commits: Sequence[str]) -> Iterator[_Change]:
    question = "--literal-pathspecs", *_LOG.split(), *_PLAIN.split(), *commits, "--", *paths
    commit = ""
    for colons, details, path, header in _ROW.findall(git.output(objects.top, *question)):
        if header:
            commit = header.decode()
            continue
        # A mode for each parent and for the commit itself, then an object for each.
        parents, fields = len(colons), details.decode().split()
        modes, names = [int(mode, 8) for mode in fields[: parents + 1]], fields[parents + 1 : -1]
        if modes[-1]:
            before = [name for mode, name in zip(modes[:-1], names, strict=False) if mode == SUBMODULE]
            yield _Change(os.fsdecode(path), commit, modes[-1], names[-1], before)


def require_full_history(folder: Path) -> None:
    if git.output(folder, "rev-parse", "--is-shallow-repository").strip() == b"true":
        raise KbError(
            f"{folder} is a shallow clone, so its history can't be checked. Run `git fetch --unshallow`, "
            "or set `fetch-depth: 0` in the workflow"
        )


def has_commits(folder: Path) -> bool:
    return bool(git.output(folder, "rev-parse", "--verify", "--quiet", "HEAD", may_say_no=True))
