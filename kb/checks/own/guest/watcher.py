"""Logs what a Python process reads and starts. A copy named sitecustomize.py leads PYTHONPATH during a run.

Each event is appended at once, because a process may end without warning. A line of the log holds the fields
of `kb.checks.own.reads.Event`. Only modules that Python has loaded anyway are imported here.
"""

from __future__ import annotations

import builtins
import importlib
import os
import sys
from os import open as open_descriptor
from os.path import abspath, basename, dirname, exists, isfile, join, realpath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from types import FrameType
    from typing import Any

# pathlib is slow to import, and this runs at the start of every process.
# ruff: noqa: PTH100, PTH110, PTH112, PTH113, PTH118, PTH119, PTH120, PTH123

LOG, PLACES = "events", "places"

_PACKAGES = ("site-packages", "dist-packages")
_METADATA = (".dist-info", ".egg-info")
_PARTS_OF_ENVIRONMENT = {"bin", "etc", "fonts", "include", "lib", "lib64", "libexec", "share", "ssl"}
_PARTS_OF_ENVIRONMENT |= {"conda-meta", "DLLs", "Lib", "Library", "Scripts"}
_IMPORTERS = (
    "_frozen_importlib",
    "importlib._bootstrap",
    "importlib.metadata",
    "importlib_metadata",
    "pkg_resources",
    "zipimport",
)
_PYTEST = ("_pytest", "iniconfig")
# pandas hands a path to these functions, which open it from C.
_NATIVE_READS = {"pyarrow.parquet": "read_table", "pyarrow.json": "read_json"}


def _within(path: str, folder: str) -> bool:
    return join(path, "").startswith(join(folder, ""))


