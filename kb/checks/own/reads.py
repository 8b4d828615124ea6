"""Judging the log of a run: what it read without declaring it, and what kb couldn't see. No I/O."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import NamedTuple


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SYSTEM_FOLDERS = _names(
    "/bin /etc /lib /lib64 /proc /sbin /sys /usr/bin /usr/include /usr/lib /usr/lib64 /usr/libexec /usr/sbin "
    "/usr/share /usr/X11R6 /usr/X11 /usr/local/bin /usr/local/etc /usr/local/lib /usr/local/share /var/cache "
    "/nix/store /opt/homebrew /Library /System /private/etc /private/var/db C:/Windows"
)
_SYSTEM_INFORMATION = _names(
    "fc-list getconf hostname ldconfig lsb_release lscpu nproc nvidia-smi rocm-smi sw_vers sysctl uname"
)
_PYTEST_SETTINGS = _names("pyproject.toml setup.cfg tox.ini pytest.ini .pytest.ini pytest.toml .pytest.toml")
# They open files or connections from C. pandas and NumPy import some for other ends, so only the user counts.
_NATIVE_READERS = _names(
    "av cffi ctypes cv2 datasets dbm decord duckdb fitz grpc h5py lmdb lxml mujoco onnxruntime open3d osgeo "
    "polars psycopg psycopg2 pyarrow pybullet pycurl pymupdf pyodbc pyspark rpy2 safetensors shelve "
    "soundfile tensorflow tensorstore torchaudio uvloop vaex zmq"
)
# A library imports these only to read a file for the user, as `pandas.read_hdf` does.
_NATIVE_BACKENDS = _names("fiona h5netcdf netCDF4 pyogrio pyreadstat rasterio tables")
_PYTHON = re.compile(r"(python|pypy)(3(\.\d+)?[dtw]?)?")
_MOST_NAMED = 3


class Event(NamedTuple):
    """One line of the log. Paths are absolute, and installed files are left out.

    | kind          | target                      | by                     | more                     |
    |---------------|-----------------------------|------------------------|--------------------------|
    | read          | the file, links resolved    | `import`, `pytest`     | the path as it was given |
    | create        | a new or emptied path       |                        |                          |
    | move          | the new path                |                        | the old path             |
    | list          | the folder                  | `import`, `pytest`     |                          |
    | import        | the package                 | `user`                 |                          |
    | bind, connect | a local socket, or nothing  |                        |                          |
    | launch        | the program                 | `scrubbed`, `pool`     | its first arguments      |
    | start, lost   | (a watcher began, or erred) |                        |                          |
    """

    kind: str
    target: str = ""
    by: str = ""
    more: tuple[str, ...] = ()


@dataclass(frozen=True)
class Places:
    root: PurePath
    top: PurePath
    """The top of the repository."""
    home: PurePath
    temporary: Sequence[PurePath]
    """The files and folders that kb made for this run."""
    declared: frozenset[PurePath]
    """The bound files, both as the card spells them and with links resolved."""
    declared_folders: Sequence[PurePath]


class Judgement(NamedTuple):
    undeclared: list[str]
    """Files of the repository, as a card would spell them."""
    unwatched: list[str]
    """Each completes "kb can't see …". They go into the ledger, so they hold no path of this machine."""


def judge(events: Sequence[Event], places: Places) -> Judgement:
    origins = _Origins(places.temporary)
    read, listed, programs = set[PurePath](), set[PurePath](), set[str]()
    for event in events:
        path = PurePath(event.target)
        if event.kind == "create":
            origins.fill(path, None)
        elif event.kind == "move":
            read.update(origins.move(PurePath(event.more[0]), path))
        elif event.kind == "read" and not (event.by == "pytest" and path.name in _PYTEST_SETTINGS):
            read.update(_through_link(file, event, origins, places) for file in origins.use(path))
        elif event.kind == "list" and not event.by:
            listed.update(origins.use(path))
        elif event.kind == "launch":
            programs.update(_unwatched_program(event, origins, places))
    read -= places.declared
    inside = {file for file in read if file.is_relative_to(places.top)}
    of_git = {file for file in inside if ".git" in file.relative_to(places.top).parts}
    unwatched = {
        *programs,
        *_outside_files(read - inside, places),
        *_listings(listed, places),
        *_other_blind_spots(events),
        *(["changes to git's own files"] if of_git else []),
    }
    return Judgement(sorted(_spelt(file, places) for file in inside - of_git), sorted(unwatched))


class _Origins:
    """Where the content of each path was before the run. A path that the run filled itself has no origin."""

    def __init__(self, own: Iterable[PurePath]) -> None:
        self._origins: dict[PurePath, PurePath | None] = dict.fromkeys(own)
        self._used: set[PurePath] = set()
        self._folders: set[PurePath] = set()

    def of(self, path: PurePath) -> PurePath | None:
        for known in (path, *path.parents):
            if known in self._origins:
                origin = self._origins[known]
                return origin and origin / path.relative_to(known)
        return path

    def fill(self, path: PurePath, origin: PurePath | None) -> None:
        self._origins[path] = origin
        self._folders.update(path.parents)

    def use(self, path: PurePath) -> list[PurePath]:
        self._used.add(path)
        origin = self.of(path)
        return [origin] if origin else []

    def move(self, old: PurePath, new: PurePath) -> list[PurePath]:
        """Returns what counts as read: a process logs a path once, and may read it again after the move."""
        inside = [path for path in self._origins if old in path.parents] if old in self._folders else []
        for path in (old, *inside):
            self.fill(new / path.relative_to(old), self.of(path))
        return self.use(new) if new in self._used else []


def _through_link(file: PurePath, event: Event, origins: _Origins, places: Places) -> PurePath:
    """A link in the repository can be pointed elsewhere, so binding only its target isn't enough."""
    given = PurePath(event.more[0]) if event.more else file
    if file.is_relative_to(places.top) and given.is_relative_to(places.top) and origins.of(given) == given:
        return given
    return file


