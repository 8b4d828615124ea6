"""Mutation testing of the code that decides a status: `make mutate`.

mutmut changes one thing at a time in a copy of the project, and a quick test must notice each change. A
mutant that can't change behaviour is listed, with the reason, in mutate.toml. The modules and the tests are
named under `[tool.mutmut]` in pyproject.toml.
"""

import argparse
import ast
import difflib
import json
import os
import re
import shutil
import subprocess
import sys
import time
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

PROJECT = Path(__file__).parent.parent
EQUIVALENT = Path(__file__).with_suffix(".toml")

_TESTS_FAILED = 1
_OUT_OF_TIME = (-24, 36)
"""mutmut's exit codes for a mutant that never ends. Any code besides these three proves nothing."""


class Mutant(NamedTuple):
    """By what it changes. mutmut's numbers shift with every edit."""

    function: str
    diff: str


def without_decorators(source: str) -> str:
    """mutmut skips a decorated function. So `@property def x` becomes `def x` and `x = property(x)`."""
    lines = source.splitlines(keepends=True)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and node.end_lineno:
            for decorator in reversed(node.decorator_list):
                assert decorator.lineno == decorator.end_lineno, "a decorator takes one line"
                lines[decorator.lineno - 1] = ""
                wrapped = f"{node.name} = {ast.unparse(decorator)}({node.name})\n"
                lines[node.end_lineno - 1] += " " * node.col_offset + wrapped
    return "".join(lines)


def copy_project(folder: Path) -> list[Path]:
    """Returns the modules to mutate, from the top of the project."""
    for name in ("kb", "tests", "tools"):
        shutil.copytree(
            PROJECT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True
        )
    shutil.copy(PROJECT / "pyproject.toml", folder)
    patterns = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["tool"]["mutmut"]["only_mutate"]
    modules = []
    for pattern in patterns:
        files = sorted(folder.glob(pattern))
        if not files:
            sys.exit(f"no module matches {pattern}, which pyproject.toml names under `only_mutate`")
        for file in files:
            file.write_text(without_decorators(file.read_text("utf-8")), "utf-8")
            modules.append(file.relative_to(folder))
    return modules


def is_killed(exit_code: int | None) -> bool:
    return exit_code == _TESTS_FAILED or exit_code in _OUT_OF_TIME


def forget_survivors(folder: Path) -> None:
    """mutmut tries again only what has no result."""
    for file in folder.glob("mutants/**/*.py.meta"):
        meta = json.loads(file.read_text("utf-8"))
        codes = meta["exit_code_by_key"]
        codes |= {name: None for name, code in codes.items() if not is_killed(code)}
        file.write_text(json.dumps(meta), "utf-8")


def run_mutmut(folder: Path, jobs: int) -> None:
    (folder / "tmp").mkdir(exist_ok=True)
    # pytest starts once for each mutant, and the quick tests need no plugin.
    settings = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "TMPDIR": str(folder / "tmp"), "PYTHONHASHSEED": "0"}
    command = [sys.executable, "-m", "mutmut", "run", "--max-children", str(jobs)]
    if subprocess.run(command, cwd=folder, env=os.environ | settings).returncode:
        sys.exit("mutmut could not finish")


def exit_codes(mutated: Path) -> dict[str, int | None]:
    """By the name of each mutant's function in the mutated module."""
    meta = json.loads(mutated.with_suffix(".py.meta").read_text("utf-8"))
    return {name.rpartition(".")[2]: code for name, code in meta["exit_code_by_key"].items()}


def described(source: str, module: str, names: list[str]) -> Iterator[Mutant]:
    """`source` is a mutated module, which holds a copy of a function for each of its mutants."""
    lines = [re.sub(r"def x(?:_|ǁ\w+?ǁ)(\w+)__mutmut_\w+", r"def \1", each) for each in source.split("\n")]
    functions = {
        node.name: [line.strip() for line in lines[node.lineno - 1 : node.end_lineno]]
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef)
    }
    for name in names:
        stem = name.rpartition("__mutmut_")[0]
        changes = difflib.ndiff(functions[f"{stem}__mutmut_orig"], functions[name])
        diff = "\n".join(line.rstrip() for line in changes if line.startswith(("-", "+")))
        yield Mutant(f"{module}:{stem[2:].replace('ǁ', '.')}", diff)


def listed() -> Counter[Mutant]:
    entries = tomllib.loads(EQUIVALENT.read_text("utf-8")).get("equivalent", [])
    return Counter(Mutant(entry["function"], entry["diff"].strip()) for entry in entries if entry["why"])


def report(total: int, out_of_time: int, survivors: Counter[Mutant], equivalent: Counter[Mutant]) -> bool:
    """Whether the survivors are exactly those listed. An entry that excuses nothing might later hide one."""
    unlisted, unused = survivors - equivalent, equivalent - survivors
    for heading, mutants in (("survived", unlisted), (f"is in {EQUIVALENT.name} to no purpose", unused)):
        for mutant in mutants.elements():
            print(f"\n{mutant.function} {heading}:\n{mutant.diff}")
    print(
        f"\n{total} mutants: {total - survivors.total()} killed ({out_of_time} by the time limit), "
        f"{(survivors & equivalent).total()} listed as equivalent, {unlisted.total()} survived"
    )
    return total > 0 and not unlisted and not unused


def mutate(folder: Path, jobs: int) -> bool:
    modules = copy_project(folder)
    forget_survivors(folder)
    run_mutmut(folder, jobs)
    total, out_of_time, survivors = 0, 0, Counter[Mutant]()
    for module in modules:
        mutated = folder / "mutants" / module
        codes = exit_codes(mutated)
        total += len(codes)
        out_of_time += sum(code in _OUT_OF_TIME for code in codes.values())
        alive = [name for name, code in codes.items() if not is_killed(code)]
        survivors.update(described(mutated.read_text("utf-8"), module.as_posix(), alive))
    return report(total, out_of_time, survivors, listed())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.mutate", description=__doc__)
    parser.add_argument("--jobs", type=int, default=1, help="how many mutants to try at once")
    parser.add_argument(
        "--keep",
        type=Path,
        metavar="FOLDER",
        help="keep the copy here. The next run then tries only survivors and changed functions",
    )
    options, start = parser.parse_args(), time.monotonic()
    if options.keep and options.keep.resolve().is_relative_to(PROJECT.resolve()):
        parser.error("--keep takes a folder outside the project")
    with TemporaryDirectory(prefix="kb-mutate-") as temporary:
        passed = mutate((options.keep or Path(temporary)).resolve(), options.jobs)
    print(f"{time.monotonic() - start:.0f} s")
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
