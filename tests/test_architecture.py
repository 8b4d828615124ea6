"""The recipes of docs/architecture.md, applied to a copy of the package."""

import os
import re
import shutil
import subprocess
import sys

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
    check = "basis: formula\nmethod: worst-cost\ndata: data/worst.csv\nparams: {column: cost}"
    base.card("VER-worst", f"verifies: [{CLAIM}]\n{check}\nexpect: {{worst: {{equals: 7}}}}")
    base.write("data/worst.csv", "cost\n3\n7\n")
    assert "cards/q.yaml:2:11: warning[shouting]" in kb("lint")
    assert "meets" in kb("run", "VER-worst")


def test_no_group_has_a_possessive_quantifier():
    """Python before 3.11.5, as in Debian 12, matches `(?:…)*+` wrongly. Write `(?>(?:…)*)`."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")
    files = [path.name for path in (PROJECT / "kb").rglob("*.py") if possessive.search(path.read_text())]
    assert files == []