def _spelt(path: PurePath, places: Places) -> str:
    return PurePath(os.path.relpath(path, places.root)).as_posix()


def _is_of_the_machine(path: PurePath, places: Places) -> bool:
    """Whether a path outside the repository is in a system folder, or in a hidden one of the user's home."""
    if path.is_relative_to(places.home) and path != places.home:
        return path.relative_to(places.home).parts[0].startswith(".")
    return any(path.is_relative_to(folder) for folder in _SYSTEM_FOLDERS)


def _outside_files(files: set[PurePath], places: Places) -> Iterator[str]:
    names = sorted({file.name for file in files if not _is_of_the_machine(file, places)})
    yield from (f"changes to {name}, which is outside the repository" for name in names[:_MOST_NAMED])
    if names[_MOST_NAMED:]:
        yield "changes to further files outside the repository"


def _listings(folders: set[PurePath], places: Places) -> Iterator[str]:
    folders = {f for f in folders if not any(f.is_relative_to(whole) for whole in places.declared_folders)}
    inside = {folder for folder in folders if folder.is_relative_to(places.top)}
    outermost = sorted(_spelt(folder, places) for folder in inside if inside.isdisjoint(folder.parents))
    yield from (f"new files in {name}/, which the code lists" for name in outermost[:_MOST_NAMED])
    if outermost[_MOST_NAMED:]:
        yield "new files in further folders that the code lists"
    if not all(_is_of_the_machine(folder, places) for folder in folders - inside):
        yield "new files in a folder outside the repository"


def program_name(path: str) -> str:
    return PurePath(path).name.removesuffix(".exe")


def is_python(path: str) -> bool:
    return bool(_PYTHON.fullmatch(program_name(path)))


def _unwatched_program(launch: Event, origins: _Origins, places: Places) -> Iterator[str]:
    program, name = PurePath(launch.target), program_name(launch.target)
    if is_python(name):
        if option := _isolating_option(launch.more):
            yield f"what Python reads when it is started with {option}"
        elif launch.by == "scrubbed":
            yield "what Python reads when it is started without kb's PYTHONPATH"
    elif origins.of(program) is None:
        yield "what a program that the run made reads"  # Its name may differ from run to run.
    elif name not in _SYSTEM_INFORMATION or program.is_relative_to(places.top):
        yield f"what {name} reads"


def _isolating_option(arguments: Sequence[str]) -> str:
    """The option, if any, with which Python skips the watcher."""
    words = iter(arguments)
    for word in words:
        if word in ("-", "--") or not word.startswith("-"):
            break
        # After c, m, W or X comes a value, in this word or as the next.
        flags, takes_value, value = re.findall(r"^-([^cmWX-]*)([cmWX]?)(.*)", word)[0]
        if found := re.search("[IES]", flags):
            return f"-{found[0]}"
        if takes_value in ("c", "m"):
            break
        if (takes_value and not value) or word == "--check-hash-based-pycs":
            next(words, None)
    return ""


def _other_blind_spots(events: Sequence[Event]) -> Iterator[str]:
    own_sockets = {event.target for event in events if event.kind == "bind"}
    for kind, target, by, _ in events:
        if kind == "import" and (target in _NATIVE_BACKENDS or (by == "user" and target in _NATIVE_READERS)):
            yield f"what {target} reads"
        elif kind == "connect" and target not in own_sockets:
            yield "what comes over a network connection"
        elif kind == "lost":
            yield "all that the code reads, because the watcher failed"
    # A pool's helper may be stopped before it starts, so it isn't waited for.
    awaited = sum(
        kind == "launch" and is_python(target) and not by and not _isolating_option(more)
        for kind, target, by, more in events
    )
    if awaited > sum(event.kind == "start" for event in events):
        yield "what a Python reads that didn't load kb's watcher"
