"""What Git LFS, git-annex and submodules leave in a file's place until its content is fetched."""

import re
from pathlib import Path
from typing import NamedTuple

MAX_BYTES = 1024
"""How much of a file's start tells a pointer from content."""

_LFS = re.compile(rb"version https://(?:git-lfs|hawser)\.github\.com/spec/v1\s.*?oid sha256:(\w{64})", re.S)
_ANNEX = re.compile(rb"(?:(?:\.\./)*\.git)?/annex/objects/(?:\w+/\w+/)?[A-Z0-9_]+-.*-")
_ANNEX_STORE = re.compile(r"(?!\.\./)(?:.+/)?\.git/(?:.+/)?annex/objects/")
_SUBMODULE_PATH = re.compile(r'^\s*path\s*=\s*"?(.+?)"?\s*$', re.MULTILINE)


class StandIn(NamedTuple):
    what: str
    fix: str


LFS = StandIn("a Git LFS pointer", "fetch it with `git lfs pull`")
ANNEX = StandIn("a git-annex pointer", "fetch it with `git annex get`")
EMPTY_SUBMODULE = StandIn(
    "a pointer into a submodule", "fetch it with `git submodule update --init --recursive`"
)
SUBMODULE = StandIn(
    "in a submodule whose commit this clone lacks",
    "run `git submodule update --init --recursive`, and fetch the full history of each",
)


def stand_in_of(start: bytes) -> StandIn | None:
    """What a file that starts with these bytes is, unless it is real content."""
    return LFS if lfs_object(start) else ANNEX if _ANNEX.match(start[:MAX_BYTES]) else None


def lfs_object(start: bytes) -> str:
    """The name of the content that an LFS pointer stands for. Empty for any other file."""
    match = _LFS.match(start, 0, MAX_BYTES)
    return match[1].decode() if match else ""


def is_annexed(from_top: str) -> bool:
    """Whether git-annex keeps content there. Each file in its care is a link to such a place."""
    return bool(_ANNEX_STORE.match(from_top))


def empty_submodules(top: Path) -> list[str]:
    """The paths in a repository's `.gitmodules` that aren't checked out."""
    try:
        paths = _SUBMODULE_PATH.findall((top / ".gitmodules").read_text("utf-8", "replace"))
    except OSError:
        return []
    return [path for path in paths if (top / path).is_dir() and not holds_files(top / path)]


def holds_files(folder: Path) -> bool:
    try:
        return any(entry.name != ".git" for entry in folder.iterdir())
    except OSError:
        return False
