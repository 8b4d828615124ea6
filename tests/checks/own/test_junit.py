"""The method `junit`."""

import subprocess
import sys

import pytest

from tests.checks.own.cards import check, run, unwatched
from tests.checks.own.test_pytest import TESTS
from tests.support import shared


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


def suite(cases, **counts):
    attributes = "".join(f' {key}="{value}"' for key, value in counts.items())
    return f"<testsuite{attributes}>{cases}</testsuite>"


def case(name, inside=""):
    return f'<testcase name="{name}" time="0.1">{inside}</testcase>'


A, B, FAILED, SKIPPED = case("a"), case("b"), case("b", "<failure/>"), case("s", "<skipped/>")
TODO = '<testcase name="todo" time="0"/>'
NODE = "<testsuites>{}<!-- pass {} --><!-- fail {} --><!-- cancelled 0 --></testsuites>"
REPORTS = {
    "pytest-rerunfailures": (suite(A + A + B, name="pytest", tests=2), [], "inconclusive", "retried"),
    "beside a retry": (suite(A + A + B, name="pytest", tests=2), ["b"], "meets", ""),
    "failed, then passed": (suite(FAILED + B, tests=2, failures=1), [], "fails", ""),
    "one name in two suites": (suite(suite(A) + suite(A), tests=2), [], "meets", ""),
    "Surefire, flaky": (
        suite(case("a", "<flakyFailure/>"), tests=2, failures=1),
        [],
        "inconclusive",
        "retried",
    ),
    "a rerun": (suite(case("a", "<rerunError/>")), [], "inconclusive", "retried"),
    "unlisted flakes": (suite(A, flakes=1), [], "error", "1 as flakes"),
    "nameless": (suite(A + case(" ")), ["a"], "inconclusive", "interrupted"),
    "pytest crashed": (
        suite(A + '<testcase classname="pytest" name="internal"><error/></testcase>'),
        ["a"],
        "inconclusive",
        "interrupted",
    ),
    "a todo beside a skip": (
        suite(A + SKIPPED + TODO, tests=2, skipped=1),
        ["todo"],
        "inconclusive",
        "`todo`",
    ),
    "a todo beside twins": (suite(A + A + TODO, tests=2), ["todo"], "inconclusive", "`todo`"),
    "quick and counted": (suite(A + TODO, tests=2), [], "meets", ""),
    "uncounted": (suite(A + B, tests=1), [], "error", "counts 1 tests and lists 2"),
    "TestNG leaves out skips": (suite(A + SKIPPED, tests=1, skipped=1), ["a"], "meets", ""),
    "root: tests": (
        f'<testsuites tests="2">{suite(A, tests=1)}</testsuites>',
        [],
        "error",
        "the report counts 2",
    ),
    "root: failures": (f'<testsuites failures="1">{suite(A)}</testsuites>', [], "error", "1 failures"),
    "root: an error": (f"<testsuites><error/>{suite(A)}</testsuites>", [], "error", "outside its tests"),
    "nested": (suite(suite(A, name="in", errors=1)), [], "error", "the suite in counts 1"),
    "unlisted skip": (suite(A, tests=1, skipped=1), [], "error", "1 as skipped"),
    "one of two failures": (suite(A + FAILED, failures=2), ["a"], "error", "counts 2 failures"),
    "an uncounted failure": (suite(A + FAILED, failures=0), ["a"], "error", "counts 0 failures"),
    "a failure stands": (suite(A + FAILED, tests=9), [], "fails", "counts 9 tests"),
    "no count": (suite(A, tests="-1"), [], "error", "no count"),
    "a stray test": (suite(A + f"<group>{FAILED}</group>"), [], "error", "outside its suites"),
    "failed subtests": (
        suite(A + case("b", "<failure/><failure/>"), name="pytest", tests=5, failures=2),
        ["a"],
        "meets",
        "subtests",
    ),
    "Node, nested": (NODE.format(suite(A + suite(A + B, tests=2), tests=2), 3, 0), [], "meets", ""),
    "Node, a failed parent": (
        NODE.format(suite(A, tests=1, failures=0), 1, 1),
        [],
        "error",
        "1 failed tests",
    ),
    "Node, an empty describe": (NODE.format(A + B, 1, 0), [], "error", "`describe`"),
}


@pytest.mark.parametrize(("xml", "tests", "outcome", "said"), REPORTS.values(), ids=REPORTS)
def test_retries_and_counts(base, xml, tests, outcome, said):
    base.write("data/r.xml", xml)
    check(base, "junit", {"tests": tests}, "data: data/r.xml")
    result = run(base)
    assert result[0] == outcome and said in result[1]


@pytest.mark.parametrize(
    ("file", "tests", "outcome"),
    [
        ("pytest-subtests", [], "meets"),
        ("pytest-interrupted", [], "inconclusive"),
        ("pytest-interrupted", ["test_a"], "inconclusive"),
        ("jest-todo", [], "inconclusive"),
        ("jest-todo", ["never written"], "inconclusive"),
        ("jest-todo", ["ok"], "meets"),
    ],
)
def test_real_reports(base, file, tests, outcome):
    base.write("data/r.xml", shared(f"data/junit/{file}.xml").read_bytes())
    check(base, "junit", {"tests": tests}, "data: data/r.xml")
    assert run(base)[0] == outcome


def test_a_report_without_files_binds_no_code(base):
    base.write("data/r.xml", suite(A))
    base.write("test_a.py", "")
    check(base, "junit", {}, "data: data/r.xml")
    assert unwatched(base) == ["changes to the tested code, since `files` lists none"]
    check(base, "junit", {"files": "test_a.py"}, "data: data/r.xml")
    base.append("data/r.xml", "<!-- run again -->")
    assert unwatched(base) == []
