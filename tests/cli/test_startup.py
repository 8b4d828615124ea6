"""Closed streams, and a locale that isn't UTF-8."""

import os
import pty
import shutil
import subprocess
import sys

import pytest

from tests.support import CHECK_FILE, CLAIM

KB = [sys.executable, "-m", "kb"]


@pytest.mark.parametrize("closed", [0, 1, 2])
@pytest.mark.parametrize("command", [["run"], ["export", "csv"], ["rename", CLAIM, "CLM-b"]], ids=" ".join)
def test_a_closed_stream_is_an_empty_one(base, closed, command):
    done = subprocess.run(
        [*KB, *command], cwd=base.root, input=b"y\n", capture_output=True, preexec_fn=lambda: os.close(closed)
    )
    unanswered = command[0] == "rename" and closed == 0
    assert (done.returncode, b"Traceback" in done.stderr) == (1 if unanswered else 0, False)


@pytest.fixture(scope="module")
def gbk(tmp_path_factory):
    """Runs kb as from a terminal that is set to GBK."""
    folder = tmp_path_factory.mktemp("locales")
    make = ["localedef", "-f", "GBK", "-i", "zh_CN", folder / "zh_CN.GBK"]
    if not shutil.which("localedef") or subprocess.run(make, capture_output=True).returncode:
        pytest.skip("needs localedef and the package locales")

    def run(folder_of_kb, *arguments, stdout=subprocess.PIPE, code=0, **variables):
        inherited = {name: value for name, value in os.environ.items() if name != "PYTHONUTF8"}
        environment = inherited | {"LOCPATH": str(folder), "LC_ALL": "zh_CN.GBK"} | variables
        command = [*KB, "-C", folder_of_kb, *(argument.encode("gbk") for argument in arguments)]
        done = subprocess.run(command, env=environment, stdout=stdout)
        assert done.returncode == code
        return done.stdout

    return run


def name_the_data(base, name, encoding):
    (base.root / "data/episodes.csv").rename(base.root / "data" / os.fsdecode(name.encode(encoding)))
    base.edit(CHECK_FILE, "episodes.csv", name)


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_chinese_file_names_under_gbk(base, gbk, encoding):
    name_the_data(base, "实验.csv", encoding)
    root = base.root.rename(base.root.with_name(os.fsdecode("笔记".encode(encoding))))
    assert b"1 of 1 check met" in gbk(root, "run")
    assert b"stale" not in gbk(root, "status", CLAIM)
    assert b"careful" in gbk(root, "data", "data/实验.csv")


def test_a_gbk_name_is_read_among_any_number_of_others(base, gbk):
    name_the_data(base, "实验.csv", "gbk")
    for other in ("论文", "笔记"):
        base.write(other, "")
    assert b"1 of 1 check met" in gbk(base.root, "run")


@pytest.mark.parametrize(
    ("name", "encoding", "other", "setting"),
    [("系统.csv", "gbk", "plain", "0"), ("实验.csv", "utf-8", "论文", "1")],
    ids=["also valid as UTF-8", "beside a GBK name"],
)
def test_the_user_is_told_to_decide_where_the_names_mislead(base, gbk, name, encoding, other, setting):
    name_the_data(base, name, encoding)
    base.write(os.fsdecode(other.encode("gbk")), "")
    for command in (["lint", "--strict"], ["run"]):
        assert f"set PYTHONUTF8={setting}".encode() in gbk(base.root, *command, code=1)
    assert b"1 of 1 check met" in gbk(base.root, "run", PYTHONUTF8=setting)


def test_what_is_typed_and_shown_under_gbk(base, gbk):
    gbk(base.root, "new", "DIS", "a", "--title", "词表")
    assert "title: 词表" in base.read("cards/DIS-a.yaml")
    assert "词表".encode() in gbk(base.root, "show", "DIS-a")
    ours, theirs = pty.openpty()
    gbk(base.root, "show", "DIS-a", stdout=theirs)
    assert "词表".encode("gbk") in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
