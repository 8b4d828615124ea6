"""Time and memory of `kb run` on a million-row log, in each format.

Run it as `python -m tools.bench.tables`.
"""

import sys
import tempfile
from pathlib import Path

import duckdb

from tools.bench.measure import machine, measure

ROWS = 1_000_000
LOG = f"""SELECT 'ours' AS policy, 'task-' || (i % 40) AS task, i % 5 AS seed, i AS episode,
    round(hash(i) % 100000 / 3000, 4) AS cost, round(hash(i + 1) % 100000 / 3000, 4) AS baseline,
    hash(i + 2) % 1000 AS steps, hash(i + 3) % 2 AS success FROM range({ROWS}) AS rows(i)"""
CHECKS = {
    "cvar": "{column: cost, confidence: 0.95, limit: 25, unit: episode, resamples: 100}",
    "paired-bootstrap": "{a: cost, b: baseline, unit: episode, seed: 0, resamples: 1000}",
}


def main() -> None:
    print(f"{machine()}\n\n| Method | Format | Wall time | Peak memory |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "cards").mkdir()
        (root / "kb.yaml").write_text("format: 1\n")
        (root / "cards/claim.yaml").write_text("id: CLM-a\ntitle: A\nstatement: A\n")
        for suffix in ("csv", "jsonl", "parquet"):
            duckdb.sql(f"COPY ({LOG}) TO '{root / 'log'}.{suffix}'")
            for method, params in CHECKS.items():
                (root / "cards/check.yaml").write_text(
                    f"id: VER-a\ntitle: A\nverifies: CLM-a\nbasis: synthetic\nmethod: {method}\n"
                    f"data: log.{suffix}\nwhere: {{policy: ours}}\nparams: {params}\n"
                    f"expect: {{n: {{min: {ROWS}}}}}\n"
                )
                cost = measure([sys.executable, "-m", "kb", "run"], root)
                print(f"| `{method}` | {suffix} | {cost.wall:.1f} s | {cost.mebibytes:.0f} MiB |", flush=True)


if __name__ == "__main__":
    main()
