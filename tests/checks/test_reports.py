"""An old JUnit report is not bound to new code."""

import pytest

from tests.quick import quick  # noqa: F401


def refusal(changed, report="report.xml"):
    return [f"{report} was written before {changed} changed. Run the tests again, and save their new report"]


@pytest.fixture
def unread(kb):
    for path in ("report.xml", "test_a.py", "src/a.py", "src/b.py", "cases.csv"):
        kb.write(path, path)
    kb.claim()
    params = {"files": ["test_a.py", "src"], "inputs": ["cases.csv"]}
    kb.check(method="junit", data="report.xml", params=params, expect=None, control=None)
    return kb


@pytest.fixture
def read(unread):
    unread.run()
    return unread


def test_a_report_may_be_read_again_with_the_same_code(read):
    assert read.job().refusals == []


@pytest.mark.parametrize("path", ["test_a.py", "src/a.py", "src/new.py", "cases.csv"])
def test_changed_code_needs_a_new_report(read, path):
    read.write(path, "other")
    assert read.job().refusals == refusal(path)
    read.write("report.xml", "a new report")
    assert read.job().refusals == []


@pytest.mark.parametrize("data", [["report.xml"], "rep*.xml"])
def test_a_list_or_a_pattern_makes_no_old_report_new(unread, data):
    unread.edit("VER-a", data=data)
    unread.run()
    unread.write("test_a.py", "other")
    assert unread.job().refusals == refusal("test_a.py")


def test_another_method_that_reads_the_file_vouches_for_no_code(unread):
    unread.check("VER-b", data="report.xml", params={"files": ["test_a.py"]})
    unread.run(check="VER-b")
    unread.write("test_a.py", "other")
    assert unread.job().refusals == []


def test_removing_a_file_from_a_folder_needs_a_new_report(read):
    read.remove("src/b.py")
    assert read.job().refusals == refusal("src/b.py")


def test_declaring_other_code_needs_no_new_report(read):
    read.write("more.py", "more")
    read.edit("VER-a", params={"files": ["more.py", "src"]})
    assert read.job().refusals == []


def test_neither_a_new_check_nor_a_copy_makes_a_report_new(read):
    read.write("test_a.py", "other")
    read.write("copy.xml", "report.xml")
    read.move("VER-a", "VER-b", data="copy.xml")
    assert read.job("VER-b").refusals == refusal("test_a.py", "copy.xml")


def test_the_first_reading_by_any_check_decides(unread):
    unread.copy("VER-a", "VER-b")
    unread.run("error")
    unread.write("test_a.py", "as it was first read")
    unread.run(check="VER-b")
    assert unread.job().refusals == []
    unread.write("test_a.py", "later")
    unread.run()
    assert unread.job().refusals == refusal("test_a.py")


def test_a_run_of_another_method_is_no_reading_and_needs_none(unread):
    unread.check("VER-b", data=None, params={"files": ["test_a.py"]})
    unread.check("VER-c")
    unread.run(check="VER-b")
    unread.run(check="VER-c")
    for path in ("test_a.py", "check.py"):
        unread.write(path, "other")
    assert unread.job().refusals == unread.job("VER-c").refusals == []


def test_the_first_five_changes_are_named(read):
    for n in range(6):
        read.write(f"src/{n}.py", "new")
    assert read.job().refusals == refusal(", ".join(f"src/{n}.py" for n in range(5)))
