"""Small seeded experiments, and the code that the library's checks call."""

import importlib
from pathlib import Path

EXPERIMENTS = ("cmdp", "contract", "occluder", "scorer")
"""Each is a module here whose `write(folder)` produces data/<name>/."""


def write(name: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    importlib.import_module(f"{__name__}.{name}").write(folder)
