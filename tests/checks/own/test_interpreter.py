"""`python` in kb.yaml."""

import subprocess
import sys

import pytest

from tests.checks.own.cards import check, run, unwatched

CODE = """
from __future__ import annotations
import datetime, pathlib, only_here
def f(data: pathlib.Path, scale: float | None, seeds: list[int], strict: bool):
    return (data.is_file(), scale, seeds, strict) == (True, 2.5, [1, 2], False)
def g(day: datetime.date): return True
if __name__ == "__main__": print("true")
"""


@pytest.fixture
def own(base):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", base.root / "env"], check=True)
    (next(base.root.glob("env/lib/*/site-packages")) / "only_here.py").write_text("")
    base.write("f.py", CODE)
    return base


def test_a_function_runs_in_the_named_python(own):
    params = {"function": "f.py:f", "scale": "2.5", "seeds": ["1", "2"], "strict": "no"}
    check(own, "python", params, "data: data/episodes.csv")
    assert "name yours with `python` in kb.yaml" in run(own)[1]
    own.append("kb.yaml", "python: env/bin/python\n")
    assert unwatched(own) == []
    check(own, "python", params | {"scale": "big"}, "data: data/episodes.csv")
    assert "scale is 'big', which is no" in run(own)[1]
    check(own, "python", {"function": "f.py:g", "day": "2025-01-01"})
    assert "needs pydantic" in run(own)[1]


def test_it_leads_the_path_of_a_command_and_may_lack_pytest(own):
    own.append("kb.yaml", "python: env/bin/python\n")
    check(own, "command", {"command": ["python", "f.py"]})
    assert unwatched(own) == []
    check(own, "pytest", {"tests": "f.py"})
    assert "No module named 'pytest'. Install it for env/bin/python" in run(own)[1]


@pytest.mark.parametrize(
    ("python", "cause"), [("env/bin/python", "no such program"), ("python0", "not on PATH")]
)
def test_a_missing_python(base, python, cause):
    base.append("kb.yaml", f"python: {python}\n")
    base.write("f.py", "def f(): return True")
    check(base, "python", {"function": "f.py:f"})
    outcome, reason = run(base)
    assert outcome == "error" and python in reason and cause in reason
