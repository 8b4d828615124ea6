"""Nothing under cards/ or ledger/ is skipped in silence."""

import os
import shutil
import subprocess

import pytest

from kb.store import git
from tests.support import CHECK_FILE, CLAIM, CLAIM_FILE, EXAMPLE, Base

OBJECTION = f"id: EVI-no\ntitle: t\nstatement: s\nsource: PPR-2506.06664\ncontradicts: [{CLAIM}]\n"


@pytest.fixture(params=["cards/team", "ledger/team"])
def folder(request, base):
    """A folder beside a claim that passes."""
    base.kb("run", code=0)
    base.write(f"{request.param}/README", "Ours\n")
    return request.param


def unseen(base, *flags):
    (finding,) = base.findings(*flags)
    assert finding["rule"] == "unseen-files"
    assert base.json("status", *flags, code=1)["cards"][CLAIM]["status"] == "inconclusive"
    return f"{finding['file']}: {finding['message']}"


def link_to(base, folder, place="shared"):
    (base.root / folder).rename(base.root / place)
    (base.root / folder).symlink_to("../" * folder.count("/") + place)


def test_a_linked_folder(base, folder):
    link_to(base, folder)
    assert unseen(base).startswith(f"{folder}: this is a link to a folder")
    assert base.json("diff", base.commit(), "HEAD", code=1)["structural_errors"] == {"before": 1, "after": 1}


def test_a_dangling_link(base, folder):
    link_to(base, folder)
    shutil.rmtree(base.root / "shared")
    assert unseen(base) == f"{folder}: this link leads nowhere"
    base.commit()
    (base.root / folder).unlink()
    assert unseen(base, "--base", "main") == f"{folder}: in main, this link leads nowhere"


@pytest.mark.parametrize("with_git", [True, False])
def test_a_link_checked_out_as_text(base, folder, tmp_path, with_git):
    link_to(base, folder)
    base.commit()
    base.git("clone", "-q", "-c", "core.symlinks=false", ".", tmp_path / "clone")
    if not with_git:
        shutil.rmtree(tmp_path / "clone/.git")
    assert "checked out as a text file" in unseen(Base(tmp_path / "clone"))


@pytest.mark.parametrize("with_git", [True, False])
def test_a_submodule_that_is_not_checked_out(base, folder, as_submodule, with_git):
    as_submodule(base, folder)
    assert base.rules() == base.rules("--base", "main") == []
    base.git("submodule", "deinit", "-f", folder)
    assert base.json("diff", "main", code=1)["structural_errors"] == {"before": 1, "after": 1}
    if not with_git:
        shutil.rmtree(base.root / ".git")
    assert unseen(base) == f"{folder}: this submodule isn't checked out"


def test_a_sparse_checkout(base, folder):
    base.commit()
    base.git("sparse-checkout", "set", "--no-cone", "/*", f"!/{folder}/")
    assert f"leaves out {folder}/README" in unseen(base)


def test_an_unreadable_folder(base, folder, monkeypatch):
    def scandir(path, real=os.scandir):
        if str(path).endswith(folder):
            raise PermissionError(13, "Permission denied")
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    assert unseen(base) == f"{folder}: this folder can't be read: Permission denied"


def test_a_gap_in_the_ledger_may_hide_a_rejection(signed):
    (signed.root / "ledger/more").symlink_to("nowhere")
    assert signed.gate() != "signed"


@pytest.mark.parametrize("name", ["cards", "ledger"])
def test_the_folder_itself_may_be_a_link(failed, name):
    link_to(failed, name)
    assert failed.rules() == []
    failed.commit()
    assert failed.rules("--base", "main", "--history") == []
    assert failed.kb("diff", "main", code=0).stdout == "Nothing changed in meaning.\n"
    failed.records("runs")[0].unlink()
    assert failed.rules("--base", "main") == failed.rules("--history") == ["ledger-rewritten"]


def test_a_branch_may_mend_a_linked_folder_but_not_drop_it(failed):
    link_to(failed, "ledger/runs")
    failed.commit()
    (failed.root / "ledger/runs").unlink()
    assert failed.rules("--base", "main") == failed.rules("--history") == ["ledger-rewritten"]
    (failed.root / "shared").rename(failed.root / "ledger/runs")
    assert failed.rules("--base", "main", "--history") == []


@pytest.mark.parametrize(
    "name", [".no.yaml", ".old/no.yaml", "no.txt", "no", "no.yaml~", "no.json", ".ipynb_checkpoints/no.yaml"]
)
def test_a_card_that_is_not_read_is_pointed_out_unless_it_is_a_copy(base, name):
    base.write(f"cards/{name}", '{"id": "EVI-no"}' if name.endswith("json") else OBJECTION)
    assert [(each["rule"], each["file"]) for each in base.findings()] == [("ignored-file", f"cards/{name}")]
    base.write("cards/EVI-no.yaml", OBJECTION)
    assert base.rules() == []


def test_what_editors_leave_is_no_finding(failed):
    failed.write(f"cards/._{CLAIM}.yaml", b"\0\5\26\7Mac OS X")
    failed.write(f"cards/#{CLAIM}.yaml#", failed.read(CLAIM_FILE) + "half: [")
    failed.write("cards/README.md", "Write:\n\n```yaml\nid: CLM-example\n```\n")
    (failed.root / f"cards/.#{CLAIM}.yaml").symlink_to("ann@laptop.4242")
    failed.write("ledger/runs/._x.json", b"\0\5\26\7")
    assert failed.rules() == []


