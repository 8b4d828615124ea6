"""What a command costs, for the benchmarks."""

import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

# A child's peak memory starts at its parent's, so a small process stands in between.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, use = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
open(sys.argv[1], "w").write(f"{time.perf_counter() - start} {use.ru_utime + use.ru_stime} {use.ru_maxrss}")
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    """User and system seconds, those of the children that it waited for included."""
    mebibytes: float
    """The peak resident size of its largest process."""


def measure(command: Sequence[str | Path], folder: Path) -> Cost:
    """Raises unless the command succeeds, so that no figure comes from a run that stopped early."""
    with tempfile.NamedTemporaryFile("r") as report:
        launch = [sys.executable, "-S", "-c", _LAUNCHER, report.name, *map(str, command)]
        done = subprocess.run(launch, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            printed = (done.stdout + done.stderr)[-2000:]
            raise RuntimeError(f"{command} exited with {done.returncode}:\n{printed}")
        wall, cpu, peak = map(float, report.read().split())
    return Cost(wall, cpu, peak / (2**20 if sys.platform == "darwin" else 2**10))


def machine() -> str:
    system = f"{platform.machine()}, {platform.system()}"
    return f"{os.cpu_count()} cores, {system}, Python {platform.python_version()}"
