"""Putting a finished site in its place, without losing the last one or anybody's files."""

import errno
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kb.errors import KbError, Refusal
from kb.library import Library
from kb.site.build import render
from kb.store import atomic
from kb.store.cards import CARDS_FOLDER
from kb.store.ledger import LEDGER_FOLDER
from kb.store.lock import OnWait, locked
from kb.store.tree import PAGES_FOLDER

MANIFEST = ".kb-site"
"""Lists the files that a build wrote, which are all that a later build may remove."""

_SOURCES = (CARDS_FOLDER, LEDGER_FOLDER, PAGES_FOLDER, "data", "schemas", ".git")
_SYSTEM_FILES = (".DS_Store", "Thumbs.db")


def publish(library: Library, root: Path, out: Path, engine: str, on_wait: OnWait) -> list[str]:
    """Builds the site and makes it `out`. Returns warnings."""
    out = out.resolve()
    if root.is_relative_to(out) or any(out.is_relative_to((root / name).resolve()) for name in _SOURCES):
        raise Refusal(f"{out} holds the knowledge base's own files: choose another folder with --out")
    out.parent.mkdir(parents=True, exist_ok=True)
    with locked(out.parent, on_wait):
        _tidy(out)
        _require_ours(out)
    with tempfile.TemporaryDirectory(prefix="kb-site-") as scratch:
        site = Path(scratch, "site")
        with _writing_to(Path(scratch).parent):
            warnings = render(library, site, engine)
            (site / MANIFEST).write_bytes("\n".join(_files(site)).encode(errors="surrogateescape"))
        with locked(out.parent, on_wait):
            _swap(site, out)
    return warnings


def _files(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.name not in _SYSTEM_FILES)


def _require_ours(out: Path) -> None:
    if not out.exists():
        return
    if not out.is_dir():
        raise Refusal(f"{out} is a file: choose a folder with --out")
    if (out / MANIFEST).is_file():
        ours = {MANIFEST, *(out / MANIFEST).read_bytes().decode(errors="surrogateescape").splitlines()}
        foreign = next((file for file in _files(out) if file not in ours), None)
    else:
        foreign = next((path.name for path in out.iterdir() if path.name not in _SYSTEM_FILES), None)
    if foreign:
        raise Refusal(
            f"{out} holds {foreign}, which `kb build` didn't write: move it, or choose another --out"
        )


def _swap(site: Path, out: Path) -> None:
    beside = _beside(out)
    _tidy(out)
    try:
        with _writing_to(out):
            beside.mkdir(parents=True)
            shutil.move(site, beside / "new")
        _require_ours(out)
        if out.exists():
            out.rename(beside / "old")
        (beside / "new").rename(out)
    finally:
        _tidy(out)


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    """Says which disk is full, in one line. Copying a folder would give one error for each of its files."""
    try:
        yield
    except shutil.Error as error:
        reason = error.args[0][0][2].partition("] ")[2].partition(": ")[0]
        raise KbError(f"{folder}: {reason}") from None
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise KbError(f"{folder}: {error.strerror}") from None


def _beside(out: Path) -> Path:
    """On the file system of `out`, so that the last two steps are renames, and where the next build looks."""
    return atomic.scratch(out.parent, out.name)


def _tidy(out: Path) -> None:
    """Puts the last site back if a build stopped between its two renames, and removes what else it left."""
    beside = _beside(out)
    if (beside / "old").exists() and not out.exists():
        (beside / "old").rename(out)
    if (beside / "old").exists():
        # In one step, so that a half-removed site is never taken for the last one.
        (beside / "old").rename(beside / "spent")
    shutil.rmtree(beside.parent, ignore_errors=True)
