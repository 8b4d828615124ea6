import os
import signal
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty")

# The thread marks a Ctrl-C as pending without a signal, which is the state that the race leaves.
ASKING = """
import _thread, threading
from kb.cli.keyboard import heeding_ctrl_c
with heeding_ctrl_c():
    threading.Timer(0.3, _thread.interrupt_main).start()
    input("Go on? ")
"""


def test_a_ctrl_c_that_came_just_before_the_read_ends_it():
    ours, theirs = pty.openpty()
    try:
        done = subprocess.run(
            [sys.executable, "-c", "import signal; signal.signal(2, signal.default_int_handler)" + ASKING],
            stdin=theirs,
            stdout=theirs,
            stderr=subprocess.PIPE,
            timeout=120,
        )
    finally:
        os.close(ours)
        os.close(theirs)
    assert (done.returncode, done.stderr.split()[-1]) == (-signal.SIGINT, b"KeyboardInterrupt")
