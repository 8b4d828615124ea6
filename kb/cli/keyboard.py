"""Making sure that Ctrl-C ends a question."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_TICK_SECONDS = 0.2


@contextmanager
def heeding_ctrl_c() -> Iterator[None]:
    """A Ctrl-C between `input`'s prompt and its read waits for the next signal, so this sends one often."""
    if sys.platform == "win32" or not (sys.stdin and sys.stdin.isatty()):
        yield
        return
    earlier = signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)
