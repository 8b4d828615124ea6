"""Time and memory of `kb run` on a million rows: as one log in each format, and as a thousand files.

Run it as `python -m tools.bench.tables`. The comparison with pandas needs the extra `bench`.
"""

import argparse
import json
import math
import sys
import tempfile
from pathlib import Path

import duckdb
import numpy as np

from tools.bench.measure import machine, measure

ROWS = 1_000_000
LOG = f"""SELECT 'ours' AS policy, 'task-' || (i % 40) AS task, i % 5 AS seed, i AS episode,
    round(hash(i) % 100000 / 3000, 4) AS cost, round(hash(i + 1) % 100000 / 3000, 4) AS baseline,
    hash(i + 2) % 1000 AS steps, hash(i + 3) % 2 AS success FROM range({ROWS}) AS rows(i)"""
CHECKS = {
    "cvar": "{column: cost, confidence: 0.95, limit: 25, unit: episode, resamples: 100}",
    "paired-bootstrap": "{a: cost, b: baseline, unit: episode, seed: 0, resamples: 1000}",
}
COMPARISON = """method: compare
data: results/{method}/{task}/{seed}.csv
last: {column: step, per: [method, task, seed]}
params: {column: reward, by: method, a: ours, b: theirs, unit: task, average_over: seed, claim: higher}
"""
SCRIPT = """
from pathlib import Path
import pandas as pd
from scipy import stats

rows = pd.concat(
    (pd.read_csv(file).assign(method=file.parts[1], task=file.parts[2], seed=file.stem)
     for file in sorted(Path("results").glob("*/*/*.csv"))),
    ignore_index=True,
)
last = rows.loc[rows.groupby(["method", "task", "seed"]).step.idxmax()]
means = last.pivot_table(index="task", columns="method", values="reward")
print(stats.ttest_rel(means.ours, means.theirs).confidence_interval())
Path("difference").write_text(str((means.ours - means.theirs).mean()))
"""
RUN = [sys.executable, "-m", "kb", "run"]
REPEATS = 3


def write_check(root: Path, fields: str) -> None:
    (root / "cards").mkdir(exist_ok=True)
    (root / "kb.yaml").write_text("format: 1\n")
    (root / "cards/claim.yaml").write_text("id: CLM-a\ntitle: A\nstatement: A\n")
    (root / "cards/check.yaml").write_text(
        f"id: VER-a\ntitle: A\nverifies: CLM-a\nbasis: synthetic\n{fields}"
    )


def one_log(root: Path) -> None:
    print("\n| Method | Format | Wall time | CPU time | Peak memory |\n|---|---|---|---|---|")
    for suffix in ("csv", "jsonl", "parquet"):
        duckdb.sql(f"COPY ({LOG}) TO '{root / 'log'}.{suffix}'")
        for method, params in CHECKS.items():
            write_check(
                root,
                f"method: {method}\ndata: log.{suffix}\nwhere: {{policy: ours}}\nparams: {params}\n"
                f"expect: {{n: {{min: {ROWS}}}}}\n",
            )
            cost = measure(RUN, root)
            figures = f"{cost.wall:.1f} s | {cost.cpu:.1f} s | {cost.mebibytes:.0f} MiB"
            print(f"| `{method}` | {suffix} | {figures} |", flush=True)


def many_files(root: Path, python: str) -> None:
    """Two methods, 100 tasks and 5 seeds, each a file of 1,000 steps."""
    random = np.random.default_rng(0)
    for method, mean in (("ours", 520), ("theirs", 500)):
        for task in range(100):
            folder = root / "results" / method / f"task-{task}"
            folder.mkdir(parents=True)
            for seed in range(5):
                rows = enumerate(zip(random.normal(mean, 50, 1000), random.random(1000), strict=True))
                lines = (f"{1000 * step},{reward:.4f},{loss:.6f}\n" for step, (reward, loss) in rows)
                (folder / f"{seed}.csv").write_text("step,reward,loss\n" + "".join(lines))
    write_check(root, COMPARISON)
    print(f"\n| 1,000 files, best of {REPEATS} | CPU time | Peak memory |\n|---|---|---|")
    for name, command in (("`kb run`", [*RUN, "VER-a"]), ("pandas and SciPy", [python, "-c", SCRIPT])):
        cost = min((measure(command, root) for _ in range(REPEATS)), key=lambda cost: cost.cpu)
        print(f"| {name} | {cost.cpu:.1f} s | {cost.mebibytes:.0f} MiB |", flush=True)
    records = [json.loads(file.read_text())["record"] for file in (root / "ledger").rglob("*.json")]
    if not math.isclose(records[0]["values"]["difference"], float((root / "difference").read_text())):
        raise RuntimeError("kb and pandas give different results")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["log", "files"])
    parser.add_argument("--python", default=sys.executable, help="a Python that has pandas and SciPy")
    options = parser.parse_args()
    print(machine())
    if options.only != "files":
        with tempfile.TemporaryDirectory() as folder:
            one_log(Path(folder))
    if options.only != "log":
        with tempfile.TemporaryDirectory() as folder:
            many_files(Path(folder), options.python)


if __name__ == "__main__":
    main()
