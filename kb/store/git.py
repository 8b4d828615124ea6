"""The few questions that kb asks git."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from kb.errors import KbError
from kb.store.tree import CONFIG_FILE, find_top

# Reading never executes, and a repository's settings can name a program as its file monitor.
COMMAND = ("git", "-c", "core.fsmonitor=")

_SET_FOR_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX")


class GitError(KbError):
    """git gave no answer. That is never the same as "no"."""


def environment(folder: Path) -> dict[str, str]:
    """A hook's variables are right only for the folder where git started it, so git looks for itself."""
    dropped = _SET_FOR_HOOKS if find_top(folder.resolve()) else ()
    return {
        name: value
        for name, value in os.environ.items()
        if name not in dropped and not (name.startswith("GIT_") and name.endswith("_PATHSPECS"))
    }


def _run(folder: Path, arguments: Iterable[str], given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            [*COMMAND, *arguments], cwd=folder, env=environment(folder), input=given, capture_output=True
        )
    except FileNotFoundError:
        raise GitError("git is not installed, or not on PATH") from None


def output(folder: Path, *arguments: str, given: bytes = b"", may_say_no: bool = False) -> bytes:
    """What git prints. Raises GitError, in git's words. Some commands say "no" by the exit code 1."""
    result = _run(folder, arguments, given)
    if result.returncode == 0 or (may_say_no and result.returncode == 1):
        return result.stdout
    raise GitError(f"git failed in {folder}: {' '.join(result.stderr.decode(errors='replace').split())}")


def answer(root: Path, *arguments: str) -> str:
    """What git prints, or nothing when it fails. Only for a default that the user can do without."""
    try:
        return _trusted_answer(root, *arguments)
    except GitError:
        return ""


def _trusted_answer(root: Path, *arguments: str) -> str:
    if repository_of(root):
        # In a repository that it refuses to read, git would give the global settings without a word.
        output(root, "rev-parse", "--git-dir")
    return output(root, *arguments, may_say_no=True).decode(errors="replace").strip()


def repository_of(folder: Path) -> Path | None:
    """The top of the repository that git can be asked about. None outside one, or without git."""
    top = find_top(folder.resolve())
    return top if top and (_own_folder(top) / "HEAD").exists() and shutil.which("git") else None


def _own_folder(top: Path) -> Path:
    """A copy of a linked worktree or of a submodule has a `.git` file that leads nowhere."""
    marker = top / ".git"
    if marker.is_file():
        return top / os.fsdecode(marker.read_bytes()).removeprefix("gitdir:").strip()
    return marker


def folder_in_repository(root: Path) -> str:
    """From the repository's top to `root`, with a closing slash. Empty at the top, or outside git."""
    root = root.resolve()
    return "".join(f"{name}/" for name in root.relative_to(find_top(root) or root).parts)


def user_email(root: Path) -> str:
    if email := _trusted_answer(root, "config", "user.email"):
        return email
    raise KbError("git doesn't know who you are. Run `git config user.email you@example.org`")


def ignoring(top: Path, paths: Iterable[str], *, untracked: bool = False) -> dict[str, str]:
    """The paths that git ignores, each with the pattern and where it stands. None may lead through a link.

    Saying that they are `untracked` spares git a search of its index for each.
    """
    given = os.fsencode("".join(f"./{path}\0" for path in paths))
    options = ["--no-index"] if untracked else []
    printed = output(top, "check-ignore", "-vz", "--stdin", *options, given=given, may_say_no=True)
    rows = zip(*[iter(os.fsdecode(printed).split("\0"))] * 4, strict=False)
    return {
        path[2:]: f"`{pattern}` at {source}:{line}"
        for source, line, pattern, path in rows
        if not pattern.startswith("!")
    }


def is_ignored(root: Path, path: str) -> bool:
    """Whether git ignores this file of a knowledge base. Raises GitError when git refuses to say.

    False outside git, without git, and when git ignores the whole knowledge base.
    """
    return _ignores(root / path) and not _ignores(root / CONFIG_FILE)


def _ignores(file: Path) -> bool:
    file = file.resolve()
    top = repository_of(file.parent)
    return bool(top and ignoring(top, [file.relative_to(top).as_posix()]))
