"""The manual's first query against `kb lint`, on the 10,000-item corpus: `python -m tools.bench.query`."""

import re
import statistics
import sys
import tempfile
from pathlib import Path

from tools.bench import corpus
from tools.bench.measure import machine, measure

ROUNDS = 5


def main() -> None:
    manual = (Path(__file__).parents[2] / "docs/team/queries.md").read_text("utf-8")
    question = re.findall(r"```sql\n(.*?)```", manual, re.DOTALL)[0]
    commands = {
        "`kb lint`": ["lint"],
        "The question": ["query", question],
        # No claim of the corpus is supported, and an empty answer might be a cheap one.
        "The same of `consistent` claims": ["query", question.replace("'supported'", "'consistent'")],
    }
    print(machine() + "\n\n| Corpus | Command | CPU | Against lint |\n|---|---|---|---|")
    for variant in ("plain", "checked"):
        with tempfile.TemporaryDirectory(prefix="kb-bench-") as scratch:
            corpus.write(Path(scratch), 10_000, checked=variant == "checked")
            kb = str(Path(sys.executable).parent / "kb")
            turns = [
                [measure([kb, *arguments], Path(scratch)).cpu for arguments in commands.values()]
                for _ in range(ROUNDS)
            ]
        medians = [statistics.median(times) for times in zip(*turns, strict=True)]
        for name, cpu in zip(commands, medians, strict=True):
            print(f"| {variant} | {name} | {cpu:.2f} s | {cpu / medians[0]:.2f} |", flush=True)


if __name__ == "__main__":
    main()
