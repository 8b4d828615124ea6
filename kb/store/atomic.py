"""Writes that leave either the old file or the new one, whenever the process dies."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kb.errors import Refusal


def write_text(path: Path, text: str, *, replace: bool = True, was: bytes | None = None) -> None:
    """Writes UTF-8 with the line ends as given.

    Without `replace`, an existing file is a Refusal. With `was`, so is a file that holds anything else.
    """
    write_bytes(path, text.encode(), replace=replace, was=was)


def write_bytes(path: Path, content: bytes, *, replace: bool = True, was: bytes | None = None) -> None:
    target = path.resolve() if replace else path
    with _naming(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary = scratch(target.parent, secrets.token_hex(8))
        temporary.parent.mkdir()
        try:
            with temporary.open("xb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            if not replace:
                _create(temporary, target)
                return
            if target.exists():
                shutil.copymode(target, temporary)
            # An editor takes no lock, so look as late as possible: the flush above can take long.
            if was is not None and not holds(target, was):
                raise Refusal(f"{path} has changed meanwhile, and is left as it is. Run this again")
            temporary.replace(target)
        finally:
            shutil.rmtree(temporary.parent, ignore_errors=True)


def holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def scratch(folder: Path, name: str) -> Path:
    """Where to prepare a file or folder that is to be renamed into `folder`. The caller makes its parent.

    What a killed process leaves there is seen by nobody: kb lists no folder of this name, and git never lists
    or adds a path named `.git`, whatever the owner's .gitignore says.
    """
    return folder / f".kb-{name}.tmp" / ".git"


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Makes an OSError name `path`, where it would name a scratch file or, on a full disk, nothing."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


def _create(temporary: Path, path: Path) -> None:
    """A link, unlike a rename, fails when the name is taken."""
    try:
        os.link(temporary, path)
    except OSError:
        if os.path.lexists(path):
            raise Refusal(f"{path} exists already") from None
        # exFAT and some network drives have no links.
        temporary.rename(path)
