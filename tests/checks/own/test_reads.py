"""Judging a run's log."""

import os
from pathlib import PurePath

import pytest

from kb.checks.own.reads import Event, Places, judge

PLACES = Places(
    root=PurePath("/home/ann/repo/notes"),
    top=PurePath("/home/ann/repo"),
    home=PurePath("/home/ann"),
    temporary=[PurePath("/tmp/kb-1")],
    declared=frozenset([PurePath("/home/ann/repo/notes/declared")]),
    declared_folders=[PurePath("/home/ann/repo/notes/whole")],
)
START = Event("start")


def at(path):
    return os.path.normpath(PLACES.root / path)


def read(path, by="", given=None):
    return Event("read", at(path), by, (at(given or path),))


def create(path):
    return Event("create", at(path))


def move(old, new):
    return Event("move", at(new), "", (at(old),))


def listing(path, by=""):
    return Event("list", at(path), by)


def launch(line, by=""):
    program, *arguments = line.split()
    return Event("launch", os.path.join("/usr/bin", program), by, tuple(arguments))  # noqa: PTH118


@pytest.mark.parametrize(
    ("events", "undeclared"),
    [
        ([read("declared")], []),
        ([read("x"), read(".cache/y"), read("../src/m.py")], ["../src/m.py", ".cache/y", "x"]),
        ([create("x"), read("x")], []),
        ([read("x"), create("x")], ["x"]),
        ([create("new"), read("new/x"), listing("new")], []),
        ([create("x"), move("x", "y"), read("y")], []),
        ([move("x", "y")], []),
        ([move("x", "y"), move("y", "/tmp/kb-1/z"), read("/tmp/kb-1/z")], ["x"]),
        ([create("y"), read("y"), move("x", "y")], ["x"]),
        ([create("old/own"), move("old", "new"), read("new/own"), read("new/x")], ["old/x"]),
        ([read("declared", given="link")], ["link"]),
        ([create("link"), read("declared", given="link")], []),
        ([read("x", given="/tmp/kb-1/link")], ["x"]),
        ([read("../pyproject.toml", "pytest")], []),
        ([read("pyproject.toml"), read("conftest.py", "pytest")], ["conftest.py", "pyproject.toml"]),
        ([read("whole/.hidden")], ["whole/.hidden"]),
    ],
)
def test_undeclared_files(events, undeclared):
    assert judge(events, PLACES) == (undeclared, [])


@pytest.mark.parametrize(
    "events",
    [
        [
            read("/etc/localtime"),
            read("/home/ann/.cache/fonts"),
            read("/tmp/kb-1/x"),
            listing("/usr/share/fonts"),
        ],
        [listing("whole"), listing("whole/inner"), listing(".", "import"), listing(".", "pytest")],
        [launch("uname -p"), launch("nvidia-smi")],
        [launch("python3.12 -u -W Ignore -X I s.py -I"), START],
        [launch("python -mSome -E"), START],
        [launch("python -c x", "pool")],
        [Event("import", "ctypes"), Event("import", "pyarrow"), Event("import", "pandas", "user")],
        [Event("bind", "'/tmp/kb-1/s'"), Event("connect", "'/tmp/kb-1/s'")],
    ],
)
def test_what_keeps_a_check_strong(events):
    assert judge(events, PLACES) == ([], [])


@pytest.mark.parametrize(
    ("event", "phrase"),
    [
        (launch("Rscript x.R"), "what Rscript reads"),
        (launch("python2 x.py"), "what python2 reads"),
        (launch(at("uname")), "what uname reads"),
        (launch("/tmp/kb-1/a7x"), "what a program that the run made reads"),
        (launch("python -uI x.py"), "what Python reads when it is started with -I"),
        (launch("python -W error -S"), "what Python reads when it is started with -S"),
        (launch("python x.py", "scrubbed"), "what Python reads when it is started without kb's PYTHONPATH"),
        (launch("python x.py"), "what a Python reads that didn't load kb's watcher"),
        (read("/home/ann/lib/m.py"), "changes to m.py, which is outside the repository"),
        (read("/dev/shm/x.csv", given="link"), "changes to x.csv, which is outside the repository"),
        (read("../.git/HEAD"), "changes to git's own files"),
        (listing("../results"), "new files in ../results/, which the code lists"),
        (listing("/home/ann"), "new files in a folder outside the repository"),
        (Event("import", "duckdb", "user"), "what duckdb reads"),
        (Event("import", "tables"), "what tables reads"),
        (Event("connect"), "what comes over a network connection"),
        (Event("connect", "'/run/postgresql/s'"), "what comes over a network connection"),
        (Event("lost"), "all that the code reads, because the watcher failed"),
    ],
)
def test_what_kb_cannot_see(event, phrase):
    assert judge([event], PLACES) == ([], [phrase])
