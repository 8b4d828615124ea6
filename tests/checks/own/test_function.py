"""The method `python`."""

from pathlib import Path
from typing import Literal

import pytest
from pydantic import TypeAdapter

from kb.checks.own.guest.kb_function import convert
from tests.checks.own.cards import ROWS, check, run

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


def test_a_file_that_appears_and_is_read_undeclared_weakens_the_earlier_pass(base):
    optional = "    if pathlib.Path('limits.txt').exists():\n        open('limits.txt').read()"
    base.write("code/worst.py", WORST.replace('    print("noise")', optional))
    base.write("code/helper.py", "COLUMN = 'cost'\n")
    params = {"function": "code/worst.py:worst", "scale": "2", "files": "code"}
    check(base, "python", params, ROWS + "expect: {worst: {equals: 20}}")
    assert (run(base)[0], base.status()) == ("meets", "supported")
    base.write("limits.txt", "1")
    assert (run(base)[0], base.status()) == ("error", "consistent")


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
    "hint",
    [
        int,
        float,
        bool,
        str,
        Path,
        int | None,
        int | str,
        list[int],
        tuple[int, str],
        dict[str, float],
        Literal["2"],
    ],
)
def test_arguments_are_converted_as_pydantic_would(hint):
    for value in ["2", "2.0", "2.5", "1e3", "no", "True", "", "x", 1, None, ["1", "2"], ["x"], {"a": "1"}]:
        try:
            expected = TypeAdapter(hint).validate_python(value)
        except ValueError:
            with pytest.raises((ValueError, TypeError)):
                convert(value, hint)
        else:
            assert repr(convert(value, hint)) == repr(expected), value
