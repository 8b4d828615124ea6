"""The recipes of docs/architecture.md, applied to a copy of the package."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.support import CLAIM, PROJECT


def test_a_rule_and_a_method_each_take_one_file(base, tmp_path):
    shutil.copytree(PROJECT / "kb", tmp_path / "kb")
    recipes = re.findall(
        r"```python\n# (\S+)\n(.*?)```", (PROJECT / "docs/architecture.md").read_text(), re.DOTALL
    )
    assert len(recipes) == 2
    for path, code in recipes:
        with (tmp_path / path).open("a") as file:
            file.write(code)

    def kb(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        command = [sys.executable, "-m", "kb", *arguments]
        return subprocess.check_output(command, cwd=base.root, env=environment, text=True)

    base.write("cards/q.yaml", "id: DIS-q\ntitle: Why!\ntext: Is $x$ known?\n")
    check = "basis: formula\nmethod: worst-cost\ndata: data/worst.csv\nparams: {column: cost, budget: 8}"
    base.card("VER-worst", f"verifies: [{CLAIM}]\n{check}\nexpect: {{worst: {{equals: 7}}}}")
    base.write("data/worst.csv", "cost\n3\n7\n")
    assert "cards/q.yaml:2:11: warning[shouting]" in kb("lint")
    assert "meets" in kb("run", "VER-worst")
    base.edit("cards/VER-worst.yaml", "budget: 8", "budget: 6")
    with pytest.raises(subprocess.CalledProcessError) as failed:
        kb("run", "VER-worst")
    assert "worst is 7, not at most 6" in failed.value.output


def test_the_table_of_packages_has_the_layers_that_ci_enforces():
    contract = tomllib.loads((PROJECT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"][0]
    table = (PROJECT / "docs/architecture.md").read_text().split("\n## Packages\n")[1].split("\n## ")[0]
    rows = [re.findall(r"\w+", cell) for cell in re.findall(r"^\| (`[^|]*)", table, re.MULTILINE)]
    assert rows == [re.findall(r"kb\.(\w+)", layer) for layer in contract["layers"]]


def test_no_group_has_a_possessive_quantifier():
    """Python before 3.11.5, as in Debian 12, matches `(?:…)*+` wrongly. Write `(?>(?:…)*)`."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")
    files = [path.name for path in (PROJECT / "kb").rglob("*.py") if possessive.search(path.read_text())]
    assert files == []
