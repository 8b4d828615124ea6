"""Limits on a user's program."""

import os
import select
import subprocess
import sys

import pytest

from tests.checks.own.cards import check, run
from tests.support import CLAIM


def test_output_is_limited_while_a_command_runs(base):
    check(base, "command", {"command": ["yes"]})
    assert "yes printed over 1 MiB" in run(base)[1]


def test_a_long_log_is_no_fault(base):
    check(base, "command", {"command": ["sh", "-c", "seq 500000 >&2; exit 3"]})
    assert run(base) == ("error", "sh exited with code 3: 500000")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_killed_kb_leaves_no_check_running(base, jobs):
    os.mkfifo(base.root / "alive")
    check(base, "command", {"command": ["sh", "-c", "exec sleep 90 > alive"]})
    base.card(
        "VER-z", f"verifies: {CLAIM}\nbasis: formula\nmethod: command\nparams: {{command: [echo, 'true']}}"
    )
    arguments = [sys.executable, "-m", "kb", "run", "-j", jobs]
    with (
        subprocess.Popen(arguments, cwd=base.root, stdout=subprocess.DEVNULL) as kb,
        (base.root / "alive").open("rb") as alive,
    ):
        kb.kill()
        # The pipe ends when the check does.
        assert select.select([alive], [], [], 60)[0]
