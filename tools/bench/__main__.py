"""kb against TRLC and Sphinx-Needs on one corpus, in one run: `python -m tools.bench [PART…]`.

It needs the `bench` and `dev` extras, and prints Markdown.
Parts: lint, site, serve, scale, shapes, editor and renewal.
"""

import compileall
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import kb
from tools.bench import corpus, editor, peers, preview
from tools.bench.measure import Cost, machine, measure
from tools.bench.renewal import REVIEWS, renewal_cost
from tools.bench.shapes import SHAPES

ITEMS = 10_000
PROGRAMS = Path(sys.executable).parent
PROJECT = Path(__file__).parents[2]

Command = tuple[list[str | Path], Path]


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.written = cache(self._written)

    def _written(self, write: Callable[[Path, int], None], size: int) -> Path:
        root = Path(tempfile.mkdtemp(dir=self.scratch), "corpus")
        write(root, size)
        return root

    def lint(self) -> None:
        plain, checked = self.written(corpus.write, ITEMS), self.written(_write_checked, ITEMS)
        costs = _in_turns(
            {
                f"TRLC {version('trlc')}": ([PROGRAMS / "trlc", "."], self.written(peers.write_trlc, ITEMS)),
                "`kb lint`": _kb(plain, "lint", "--strict"),
                "`kb status`": _kb(plain, "status"),
                "`kb gate`": _kb(plain, "gate"),
                "`kb impact`, of the root concept": _kb(plain, "impact", "CPT-s0"),
                "`kb lint`, with projections and runs": _kb(checked, "lint", "--strict"),
                "`kb status`, with projections and runs": _kb(checked, "status"),
            },
            rounds=7,
        )
        _table("Validation", costs)
        bare: Command = ([sys.executable, "-c", "import click"], PROJECT)
        starts = {"Python, importing click": bare, "`kb --help`": _kb(PROJECT, "--help")}
        _table(
            "Start-up", _in_turns(starts | {"`kb lint`, on this library": _kb(PROJECT, "lint")}, rounds=15)
        )

    def site(self) -> None:
        out, plain = self.scratch / "site", self.written(corpus.write, ITEMS)
        sphinx: list[str | Path] = [PROGRAMS / "sphinx-build", "-q", "-b", "html", ".", out]
        commands = {
            f"Sphinx-Needs {version('sphinx-needs')}": (sphinx, self.written(peers.write_sphinx, ITEMS)),
            "`kb build`": _kb(plain, "build", "--out", out),
            "`kb build --engine zensical`": _kb(plain, "build", "--out", out, "--engine", "zensical"),
            "`kb build`, with projections and runs": _kb(
                self.written(_write_checked, ITEMS), "build", "--out", out
            ),
            "`kb build`, 1,000 items": _kb(self.written(corpus.write, ITEMS // 10), "build", "--out", out),
        }
        sizes = {}

        def weigh_and_clear(name: str) -> None:
            sizes[name] = sum(file.stat().st_size for file in out.rglob("*") if file.is_file())
            shutil.rmtree(out)

        _table("Site", _in_turns(commands, rounds=3, after=weigh_and_clear))
        print("".join(f"\n- {name}: {size / 1e6:.0f} MB" for name, size in sizes.items()))

    def serve(self) -> None:
        print("\n| From a save to the new page | Saved | Median | Worst |\n|---|---|---|---|")
        for name, write, size in (
            ("items", corpus.write, ITEMS // 10),
            ("items", corpus.write, ITEMS),
            ("items, with projections and runs", _write_checked, ITEMS),
        ):
            for saved, waits in preview.latencies(self.written(write, size), PROGRAMS / "kb").items():
                figures = f"{statistics.median(waits):.2f} s | {max(waits):.2f} s"
                print(f"| {size:,} {name} | {saved} | {figures} |", flush=True)

    def scale(self) -> None:
        sizes = (ITEMS, 10 * ITEMS)
        commands = {f"`kb lint`, {n:,} items": _kb(self.written(corpus.write, n), "lint") for n in sizes}
        _table("Scale", _in_turns(commands, rounds=3))

    def shapes(self) -> None:
        print("\n| Shape | Size | Command | CPU at a tenth of it | CPU | Ratio |\n" + "|---" * 6 + "|")
        for name, (write, size) in SHAPES.items():
            for command in ("lint", "status"):
                runs = {str(n): _kb(self.written(write, n), command) for n in (size // 10, size)}
                small, large = (cost.cpu for cost in _in_turns(runs, rounds=3).values())
                figures = f"{small:.2f} s | {large:.2f} s | {large / small:.1f}"
                print(f"| {name} | {size:,} | `{command}` | {figures} |", flush=True)

    def editor(self) -> None:
        waits = [1000 * seconds for seconds in editor.latencies(self.written(corpus.write, ITEMS))]
        middle = statistics.median(waits)
        print(f"\nEditor: {len(waits)} edits, median {middle:.0f} ms, worst {max(waits):.0f} ms")

    def renewal(self) -> None:
        cost = renewal_cost(self.scratch / "renewal", PROGRAMS / "kb")
        _table("Renewal", {f"`kb sign G1 --outdated`, {REVIEWS:,} reviews": cost})


_write_checked = partial(corpus.write, checked=True)


def _kb(root: Path, *arguments: str | Path) -> Command:
    return [PROGRAMS / "kb", *arguments], root


def _in_turns(
    commands: dict[str, Command], *, rounds: int, after: Callable[[str], None] = lambda name: None
) -> dict[str, Cost]:
    """Each command's median run. They take turns, so that a slow spell of the machine falls on all."""
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            costs[name].append(measure(*command))
            after(name)
    return {name: sorted(runs, key=lambda cost: cost.cpu)[rounds // 2] for name, runs in costs.items()}


def _table(title: str, costs: dict[str, Cost]) -> None:
    first = next(iter(costs.values()))
    print(f"\n| {title} | CPU | Ratio to the first row | Peak memory |\n|---|---|---|---|")
    for name, cost in costs.items():
        print(
            f"| {name} | {cost.cpu:.2f} s | {cost.cpu / first.cpu:.2f} | {cost.mebibytes:.0f} MiB |",
            flush=True,
        )


def main(chosen: list[str]) -> None:
    with tempfile.TemporaryDirectory(prefix="kb-bench-") as scratch:
        bench = Bench(Path(scratch))
        parts = {
            part.__name__: part
            for part in (
                bench.lint,
                bench.site,
                bench.serve,
                bench.scale,
                bench.shapes,
                bench.editor,
                bench.renewal,
            )
        }
        if unknown := set(chosen) - set(parts):
            sys.exit(f"no part {', '.join(sorted(unknown))}: they are {', '.join(parts)}")
        # The peers are installed with their bytecode, as kb is outside a checkout.
        compileall.compile_dir(Path(kb.__file__).parent, quiet=1)
        print(machine())
        for name in chosen or parts:
            parts[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
