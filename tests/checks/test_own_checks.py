"""Users' own checks: a function, pytest, a command, JUnit XML, and another package's method."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import CHECK, CHECK_FILE, CLAIM


def check(base, method, params, more=""):
    head = f"id: {CHECK}\ntitle: T\nverifies: {CLAIM}\nbasis: reanalysis\nmethod: {method}\n"
    base.write(CHECK_FILE, f"{head}params: {json.dumps(params)}\n{more}")


def run(base):
    (result,) = base.json("run")["runs"]
    return result["outcome"], " ".join(result["reasons"])


ROWS = "data: data/episodes.csv\nwhere: {policy: careful}\ncontrol: {where: {policy: reckless}}\n"
WORST = """
import csv, pathlib, numpy
from helper import COLUMN
def worst(data: pathlib.Path, scale: float):
    print("noise")
    return {"worst": numpy.max([float(row[COLUMN]) for row in csv.DictReader(data.open())]) * scale}
"""


def test_a_function_gets_the_kept_rows_and_typed_parameters(base):
    base.write("code/worst.py", WORST)
    base.write("code/helper.py", "COLUMN = 'cost'\n")
    params = {"function": "code/worst.py:worst", "scale": "2"}
    check(base, "python", params, ROWS + "expect: {worst: {equals: 20}}")
    assert run(base) == (
        "error",
        "code/worst.py:worst read code/helper.py, which the check doesn't declare. List code under "
        "`files` and data under `inputs`",
    )
    check(base, "python", params | {"files": "code"}, ROWS + "expect: {worst: {equals: 20}}")
    assert (run(base)[0], base.status()) == ("meets", "supported")
    assert not list(base.root.rglob("__pycache__"))
    base.write("code/new.py", "")
    assert base.status() == "stale"


@pytest.mark.parametrize(
    ("body", "outcome", "said"),
    [
        ("return True", "meets", ""),
        ("return False", "fails", "false"),
        ("assert 1 > 2, 'too big'", "fails", "too big"),
        ("return {'x': 1}", "inconclusive", "no verdict"),
        ("return {'outcome': 'meets', 'x': float('nan')}", "inconclusive", "NaN"),
        ("return {'outcome': 'pass'}", "error", "Give meets"),
        ("pass", "error", "answered None"),
        ("return 1 / 0", "error", "at line 2: ZeroDivisionError"),
        ("raise SystemExit(0)", "error", "before it had finished"),
        ("return bool(open('data/episodes.csv').read())", "error", "read data/episodes.csv"),
    ],
)
def test_what_a_function_answers(base, monkeypatch, body, outcome, said):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    base.write("f.py", f"def f():\n    {body}\n")
    check(base, "python", {"function": "f.py:f"})
    result = run(base)
    assert result[0] == outcome and said in result[1]


def test_reading_cards_runs_no_code(base):
    base.write("f.py", "open('ran', 'w')\n")
    check(base, "python", {"function": "f.py:f"})
    for command in ("lint", "status", "gate"):
        base.kb(command, code=0)
    assert not (base.root / "ran").exists()


def test_editing_the_code_after_a_failure_is_loosening(base):
    base.write("f.py", "def f(): return False")
    check(base, "python", {"function": "f.py:f"})
    base.kb("run", code=1)
    base.write("f.py", "def f(): return True")
    base.kb("run", code=0)
    assert base.status() == "inconclusive"


@pytest.mark.parametrize(
    ("script", "outcome", "said"),
    [
        (
            "print(json.dumps({'outcome': 'meets' if sys.argv[1:] == ['$HOME; x', "
            "'data/episodes.csv'] else 'fails'}))",
            "meets",
            "",
        ),
        ("print(json.dumps(json.loads(os.environ['KB_PARAMS']) == {'k': '1.10'}))", "meets", ""),
        ("print('log'); print('true')", "error", "JSON alone"),
        ("print('true'); sys.exit('broke')", "error", "code 1: broke"),
        ("""print('{"outcome": "fails", "outcome": "meets"}')""", "error", "twice"),
        ("", "error", "JSON alone"),
    ],
)
def test_a_command(base, script, outcome, said):
    base.write("s.py", f"import json, os, sys\n{script}")
    check(
        base,
        "command",
        {"command": [sys.executable, "s.py", "$HOME; x", "{data}"], "k": "1.10"},
        "data: data/episodes.csv",
    )
    result = run(base)
    assert result[0] == outcome and said in result[1]
    base.append("s.py", "\n# edited")
    assert base.status() == "stale"


@pytest.mark.parametrize(
    ("command", "said"), [(["sleep", "60"], "ran for over 0.2 s"), (["no-such-program"], "can't be started")]
)
def test_a_command_that_hangs_or_is_missing(base, command, said):
    check(base, "command", {"command": command, "timeout": "0.2"})
    outcome, reason = run(base)
    assert outcome == "error" and said in reason


def test_a_command_is_a_list(base):
    check(base, "command", {"command": "python s.py"})
    assert base.rules() == ["invalid-value"]


TESTS = """
import os, pytest
@pytest.mark.parametrize("n", [1, 2])
def test_good(n): assert n
def test_rows(): assert ",30" not in open(os.environ["KB_DATA"]).read()
def test_bad(): assert 1 == 2
def test_crash(): import not_installed
@pytest.mark.skip
def test_skipped(): pass
@pytest.mark.xfail
def test_known(): assert False
def test_leaves(): pytest.exit("early", 0)
"""


@pytest.mark.parametrize(
    ("tests", "outcome"),
    [
        (["good"], "meets"),
        (["good", "bad", "crash"], "fails"),
        (["good", "crash"], "error"),
        (["good", "skipped"], "inconclusive"),
        (["known"], "inconclusive"),
        (["good", "leaves", "bad"], "inconclusive"),
        (["good", "absent"], "inconclusive"),
    ],
)
def test_pytest(base, tests, outcome):
    base.write("checks/test_x.py", TESTS)
    check(base, "pytest", {"tests": [f"checks/test_x.py::test_{name}" for name in tests]})
    assert run(base)[0] == outcome


def test_pytest_with_a_control_an_empty_file_and_a_conftest(base):
    base.write("checks/test_x.py", TESTS)
    base.write("checks/test_empty.py", "# none yet\n")
    check(base, "pytest", {"tests": "checks/test_x.py::test_rows"}, ROWS)
    assert (run(base)[0], base.status()) == ("meets", "supported")
    check(base, "pytest", {"tests": ["checks/test_x.py::test_good", "checks/test_empty.py"]})
    assert run(base) == ("inconclusive", "checks/test_empty.py matches no test")
    base.write("conftest.py", "X = 1\n")
    assert "read conftest.py" in run(base)[1]


def test_junit_as_pytest_writes_it(base):
    base.write("checks/test_x.py", TESTS.replace("test_leaves", "leaves"))
    subprocess.run(
        [sys.executable, "-m", "pytest", "checks", "--junitxml=data/r.xml"],
        cwd=base.root,
        capture_output=True,
    )
    for tests, outcome in [
        ([], "fails"),
        (["test_good"], "meets"),
        (["checks.test_x.test_good[1]"], "meets"),
        (["test_good", "test_skipped"], "inconclusive"),
        (["test_goo"], "inconclusive"),
    ]:
        check(base, "junit", {"tests": tests}, "data: data/r.xml")
        assert run(base)[0] == outcome, tests


@pytest.mark.parametrize(
    ("xml", "outcome"),
    [
        ('<testsuite tests="1"><testcase name="a"/></testsuite>', "meets"),
        ('<testsuite tests="0"/>', "inconclusive"),
        ('<testsuite><testcase name="a" status="notrun"/></testsuite>', "inconclusive"),
        ('<testsuite><testcase name="a"><error/></testcase></testsuite>', "error"),
        ('<testsuite tests="2"><testcase name="a"/></testsuite>', "error"),
        ('<testsuite errors="1"><testcase name="a"/></testsuite>', "error"),
        ('<testsuite><testcase name="a"/>', "error"),
        ("<html/>", "error"),
    ],
)
def test_junit_reports_that_prove_less_than_they_seem_to(base, xml, outcome):
    base.write("data/r.xml", xml)
    check(base, "junit", {}, "data: data/r.xml")
    assert run(base)[0] == outcome


PLUGIN = """
from kb.plugin import Measurement, Method, Params
open("imported", "w").close()
class Options(Params):
    column: str
def measure(inputs, params):
    return Measurement({"worst": inputs.table.numbers(params.column).max()})
METHOD = Method("worst", 1, "The worst.", Options, {"worst": "The maximum."}, measure)
"""


def test_a_method_from_another_package(base, tmp_path):
    package = tmp_path / "packages/lab-1.0.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: lab\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[kb.methods]\nworst = lab:METHOD\n")
    (package.parent / "lab.py").write_text(PLUGIN)

    def kb(*arguments):
        environment = os.environ | {"PYTHONPATH": str(package.parent)}
        command = [sys.executable, "-m", "kb", *arguments]
        return subprocess.run(command, cwd=base.root, env=environment, capture_output=True, text=True).stdout

    check(base, "worst", {"column": "cost"}, ROWS + "expect: {worst: {max: 10}}")
    assert base.rules() == ["unknown-method"]
    assert "0 errors" in kb("lint")
    assert not (base.root / "imported").exists()
    assert "1 of 1 check met" in kb("run")
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: lab\nVersion: 1.1\n")
    assert "from version lab 1.0 to lab 1.1" in kb("status", CLAIM)
