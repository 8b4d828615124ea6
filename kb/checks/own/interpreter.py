"""Finding the Python that runs the user's checks."""

import os
import shutil
import sys
from pathlib import Path


def find_python(root: Path, setting: str) -> str:
    """`setting` is `python` in kb.yaml. Without it, this is kb's own Python."""
    if not setting:
        return sys.executable
    is_path = "/" in setting or os.sep in setting
    if found := shutil.which(root / Path(setting).expanduser() if is_path else setting):
        # A virtual environment's Python is a link, and its target has none of the packages.
        return os.path.abspath(found)  # noqa: PTH100
    cause = "there is no such program, counting from kb.yaml's folder" if is_path else "it is not on PATH"
    raise ValueError(f"kb.yaml names the Python {setting}, but {cause}")
