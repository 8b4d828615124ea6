"""The method `pytest`."""

import pytest

from kb.checks.builtin.own.pytest import METHOD
from kb.checks.inputs import Inputs
from tests.checks.own.cards import ROWS, check, run, unwatched
from tests.support import Base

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


SUBTESTS = """
import pytest, unittest
class TestU(unittest.TestCase):
    def each(self, act):
        for i in range(3):
            with self.subTest(i=i): act(i)
    def test_passes(self): self.each(lambda i: None)
    def test_fails(self): self.each(lambda i: self.assertNotEqual(i, 1))
    def test_crashes(self): self.each(lambda i: 1 / i)
    def test_skips(self): self.each(lambda i: i == 1 and self.skipTest("no"))
def test_stops(subtests):
    with subtests.test(): pass
    pytest.exit("early", 0)
"""


@pytest.mark.skipif(pytest.version_tuple < (9,), reason="subtests came with pytest 9")
def test_a_test_has_the_worst_result_of_its_subtests(base):
    base.write("test_s.py", SUBTESTS)
    check(base, "pytest", {"tests": "test_s.py"})
    (result,) = base.json("run")["runs"]
    assert result["values"] == {"tests": 5, "passed": 1, "failed": 1, "errors": 1, "skipped": 2}
    assert "the tests were interrupted" in result["reasons"]


RETRY = """
from _pytest.runner import runtestprotocol
def pytest_runtest_protocol(item, nextitem):
    runtestprotocol(item, log=False, nextitem=nextitem)
    item._initrequest()
    runtestprotocol(item, nextitem=nextitem)
    return True
"""


@pytest.mark.parametrize(("needed", "outcome"), [(2, "inconclusive"), (3, "fails")])
def test_a_retried_test_never_passes(base, needed, outcome):
    base.write("conftest.py", RETRY)
    base.write(
        "test_r.py", f"tries = []\ndef test_r():\n    tries.append(1)\n    assert len(tries) >= {needed}"
    )
    check(base, "pytest", {"tests": "test_r.py", "files": "conftest.py"})
    assert run(base)[0] == outcome


def test_settings_and_temporary_files_need_no_declaring_but_an_empty_package_does(base):
    base.write("pyproject.toml", "[tool.pytest.ini_options]\n")
    base.write("checks/test_t.py", "def test_t(tmp_path):\n    assert not list(tmp_path.iterdir())\n")
    check(base, "pytest", {"tests": "checks/test_t.py"})
    assert unwatched(base) == []
    base.write("checks/__init__.py", "")
    base.write("checks/test_t.py", "def test_t(): open('pyproject.toml').close()\n")
    assert "read checks/__init__.py, pyproject.toml, which" in run(base)[1]


def test_tests_beside_the_knowledge_base_are_named_as_the_card_spells_them(tmp_path):
    Base.create(tmp_path).write("tests/test_far.py", "def test_far(): assert 0, __file__")
    (tmp_path / "notes").mkdir()
    tests = ["../tests/test_far.py"]
    inputs = Inputs(tmp_path.resolve() / "notes", "", {}, print, tuple(tests))
    measured = METHOD.measure(inputs, METHOD.params(tests=tests))
    assert measured.reasons == ["../tests/test_far.py::test_far failed: ../tests/test_far.py"]
