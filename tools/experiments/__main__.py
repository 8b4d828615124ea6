"""Rewrites the library's simulated data: `python -m tools.experiments [NAME…]`, then `kb run --stale`."""

import sys
import time
from pathlib import Path

from tools.experiments import EXPERIMENTS, write

DATA = Path(__file__).parents[2] / "data"

if unknown := set(sys.argv[1:]) - set(EXPERIMENTS):
    sys.exit(f"no experiment {', '.join(sorted(unknown))}: they are {', '.join(EXPERIMENTS)}")
for name in sys.argv[1:] or EXPERIMENTS:
    start = time.perf_counter()
    write(name, DATA / name)
    print(f"data/{name}: {time.perf_counter() - start:.1f} s")
