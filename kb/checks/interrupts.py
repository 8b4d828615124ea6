"""Ctrl-C during a run. It must end the run, leave no traceback, and never be recorded as a check's error."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker


@contextmanager
def _noting(*, at_once: bool) -> Iterator[None]:
    """Raises KeyboardInterrupt at the end, if Ctrl-C was pressed."""
    ignored = signal.getsignal(signal.SIGINT) in (signal.SIG_IGN, None)
    if ignored or threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = False

    def note(*_: object) -> None:
        nonlocal pressed
        pressed = True
        # A second one must not cut short the cleaning up after the first.
        if at_once and not isinstance(sys.exception(), KeyboardInterrupt):
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    if pressed:
        raise KeyboardInterrupt


@contextmanager
def _masked(*, held: bool) -> Iterator[None]:
    if os.name != "posix":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, [signal.SIGINT])
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def held_back() -> Iterator[None]:
    """Ctrl-C waits for the end of the block. A process started in it inherits the hold, until `allowed`."""
    if os.name == "posix":
        resource_tracker.ensure_running()  # Starting it later would lift the hold.
    # The mask alone won't do, as another thread may get the signal.
    with _noting(at_once=False), _masked(held=True):
        yield


@contextmanager
def allowed() -> Iterator[None]:
    """Ctrl-C ends the block with KeyboardInterrupt, even if DuckDB has turned that into an error."""
    with _noting(at_once=True), _masked(held=False):
        yield
