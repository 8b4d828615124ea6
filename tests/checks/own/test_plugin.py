"""A method from another package."""

import json
import os
import subprocess
import sys

from tests.checks.own.cards import ROWS, check
from tests.support import CLAIM

PLUGIN = """
from kb.plugin import Measurement, Method, Params
open("imported", "w").close()
class Options(Params):
    column: str
def measure(inputs, params):
    return Measurement({"worst": inputs.table.numbers(params.column).max()})
METHOD = Method("worst", 1, "The worst.", Options, {"worst": "The maximum."}, measure)
"""


def kb(base, packages, *arguments):
    """In a new process, since kb looks for entry points once."""
    environment = os.environ | {"PYTHONPATH": str(packages)}
    command = [sys.executable, "-m", "kb", *arguments]
    return subprocess.run(command, cwd=base.root, env=environment, capture_output=True, text=True).stdout


def test_a_method_from_another_package(base, tmp_path):
    package = tmp_path / "site-packages/lab-1.0.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: lab\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[kb.methods]\nworst = lab:METHOD\n")
    (package.parent / "lab.py").write_text(PLUGIN)

    check(base, "worst", {"column": "cost"}, ROWS + "expect: {worst: {max: 10}}")
    assert base.rules() == ["unknown-method"]
    assert "0 errors" in kb(base, package.parent, "lint")
    assert not (base.root / "imported").exists()
    assert "1 of 1 check met" in kb(base, package.parent, "run")
    assert base.records("runs") and "outside" not in base.records("runs")[0].read_text()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: lab\nVersion: 1.1\n")
    assert "from version lab 1.0 to lab 1.1" in kb(base, package.parent, "status", CLAIM)


def test_the_code_of_an_editable_package_is_bound(base):
    base.write("src/lab-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: lab\nVersion: 1.0\n")
    base.write("src/lab-1.0.dist-info/entry_points.txt", "[kb.methods]\nworst = lab:METHOD\n")
    base.write("src/lab.py", PLUGIN.replace("    return", "    inputs.progress(1, 2)\n    return"))
    base.append("kb.yaml", "python: not-used-here\n")

    def run(params):
        check(base, "worst", params, "data: data/episodes.csv\nexpect: {worst: {max: 1000}}")
        return kb(base, base.root / "src", "run", "--json")

    assert "worst read src/lab.py, which" in run({"column": "cost"})
    assert "params.column: Field required" in run({"columns": "cost", "files": "src/lab.py"})
    assert json.loads(run({"column": "cost", "files": "src/lab.py"}))["runs"][0]["outcome"] == "meets"
    records = [record.read_text() for record in base.records("runs")]
    assert [text for text in records if "unwatched" in text] == [
        text for text in records if "read src/lab" in text
    ]
