"""Writes that leave either the old file or the new one, whenever the process dies."""

import os
import secrets
import shutil
from pathlib import Path

from kb.errors import Refusal


def write_text(path: Path, text: str, *, replace: bool = True) -> None:
    """Writes UTF-8 with the line ends as given. Without `replace`, an existing file is a Refusal."""
    if not replace and os.path.lexists(path):
        raise Refusal(f"{path} exists already")
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    # Hidden, so that no reader picks up what a killed process leaves.
    temporary = path.with_name(f".kb-{secrets.token_hex(8)}.tmp")
    try:
        with temporary.open("xb") as stream:
            stream.write(text.encode())
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
