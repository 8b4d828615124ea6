"""Putting a finished site in its place, without losing the last one or anybody's files."""

import shutil
import tempfile
from pathlib import Path

from kb.errors import Refusal
from kb.site.build import PAGES_FOLDER, render
from kb.store.cards import CARDS_FOLDER
from kb.store.ledger import LEDGER_FOLDER
from kb.workspace import Workspace

MANIFEST = ".kb-site"
"""Lists the files that a build wrote, which are all that a later build may remove."""

_SOURCES = (CARDS_FOLDER, LEDGER_FOLDER, PAGES_FOLDER, "data", "schemas", ".git")
_LITTER = (".DS_Store", "Thumbs.db")


def publish(workspace: Workspace, root: Path, out: Path, engine: str) -> list[str]:
    """Builds the site and makes it `out`. Returns warnings."""
    out = out.resolve()
    if root.is_relative_to(out) or any(out.is_relative_to((root / name).resolve()) for name in _SOURCES):
        raise Refusal(f"{out} holds the knowledge base's own files: choose another folder with --out")
    _require_ours(out)
    with tempfile.TemporaryDirectory(prefix="kb-site-") as scratch:
        site = Path(scratch, "site")
        warnings = render(workspace, site, engine)
        (site / MANIFEST).write_bytes("\n".join(_files(site)).encode(errors="surrogateescape"))
        _swap(site, out)
    return warnings


def _files(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.name not in _LITTER)


def _require_ours(out: Path) -> None:
    if not out.exists():
        return
    if not out.is_dir():
        raise Refusal(f"{out} is a file: choose a folder with --out")
    if (out / MANIFEST).is_file():
        ours = {MANIFEST, *(out / MANIFEST).read_bytes().decode(errors="surrogateescape").splitlines()}
        foreign = next((file for file in _files(out) if file not in ours), None)
    else:
        foreign = next((path.name for path in out.iterdir() if path.name not in _LITTER), None)
    if foreign:
        raise Refusal(
            f"{out} holds {foreign}, which `kb build` didn't write: move it, or choose another --out"
        )


def _swap(site: Path, out: Path) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    # Beside `out`, so that the last two steps are renames on one file system.
    with tempfile.TemporaryDirectory(prefix=".kb-", dir=out.parent) as beside:
        new, old = Path(beside, "new"), Path(beside, "old")
        shutil.move(site, new)
        _require_ours(out)
        try:
            if out.exists():
                out.rename(old)
            new.rename(out)
        finally:
            if old.exists() and not out.exists():
                old.rename(out)
