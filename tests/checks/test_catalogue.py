"""What holds for every built-in method."""

import pkgutil
import subprocess
import sys

import numpy as np
import pytest

from kb.checks.catalogue import builtin_names, find_method
from kb.checks.reference import page_of
from kb.tables.arrays import Arrays
from tests.support import PROJECT


@pytest.mark.parametrize("name", builtin_names())
def test_a_method_describes_itself(name):
    method = find_method(name)
    assert method.name == name
    assert all(field.description for field in method.params.model_fields.values())
    assert f"`{name}`" in (PROJECT / "docs/methods" / page_of(method.family)).read_text()
    assert method.functions or method.family == "own"
    assert all(pkgutil.resolve_name(function).__doc__ for function in method.functions)


def test_declaring_methods_loads_no_heavy_library():
    code = "import sys; from kb.cli import cli\n"
    code += "cli(['methods', '--json'], standalone_mode=False); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"numpy", "scipy", "duckdb", "pytest"} & set(done.stdout.splitlines()[-1].split())


def test_the_reference_is_current(base):
    written = (PROJECT / "docs/methods/reference.md").read_text()
    assert written == base.kb("methods", "--markdown", code=0).stdout, "run `make docs`"


def test_one_method_in_the_terminal(base):
    shown = base.kb("methods", "cvar", code=0).stdout
    assert (
        "confidence (number ≥ 0, < 1; required)" in shown and "min_tail (number ≥ 0; default `30`)" in shown
    )
    assert "did you mean cvar?" in base.kb("methods", "cvr", code=2).stderr


def test_arrays_are_read_without_unpickling(tmp_path):
    np.savez(tmp_path / "a.npz", depth=[[1, np.nan]])
    np.savez(tmp_path / "object.npz", x=np.array([{}], object))
    (tmp_path / "text.npz").write_text("a,b")
    with pytest.raises(ValueError, match=r"`depth` is nan at \[0, 1\]"):
        Arrays(tmp_path, "a.npz").numbers("depth")
    with pytest.raises(ValueError, match="did you mean depth"):
        Arrays(tmp_path, "a.npz").numbers("dept")
    for name in ("object.npz", "text.npz"):
        with pytest.raises(ValueError, match="can't be read"):
            Arrays(tmp_path, name)
