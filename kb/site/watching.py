"""Keeping a live site current while nobody asks for a page, so that open pages hear of a change.

The system's events only say when to look. Whether anything changed is for the files' stamps to say.
"""

import os
import posixpath
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import watchfiles

from kb.site.live import LiveSite
from kb.store.cards import CARDS_FOLDER
from kb.store.ledger import LEDGER_FOLDER
from kb.store.tree import PAGES_FOLDER

_WHOLE = (CARDS_FOLDER, LEDGER_FOLDER, PAGES_FOLDER)
"""Watched with all below them. Elsewhere only the folders that were read are: results can be huge."""
MOST_FOLDERS = 1000
_LEAST_PAUSE = 2.0
"""Seconds between looks without an event. Another machine's write to a network disk gives none."""
_IDLE_SHARE = 0.03
"""The most of a core that those looks may take."""


def follow(site: LiveSite, stop: threading.Event) -> None:
    file_changed, pause = threading.Event(), _LEAST_PAUSE
    while not stop.is_set():
        version, paths = site.refresh(), site.paths()
        whole = [site.root / name for name in _WHOLE if (site.root / name).is_dir()]
        # A checkout may replace a watched folder, so each reading is watched anew.
        with (
            _watched(whole, file_changed, recursive=True),
            _watched(folders_of(site.root, paths), file_changed, recursive=False),
        ):
            # Making a page may read further files.
            while not stop.is_set() and len(site.paths()) == len(paths):
                file_changed.wait(pause)
                file_changed.clear()
                start = time.thread_time()
                if site.refresh() != version:
                    break
                pause = max(_LEAST_PAUSE, (time.thread_time() - start) / _IDLE_SHARE)


def folders_of(root: Path, paths: Iterable[str]) -> list[Path]:
    """Where a change to these paths shows, nearest the root first. Folders, since editors replace a file."""
    others = {path for path in paths if path.partition("/")[0] not in _WHOLE}
    names = {posixpath.dirname(path) for path in others}
    names |= {path for path in others if os.path.isdir(f"{root}/{path}")}  # noqa: PTH112 (pathlib doubles the cost)
    folders = {root}
    for name in sorted(names, key=lambda name: (name.count("/"), name))[:MOST_FOLDERS]:
        # What isn't there yet will first show in the nearest folder that is.
        folders.add(next(filter(os.path.isdir, (root / name, *(root / name).parents))).resolve())
    return sorted(folders)


@contextmanager
def _watched(folders: list[Path], file_changed: threading.Event, *, recursive: bool) -> Iterator[None]:
    done = threading.Event()

    def watch() -> None:
        events = watchfiles.watch(
            *folders,
            watch_filter=None,
            step=20,
            debounce=200,
            rust_timeout=50,
            yield_on_timeout=True,
            stop_event=done,
            recursive=recursive,
            force_polling=False,
            ignore_permission_denied=True,
        )
        # A folder may be gone already, or the system out of watches. The looks between events remain.
        with suppress(OSError, RuntimeError):
            for number, changes in enumerate(events):
                # The first look finds what changed before the watch began.
                if changes or number == 0:
                    file_changed.set()

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