class Watcher:
    def __init__(self, folder: str, root: str, top: str, kb: str) -> None:
        """`folder` holds the log and the copy of this file. `top` is the top of the repository."""
        self._folder, self._root, self._top = folder, root, top
        self._log = join(folder, LOG)
        self._prefixes = {realpath(sys.prefix), realpath(sys.base_prefix)}
        self._installed = {kb: True, folder: True}
        self._users: dict[str, bool] = {}
        self._noted: set[tuple[Any, ...]] = set()

    def note(self, kind: str, target: str = "", by: str = "", more: Sequence[str] = ()) -> None:
        event = (kind, target, by, tuple(more))
        if event in self._noted and kind not in ("launch", "move"):
            return
        # Opened each time, since the user's code may close descriptors that it doesn't know.
        log = open_descriptor(self._log, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        try:
            os.write(log, f"{event!a}\n".encode())
        finally:
            os.close(log)
        self._noted.add(event)

    def is_installed(self, path: str) -> bool:
        """Whether a path without links belongs to a Python, its packages, or kb."""
        if path not in self._installed:
            parent, name = os.path.split(path)
            if parent == path or _within(self._root, path):
                return False
            self._installed[path] = (
                name in _PACKAGES
                or name.endswith(_METADATA)
                or (name in _PARTS_OF_ENVIRONMENT and self._is_environment(parent))
                or self.is_installed(parent)
            )
        return self._installed[path]

    def _is_environment(self, folder: str) -> bool:
        if _within(self._root, folder) and _within(folder, self._top):
            return False  # After `python -m venv .`, the user's own code may be in `lib` or `bin`.
        marks = (join(folder, "pyvenv.cfg"), join(folder, "conda-meta"))
        return folder in self._prefixes or any(map(exists, marks))

    def _is_users(self, frame: FrameType) -> bool:
        file = str(frame.f_globals.get("__file__") or "")
        if not file:  # Code from `python -c` is the user's. Frozen and generated code isn't.
            return frame.f_globals.get("__name__") == "__main__"
        if file not in self._users:
            self._users[file] = not self.is_installed(realpath(file))
        return self._users[file]

    def _actor(self) -> str:
        """`import` or `pytest` if that machinery is at work for itself, and not for the user's code."""
        frame: FrameType | None = sys._getframe()
        while frame:
            module, file = str(frame.f_globals.get("__name__")), str(frame.f_globals.get("__file__") or "")
            if self._is_users(frame):
                break
            if module.startswith(_IMPORTERS):
                return "import"
            if module.partition(".")[0] in _PYTEST:
                return "pytest"
            if any(name in file for name in _PACKAGES):
                break
            frame = frame.f_back
        return ""

    def _open(self, path: Any, mode: Any = None, flags: int = os.O_RDONLY) -> None:
        if isinstance(path, int) or path == self._log:
            return
        path = os.fsdecode(path)
        if not flags & (os.O_WRONLY | os.O_RDWR) and self._is_stale_cache(path):
            raise _Hidden(2, "kb hides this cache", path)
        real = realpath(path)
        if self.is_installed(dirname(real)) or basename(real) == "pyvenv.cfg":
            return
        if not isfile(real):
            if flags & os.O_CREAT and not exists(real):
                self.note("create", real)
        elif flags & os.O_TRUNC:
            if os.access(real, os.W_OK) and not flags & os.O_EXCL:
                self.note("create", real)
        elif not flags & (os.O_WRONLY | os.O_EXCL):
            self.note("read", real, self._actor(), [abspath(path)])

    def _is_stale_cache(self, path: str) -> bool:
        """A record binds the source, and bytecode may be older. pytest's cache can choose which tests run."""
        folder, name = os.path.split(path)
        if name.endswith(".pyc") and basename(folder) == "__pycache__":
            source = join(dirname(folder), name.partition(".")[0] + ".py")
            return not self.is_installed(dirname(realpath(source)))
        if name.endswith(".pyc") and sys.pycache_prefix:
            return _within(path, sys.pycache_prefix)
        return ".pytest_cache" in folder and self._actor() == "pytest"

    def _database(self, name: Any) -> None:
        name = os.fsdecode(name)
        if name.startswith("file:"):
            from urllib.parse import unquote, urlsplit

            name = unquote(urlsplit(name).path)
        if name not in ("", ":memory:"):
            self._open(name, None, os.O_RDWR | os.O_CREAT)
            self._open(f"{name}-wal")

    def _extension(self, module: str, file: Any, *search: Any) -> None:
        if file:
            self._open(file)

    def _shared_library(self, name: Any) -> None:
        if name and os.sep in os.fsdecode(name):
            self._open(name)

    def _make(self, path: Any, *rest: Any) -> None:
        if not os.path.lexists(path):
            self.note("create", _entry(path))

    def _move(self, source: Any, target: Any, *descriptors: Any) -> None:
        if os.path.lexists(source):
            self.note("move", _entry(target), more=[_entry(source)])

    def _list(self, path: Any) -> None:
        if not isinstance(path, int):
            real = realpath(os.fsdecode(path or "."))
            if not self.is_installed(real) and not isfile(real):
                self.note("list", real, self._actor())

    def _socket(self, kind: str, address: Any) -> None:
        if isinstance(address, (str, bytes)):
            self.note(kind, ascii(os.fsdecode(address)))
        elif address is not None and kind == "connect":
            self.note(kind)

    def launch(
        self, program: Any, words: Any, cwd: Any, variables: Mapping[Any, Any] | None, by: str = ""
    ) -> None:
        """Notes a program that is about to start, unless there is no such program."""
        given = os.environ if variables is None else variables
        environment = {os.fsdecode(key): os.fsdecode(value) for key, value in given.items()}
        words = [words] if isinstance(words, (str, bytes, os.PathLike)) else list(words)
        name = os.fsdecode(program or words[0])
        folders = [""] if dirname(name) else environment.get("PATH", os.defpath).split(os.pathsep)
        files = (abspath(join(os.fsdecode(cwd or ""), folder, name)) for folder in folders)
        file = next((file for file in files if isfile(file) and os.access(file, os.X_OK)), "")
        if not file and os.name == "posix":
            return
        if file and not self.is_installed(realpath(dirname(file))) and _within(realpath(file), self._top):
            self._open(file)
        if self._folder not in environment.get("PYTHONPATH", "").split(os.pathsep):
            by = "scrubbed"
        self.note("launch", file or name, by, [os.fsdecode(word)[:40] for word in words[1:12]])

    def _spawn(self, program: Any, words: Any, variables: Any) -> None:
        # subprocess has announced this launch already.
        if sys._getframe(2).f_globals.get("__name__") != "subprocess":
            self.launch(abspath(program) if isfile(program) else program, words, None, variables)

    def _exec(self, program: Any, words: Any, variables: Any) -> None:
        self.launch(abspath(program), words, None, variables)

    def install(self) -> None:
        self.note("start")
        for module in list(sys.modules.values()):  # A .pth file may have imported the user's code already.
            if isinstance(getattr(module, "__file__", None), str):
                self._open(module.__file__)
        handlers: dict[str, Callable[..., None]] = {
            "open": self._open,
            "import": self._extension,
            "ctypes.dlopen": self._shared_library,
            "sqlite3.connect": self._database,
            "os.mkdir": self._make,
            "os.symlink": lambda source, link, descriptor: self._make(link),
            "os.rename": self._move,
            "os.link": self._move,
            "os.listdir": self._list,
            "os.scandir": self._list,
            "socket.bind": lambda socket, address: self._socket("bind", address),
            "socket.connect": lambda socket, address: self._socket("connect", address),
            "socket.sendto": lambda socket, address: self._socket("connect", address),
            "socket.sendmsg": lambda socket, address: self._socket("connect", address),
            "subprocess.Popen": self.launch,
            "os.posix_spawn": self._spawn,
            "os.exec": self._exec,
            "os.spawn": lambda mode, program, words, variables: self.launch(program, words, None, variables),
            "os.system": lambda line: self.note("launch", "sh"),
        }

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in handlers:
                try:
                    handlers[event](*arguments)
                except _Hidden:
                    raise
                except Exception:  # A fault here must neither break the user's code nor go unreported.
                    self.note("lost")

        sys.addaudithook(hook)
        builtins.__import__ = self._noting_imports(builtins.__import__)
        importlib.import_module = self._noting_imports(importlib.import_module)
        if os.name == "posix":
            self._note_workers()

    def _noting_imports(self, load: Callable[..., Any]) -> Callable[..., Any]:
        """Python raises no audit event for a module that another has imported before."""

        def noting(name: str, *arguments: Any, **keywords: Any) -> Any:
            module = load(name, *arguments, **keywords)
            caller, package = sys._getframe().f_back, name.partition(".")[0]
            is_relative = len(arguments) > 3 and arguments[3]
            if caller and package and not is_relative:
                self.note("import", package, "user" if self._is_users(caller) else "")
            if name in _NATIVE_READS:
                self._note_native_reads(sys.modules.get(name), _NATIVE_READS[name])
            return module

        return noting

    def _note_native_reads(self, module: Any, function: str) -> None:
        read = getattr(module, function, None)
        if read is None or hasattr(read, "__wrapped__"):
            return
        from functools import wraps

        @wraps(read)
        def noting(*arguments: Any, **keywords: Any) -> Any:
            table = read(*arguments, **keywords)
            source = arguments[0] if arguments else keywords.get("source")
            for path in source if isinstance(source, list) else [source]:
                if not isinstance(path, (str, os.PathLike)):
                    continue  # An open file, which has been noted already.
                if not exists(path):
                    self.note("connect")
                self._open(path)
                for folder, _, files in os.walk(os.fsdecode(path)) if os.path.isdir(path) else ():
                    for file in files:
                        if not file.startswith((".", "_")):  # PyArrow skips these too.
                            self._open(join(folder, file))
            return table

        setattr(module, function, noting)

    def _note_workers(self) -> None:
        """multiprocessing and joblib start their workers without an audit event."""
        posix: Any = importlib.import_module("_posixsubprocess")
        fork_exec = posix.fork_exec

        def noting(words: Any, programs: Any, *rest: Any) -> Any:
            if sys._getframe(1).f_globals.get("__name__") != "subprocess":
                cwd, pairs = rest[2:4]
                variables = None if pairs is None else dict(pair.split(b"=", 1) for pair in pairs)
                self.launch(programs[0], words, cwd, variables, "pool")
            return fork_exec(words, programs, *rest)

        posix.fork_exec = noting


class _Hidden(FileNotFoundError):
    """Python and pytest take this for a missing cache, and do without it."""


def _entry(path: Any) -> str:
    """The path without links in its folder. If it is a link itself, it stays one."""
    folder, name = os.path.split(abspath(os.fsdecode(path)))
    return join(realpath(folder), name)


def _run_next_sitecustomize(folder: str) -> None:
    """Python imports one sitecustomize only, and this one has taken the place of the user's."""
    from importlib.machinery import PathFinder

    later = sys.path[sys.path.index(folder) + 1 :]
    spec = PathFinder.find_spec("sitecustomize", later)
    if spec and spec.loader:
        from importlib.util import module_from_spec

        sys.modules["sitecustomize"] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules["sitecustomize"])


if __name__ == "sitecustomize":
    _here = dirname(__file__)
    with open(join(_here, PLACES), "rb") as _places:
        _watcher = Watcher(_here, *os.fsdecode(_places.read()).split("\0"))
    _watcher.install()
    _run_next_sitecustomize(_here)
