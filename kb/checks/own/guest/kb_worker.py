"""The script that kb starts: it loads the user's function, and hands it to a driver. See `calls.call`."""

from __future__ import annotations

import pickle
import sys
import traceback
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path

_MODULE = "kb_user_code"


class _Finder:
    """Finds the user's file under a fixed name, here and in a spawned worker that unpickles from it."""

    def __init__(self, file: Path) -> None:
        self._file = str(file)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != _MODULE:
            return None
        return spec_from_file_location(name, self._file, loader=SourceFileLoader(name, self._file))


def _serve(folder: Path) -> str:
    """Does the work, and returns what went wrong, if anything did."""
    driver, reference, arguments, import_path = pickle.loads((folder / "request").read_bytes())
    path, _, name = reference.rpartition(":")
    file = Path(path).absolute()
    try:
        if import_path:
            sys.path[1:] = import_path
        # Before the user's folders are on the path, where a `random.py` would stand in for Python's.
        drive = import_module(driver).drive
        del sys.path[0]
        functions = []
        if path:
            sys.path[:0] = [str(file.parent), str(Path.cwd())]
            sys.meta_path.insert(0, _Finder(file))
            functions.append(getattr(import_module(_MODULE), name, None))
            if not callable(functions[0]):
                return f"{path} has no function {name}"
        with (folder / "results").open("wb") as results:
            for result in drive(*functions, *arguments):
                pickle.dump(result, results, protocol=4)
    except Exception as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(file)]
        at = f" at line {lines[-1]}" if lines else ""
        return f"{reference} failed{at}: {type(error).__name__}: {error!s:.500}"
    return ""


if __name__ == "__main__":
    if sys.hexversion < 0x03090000:
        sys.exit("your own checks need Python 3.9 or later")
    if Path(sys.path[0]).resolve() != Path(__file__).resolve().parent:  # As under PYTHONSAFEPATH.
        sys.path.insert(0, str(Path(__file__).parent))
    _folder = Path(sys.argv[1])
    _problem = _serve(_folder)
    (_folder / ("error" if _problem else "done")).write_text(_problem, encoding="utf-8", errors="replace")
elif __name__ == "__mp_main__":
    _reference = pickle.loads(Path(sys.argv[1], "request").read_bytes())[1]
    sys.meta_path.insert(0, _Finder(Path(_reference.rpartition(":")[0]).absolute()))
