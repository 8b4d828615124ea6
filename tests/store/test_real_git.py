"""Git LFS, submodules, hooks and safe.directory, each as git itself sets it up."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest

from kb.store.objects import Objects
from kb.store.revision import earlier_text
from kb.store.tree import WorkTree
from tests.checks.own.cards import check, run
from tests.support import CHECK, CHECK_FILE, PROJECT, REVIEWER, Base, needs

DATA = "data/episodes.csv"
NOTHING = "Nothing changed in meaning.\n"
CHANGED = [{"id": DATA, "how": "changed", "diffs": []}]


def track(base, pattern):
    base.git("lfs", "install", "--local")
    base.git("lfs", "track", pattern)


def change_data(base):
    base.edit(DATA, "careful,1,1", "careful,1,2")


@needs("git-lfs")
@pytest.mark.parametrize("storage", ["", "elsewhere"])
def test_diff_reads_lfs(base, storage):
    if storage:
        base.git("config", "lfs.storage", storage)
    track(base, "data/*")
    base.kb("run", code=0)
    base.commit()
    assert base.git("show", f"HEAD:{DATA}").startswith("version https://git-lfs")
    assert base.kb("diff", "HEAD").stdout == NOTHING
    change_data(base)
    found = base.json("diff", "HEAD")
    assert found["files"] == CHANGED and found["unfetched"] == []
    assert [(run["id"], run["before"], run["after"]) for run in found["runs"]] == [(CHECK, "meets", "stale")]


@needs("git-lfs")
def test_diff_goes_by_the_pointer_where_lfs_has_not_fetched(base):
    track(base, "data/*")
    base.commit()
    change_data(base)
    base.commit()
    shutil.rmtree(base.root / ".git/lfs/objects")
    assert base.json("diff", "HEAD")["files"] == []
    for sides in (["HEAD~"], ["HEAD~", "HEAD"]):
        assert base.json("diff", *sides)["files"] == CHANGED
    assert f"The old side lacks the content of {DATA}" in base.kb("diff", "HEAD~").stdout
    assert "`git lfs fetch origin " in base.kb("diff", "HEAD~", "--markdown").stdout


@needs("git-lfs")
def test_lfs_hides_no_removed_failure(base):
    track(base, "*.json")
    base.edit(CHECK_FILE, "max: 10", "max: 1")
    base.kb("run", code=1)
    base.commit()
    shutil.rmtree(base.root / "ledger/runs")
    base.commit()
    assert base.rules("--history") == ["ledger-rewritten"]
    shutil.rmtree(base.root / ".git/lfs/objects")
    assert "git lfs fetch --all" in base.kb("lint", "--history", code=2).stderr
    assert "git lfs fetch origin" in base.kb("lint", "--base", "HEAD~", code=2).stderr


@needs("git-lfs")
def test_an_earlier_text_comes_from_lfs(base):
    track(base, "data/*")
    text, digest = base.read(DATA), WorkTree(base.root).digest(DATA)
    base.commit()
    change_data(base)
    base.commit()
    assert earlier_text(WorkTree(base.root), DATA, digest) == text
    shutil.rmtree(base.root / ".git/lfs/objects")
    assert earlier_text(WorkTree(base.root), DATA, digest) is None


def test_diff_reads_a_submodule_or_says_that_it_cannot(base, as_submodule):
    base.kb("run", code=0)
    inner = as_submodule(base, "data")
    assert base.kb("diff", "HEAD").stdout == NOTHING
    change_data(base)
    inner.commit()
    base.commit()
    assert base.json("diff", "HEAD~", "HEAD")["files"] == CHANGED
    base.git("submodule", "deinit", "--force", "data")
    shown = base.kb("diff", "HEAD~", "HEAD").stdout
    assert f"lacks the content of {DATA}" in shown and "git submodule update" in shown


@pytest.mark.parametrize("data", [DATA, "data/*.csv"])
def test_a_file_in_an_empty_submodule_is_not_called_removed(base, as_submodule, data):
    base.edit(CHECK_FILE, DATA, data)
    as_submodule(base, "data")
    base.git("submodule", "deinit", "--force", "data")
    found = base.json("diff", "HEAD")
    assert found["files"] == [] and [each["side"] for each in found["unfetched"]] == ["before", "after"]
    assert "git submodule update" in base.kb("lint").stdout


def test_a_file_that_a_submodule_lacks_is_removed(base, as_submodule):
    base.write("data/other.csv", "")
    as_submodule(base, "data")
    (base.root / DATA).unlink()
    assert base.json("diff", "HEAD")["files"] == [{"id": DATA, "how": "removed", "diffs": []}]


def test_the_manuals_diff_leaves_out_what_main_did_since(base):
    base.commit()
    base.git("branch", "mine")
    base.kb("run", code=0)
    base.commit()
    base.git("update-ref", "refs/remotes/origin/main", "HEAD")
    base.git("switch", "mine")
    page = (PROJECT / "docs/team/pull-requests.md").read_text("utf-8")
    line = next(line for line in page.splitlines() if line.startswith("kb diff"))
    subprocess.run(["sh", "-c", f"{shlex.quote(sys.executable)} -m {line}"], cwd=base.root, check=True)
    assert base.read("comment.md") == NOTHING
    assert "git merge-base" in base.kb("diff", "main...", code=2).stderr


def test_diff_reads_each_folder_of_a_revision_once(base, monkeypatch):
    for number in range(20):
        base.write(f"data/{number}.csv", base.read(DATA))
        text = base.read(CHECK_FILE).replace(CHECK, f"VER-{number}").replace("episodes", str(number))
        base.write(f"cards/VER-{number}.yaml", text)
    base.commit()
    read, folder = [], Objects.folder
    monkeypatch.setattr(Objects, "folder", lambda self, name: read.append(name) or folder(self, name))
    assert base.kb("diff", "HEAD").stdout == NOTHING
    assert len(read) == len({".", "cards", "data"})


def test_a_hook_in_a_linked_worktree(notes, tmp_path):
    notes.kb("run", code=0)
    notes.commit()
    notes.git("worktree", "add", "-q", str(tmp_path / "linked"))
    hook = notes.root.parent / ".git/hooks/pre-commit"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(f"#!/bin/sh\ncd notes && {shlex.quote(sys.executable)} -m kb lint --base main\n")
    hook.chmod(0o755)
    linked = Base(tmp_path / "linked/notes")
    linked.card("DIS-a", "text: X")
    linked.commit()
    shutil.rmtree(linked.root / "ledger")
    done = subprocess.run(["git", "commit", "-am", "drop"], cwd=linked.root, capture_output=True, text=True)
    assert done.returncode == 1 and "ledger-rewritten" in done.stderr


def test_a_check_does_not_inherit_the_variables_of_a_hook(notes, monkeypatch):
    check(notes, "command", {"command": ["git", "rev-parse", "--is-inside-work-tree"]})
    monkeypatch.setenv("GIT_DIR", ".git")
    assert run(notes)[0] == "meets"


def test_the_global_address_never_stands_in_for_the_repositorys(base, tmp_path, monkeypatch):
    (tmp_path / "global").write_text("[user]\nemail = private@example.org\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "global"))
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        os.chown(base.root, 12345, -1)
    else:
        monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "safe.directory" in base.sign(code=2).stderr
    base.kb("new", "DIS", "a", code=0)
    assert "private@" not in base.read("cards/DIS-a.yaml")
    base.git("config", "--global", "--add", "safe.directory", str(base.root))
    base.sign()
    assert REVIEWER in base.records("reviews")[0].read_text()
