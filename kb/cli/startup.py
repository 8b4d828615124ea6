"""Setting up the process, so that no command has to allow for a closed stream or for the locale."""

import io
import locale
import os
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from kb.store.locales import has_own_encoding

_MOST_NAMES = 20_000


def prepare() -> None:
    _open_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if has_own_encoding() and not os.environ.get("PYTHONUTF8"):  # That is the user's own choice.
        _allow_for_locale()


def _open_closed_streams() -> None:
    """Otherwise the next file that kb opens would take the stream's number, and get what is printed."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            nothing = Path(os.devnull).open(mode, encoding="utf-8")  # noqa: SIM115 (it stays open)
            os.set_inheritable(nothing.fileno(), True)
            setattr(sys, name, nothing)


def _allow_for_locale() -> None:
    """The user types and reads in its encoding, such as GBK. But git keeps the bytes of a file's name."""
    # Python decides how to read names as it starts.
    if "utf8" not in sys._xoptions and (utf8 := not _names_files_by_locale()) != bool(sys.flags.utf8_mode):
        os.execv(sys.executable, [sys.executable, "-X", f"utf8={utf8:d}", *sys.orig_argv[1:]])
    if sys.flags.utf8_mode:
        sys.argv[1:] = map(_as_utf8, sys.argv[1:])
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.isatty():
            stream.reconfigure(encoding=locale.getencoding(), errors="backslashreplace")


def _as_utf8(argument: str) -> str:
    """The path of a file that exists keeps its bytes. Anything else was typed in the locale's encoding."""
    with suppress(UnicodeError):
        if not os.path.lexists(argument):
            return os.fsdecode(os.fsencode(argument).decode(locale.getencoding()).encode())
    return argument


def _names_files_by_locale() -> bool:
    """Whether a name isn't UTF-8. Only the locale's encoding can read that one."""
    from kb.store.tree import CONFIG_FILE, find_top

    start = Path(_as_utf8(sys.argv[2]) if sys.argv[1:3][:-1] == ["-C"] else ".").resolve()
    roots = (folder for folder in (start, *start.parents) if (folder / CONFIG_FILE).is_file())
    top = find_top(start) or next(roots, start)
    names = islice(_names_below(os.fsencode(top)), _MOST_NAMES)
    return any(name.decode(errors="ignore").encode() != name for name in names)


def _names_below(top: bytes) -> Iterator[bytes]:
    """The upper ones first, hidden ones excepted."""
    folders = deque([top])
    while folders:
        with suppress(OSError), os.scandir(folders.popleft()) as entries:
            for entry in entries:
                if not entry.name.startswith(b"."):
                    yield entry.name
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
