"""Which files of the knowledge base the user's Python code reads.

A record binds only declared files. If the code read another, a change there would leave its run current.
"""

import os
import sys
from pathlib import Path
from typing import Any

import kb

# Test runners read these to find their bearings.
_SETTINGS = {"pyproject.toml", "setup.cfg", "tox.ini", "pytest.ini", "pytest.toml"}
_INSTALLED = (".egg-info", ".dist-info", "site-packages", "__pycache__")


class Watch:
    """It can't be switched off, so it belongs in a process of its own. It doesn't see reads made from C."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._read: set[str] = set()
        self._written: set[str] = set()
        sys.addaudithook(self._note)

    def _note(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            path = os.path.abspath(os.fsdecode(arguments[0]))  # noqa: PTH100 (no links are followed here)
            (self._written if arguments[2] & (os.O_WRONLY | os.O_TRUNC) else self._read).add(path)

    def undeclared(self, declared: tuple[str, ...]) -> list[str]:
        modules = (
            vars(module).get("__file__")
            for module in list(sys.modules.values())
            if hasattr(module, "__dict__")
        )
        used = {
            Path(file).resolve()
            for file in [*(self._read - self._written), *modules]
            if isinstance(file, str)
        }
        used -= {(self._root / path).resolve() for path in declared}
        tools = [Path(kb.__file__).parent.resolve(), Path(sys.prefix).resolve()]
        tools = [tool for tool in tools if not self._root.is_relative_to(tool)]
        inside = (
            file.relative_to(self._root)
            for file in used
            if file.is_relative_to(self._root)
            and file.is_file()
            and file.stat().st_size
            and not any(file.is_relative_to(tool) for tool in tools)
        )
        return sorted(
            path.as_posix() for path in inside if path.name not in _SETTINGS and not _is_incidental(path)
        )


def _is_incidental(path: Path) -> bool:
    return any(part.startswith(".") or part.endswith(_INSTALLED) for part in path.parts)