@pytest.mark.parametrize(
    ("name", "counts"), [(".x.json", True), (".old/x.json", True), ("x", True), (".kb-1.tmp/.git", False)]
)
def test_a_whole_record_counts_under_any_name(failed, name, counts):
    (file,) = failed.records("runs")
    failed.write(f"ledger/{name}", file.read_bytes())
    file.unlink()
    assert (failed.status() != "untested", failed.rules()) == (counts, [])


@pytest.mark.parametrize(
    ("pattern", "file", "lines"),
    [
        ("runs/", "ledger/.gitignore", "!*/\n!*.json"),
        ("*.json", "ledger/.gitignore", "!*/\n!*.json"),
        ("ledger/", ".gitignore", "ledger/\n!/ledger"),
    ],
)
def test_an_ignored_record_is_an_error_with_its_fix(failed, pattern, file, lines):
    failed.kb("run", code=1)
    failed.write(".gitignore", pattern)
    record = str(failed.records("runs")[0].relative_to(failed.root))
    (finding,) = failed.json("lint", code=1)["findings"]
    assert finding["rule"] == "ignored-record" and f"`{pattern}` at .gitignore:1" in finding["message"]
    assert file in finding["hint"] and lines.split()[-1] in finding["hint"]
    assert git.is_ignored(failed.root, record)
    failed.write(file, lines)
    assert failed.rules() == [] and not git.is_ignored(failed.root, record)


def test_records_ignored_behind_a_link_or_in_a_submodule(failed, as_submodule):
    link_to(failed, "ledger")
    for pattern in ("/ledger", "/shared/runs"):
        failed.write(".gitignore", pattern)
        assert failed.rules() == ["ignored-record"]
    (failed.root / "ledger").unlink()
    (failed.root / "shared").rename(failed.root / "ledger")
    as_submodule(failed, "ledger").write(".gitignore", "runs/")
    failed.kb("run", code=1)
    assert failed.rules() == ["ignored-record"]


def test_what_git_may_ignore(failed):
    failed.commit()
    failed.write(".gitignore", "runs/\n*~\n.DS_Store\n")
    (file,) = failed.records("runs")
    shutil.copy(file, f"{file}~")
    failed.write("ledger/.DS_Store", b"\0")
    assert failed.rules() == []


def test_an_ignored_card_is_a_warning(notes):
    notes.write("../.gitignore", "VER-*")
    (finding,) = notes.json("lint", code=0)["findings"]
    assert (finding["rule"], finding["file"]) == ("ignored-card", CHECK_FILE)


def test_nothing_is_said_of_a_knowledge_base_that_is_ignored_whole(notes):
    notes.kb("run", code=0)
    notes.write("../.gitignore", "notes/")
    assert notes.rules() == [] and not git.is_ignored(notes.root, "ledger/runs/x.json")


def test_init_keeps_the_ledger_in_git(tmp_path):
    base = Base.create(tmp_path)
    base.write(".gitignore", "runs/\n*.json\n.*\n")
    assert base.kb("init", code=0).stderr == ""
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    base.kb("run", code=0)
    base.commit()
    assert base.rules() == [] and len(base.git("ls-files", "ledger").split()) == 2


def test_init_says_what_it_cannot_mend(tmp_path):
    base = Base.create(tmp_path)
    base.write(".gitignore", "ledger/\n")
    assert base.kb("init", "notes", code=0).stderr == ""
    assert "!/ledger" in base.kb("init", code=0).stderr


def test_lint_asks_git_twice_at_most_and_works_without_it(failed, monkeypatch):
    calls = []
    monkeypatch.setattr(
        subprocess, "run", lambda *a, run=subprocess.run, **k: calls.append(a) or run(*a, **k)
    )
    assert (failed.rules(), len(calls)) == ([], 2)
    failed.commit()
    calls.clear()
    assert (failed.rules(), len(calls)) == ([], 1)
    monkeypatch.setenv("PATH", "")
    assert failed.rules() == [] and not git.is_ignored(failed.root, "ledger")


def test_a_git_that_refuses_is_not_a_git_that_says_no(base, monkeypatch):
    base.kb("run", code=0)
    base.commit()
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    (finding,) = base.findings()
    assert finding["rule"] == "git-refuses" and "safe.directory" in finding["message"]
    base.kb("run", code=0)
    for command in (["lint", "--base", "main"], ["lint", "--history"], ["diff", "main"]):
        assert "safe.directory" in base.kb(*command, code=2).stderr
    for question in (lambda: git.is_ignored(base.root, "ledger"), lambda: git.user_email(base.root)):
        with pytest.raises(git.GitError):
            question()


def test_a_copy_of_a_linked_worktree_is_outside_git(base):
    shutil.rmtree(base.root / ".git")
    base.write(".git", "gitdir: ../gone/.git/worktrees/x\n")
    assert base.rules() == []


@pytest.mark.parametrize("absolute", [True, False])
def test_the_variables_of_a_hook_do_not_mislead(notes, monkeypatch, absolute):
    notes.kb("run", code=0)
    notes.commit()
    shutil.rmtree(notes.root / "ledger")
    monkeypatch.setenv("GIT_DIR", str(notes.root.parent / ".git") if absolute else ".git")
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    assert notes.rules("--base", "main") == ["ledger-rewritten"]
    assert "file=notes/ledger/" in notes.kb("lint", "--base", "main", "--format", "github").stdout
