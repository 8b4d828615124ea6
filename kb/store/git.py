"""The few questions that kb asks git."""

import os
import subprocess
from pathlib import Path

from kb.errors import KbError


def git(root: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["git", *arguments], cwd=root, capture_output=True, stdin=subprocess.DEVNULL)
    except FileNotFoundError:
        raise KbError("git is not installed, or not on PATH") from None


def answer(root: Path, *arguments: str) -> str:
    """What git prints, or nothing when it fails."""
    result = git(root, *arguments)
    return result.stdout.decode(errors="replace").strip() if result.returncode == 0 else ""


def folder_in_repository(root: Path) -> str:
    """From the repository's top to `root`, with a closing slash. Empty at the top, or outside git."""
    return os.fsdecode(git(root, "rev-parse", "--show-prefix").stdout).removesuffix("\n")


def user_email(root: Path) -> str:
    if email := answer(root, "config", "user.email"):
        return email
    raise KbError("git doesn't know who you are. Run `git config user.email you@example.org`")
