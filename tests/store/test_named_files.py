"""The files that cards name: how far they may lie, and what stands in for them."""

import hashlib
import shutil

import pytest

from kb.site.live import LiveSite
from kb.store.overlay import Overlay
from kb.store.revision import RevisionTree, earlier_text
from kb.store.tree import WorkTree
from tests.support import CHECK_FILE, FRM

TABLE = "../results/episodes.csv"
ANNEXED = ".git/annex/objects/Xx/Yy/SHA256E-s9--ab.csv/SHA256E-s9--ab.csv"
PASSING = ("supported", "consistent")


def lfs_pointer(content=b""):
    name = hashlib.sha256(content).hexdigest()
    return f"version https://git-lfs.github.com/spec/v1\noid sha256:{name}\nsize {len(content)}\n"


POINTERS = [
    (lfs_pointer(), "Git LFS"),
    (lfs_pointer().replace("\n", "\r\n"), "Git LFS"),
    ("/annex/objects/SHA256E-s9--ab.csv\n", "git-annex"),
    (f"../{ANNEXED}", "git-annex"),
]


@pytest.fixture(params=["disk", "revision", "overlay"])
def tree(request, notes, tmp_path):
    notes.write("data/h.csv", "x\n")
    (tmp_path / "outside.csv").write_text("x\n")
    links = {"near": "../../results", "out": "../../../outside.csv", "git": "../../.git", "loop": "loop"}
    for name, target in links.items():
        (notes.root / "data" / name).symlink_to(target)
    notes.commit()
    work = WorkTree(notes.root)
    return {"disk": work, "revision": RevisionTree(work, "main"), "overlay": Overlay(work, {})}[request.param]


def test_the_two_limits(tree):
    assert tree.contains("data/h.csv") and tree.digest("data/h.csv") and not tree.digest("data/loop")
    assert list(tree.walk("../results")) == [TABLE]
    for path in (TABLE, "data/near/episodes.csv", "../notes/data/h.csv"):
        assert tree.in_repository(path) and tree.digest(path) and not tree.contains(path)
    beyond = "../../outside.csv", "../../repo/results/episodes.csv", "data/out", "data/near/../../outside.csv"
    for path in (*beyond, "../.git/config", "../.GIT/config", "data/git/config", "/etc/hosts"):
        assert not (tree.in_repository(path) or tree.contains(path) or tree.digest(path)), path


def test_one_spelling(tree):
    assert {tree.canonical(path) for path in ("../notes/data/h.csv", "./data//h.csv")} == {"data/h.csv"}
    assert tree.canonical("data/near/episodes.csv") == tree.canonical(TABLE) == TABLE


def test_outside_git_the_root_is_the_limit(notes):
    shutil.rmtree(notes.root.parent / ".git")
    assert notes.rules() == ["path-outside-root"]


def test_cards_stay_inside_the_root(notes):
    notes.write("../results/x.yaml", "id: DIS-x\ntitle: t\ntext: t\n")
    (notes.root / "cards/x.yaml").symlink_to("../../results/x.yaml")
    assert notes.rules() == ["path-outside-root"]


@pytest.mark.parametrize("ignored", [True, False])
def test_data_beside_the_knowledge_base_is_bound(notes, ignored):
    notes.write("../.gitignore", "results/" if ignored else "")
    notes.kb("run", code=0)
    notes.commit()
    work = WorkTree(notes.root)
    assert notes.status() in PASSING and notes.rules() == []
    assert notes.kb("diff", "main").stdout == "Nothing changed in meaning.\n"
    assert list(RevisionTree(work, "main").walk("../results")) == [TABLE]
    text, digest = notes.read(TABLE), work.digest(TABLE)
    notes.append(TABLE, text.splitlines()[-1])
    assert notes.status() == "stale"
    if not ignored:
        assert [each["id"] for each in notes.json("diff", "main")["files"]] == [TABLE]
        assert earlier_text(work, TABLE, digest) == text


def test_the_preview_watches_named_files_and_folders(notes):
    notes.write("../src/check.py", "def f(): return True\n")
    check = "verifies: CLM-tail-within-budget\nbasis: formula\nmethod: python"
    notes.card("VER-own", f"{check}\nparams: {{function: '../src/check.py:f', files: [../src]}}")
    notes.kb("run")
    site = LiveSite(notes.root, "material", lambda _: None)
    for path in (TABLE, "../src/new.py", "ledger/.hidden"):
        site.at("index.html")
        before = site.refresh()
        notes.write(path, "x")
        assert site.refresh() != before, path


@pytest.mark.parametrize(("pointer", "cause"), POINTERS)
def test_a_pointer_is_not_the_data(base, pointer, cause):
    base.write("data/episodes.csv", pointer)
    base.card("PRO-x", "rules: Once.\nholdout: data/episodes.csv")
    assert [(each["rule"], cause in each["message"]) for each in base.findings()] == [
        ("missing-file", True)
    ] * 2
    assert "unavailable" in base.kb("run", code=1).output
    base.kb("freeze", "PRO-x", code=1)


def test_a_pointer_in_place_of_data_that_was_read_is_as_absent_data(base):
    base.kb("run", code=0)
    base.write("data/episodes.csv", lfs_pointer())
    with_pointer = base.findings(), base.json("status")
    (base.root / "data/episodes.csv").unlink()
    assert with_pointer == ([], base.json("status"))


def test_a_run_on_a_pointer_says_how_to_fetch_the_file(base):
    base.write("data/episodes.csv", lfs_pointer())
    assert "git lfs pull" in base.kb("run", code=1).output


def test_a_pointer_is_not_the_source(base):
    base.append("cards/PPR-2506.06664.yaml", "file: data/paper.txt\n")
    base.card("EVI-q", "statement: s\nsource: PPR-2506.06664\nquote: It holds.")
    base.write("data/paper.txt", lfs_pointer())
    assert base.rules() == ["missing-file"]
    base.sign(FRM, code=1)


def test_a_pointer_in_place_of_a_card_or_a_record_is_named(failed):
    failed.records("runs")[0].write_text(lfs_pointer())
    failed.write(CHECK_FILE, lfs_pointer())
    assert ["git lfs pull" in each["message"] + each["hint"] for each in failed.findings()] == [True, True]


def test_an_annexed_file_counts_once_it_is_fetched(base):
    table = base.root / "data/episodes.csv"
    content = table.read_bytes()
    table.unlink()
    table.symlink_to(f"../{ANNEXED}")
    assert ["git-annex" in each["message"] for each in base.findings()] == [True]
    base.write(ANNEXED, content)
    base.kb("run", code=0)
    assert base.kb("diff", base.commit()).stdout == "Nothing changed in meaning.\n"


def test_a_revision_reads_what_lfs_has_fetched(base):
    base.kb("run", code=0)
    content = (base.root / "data/episodes.csv").read_bytes()
    base.write("data/episodes.csv", lfs_pointer(content))
    base.commit()
    name = hashlib.sha256(content).hexdigest()
    for path in ("data/episodes.csv", f".git/lfs/objects/{name[:2]}/{name[2:4]}/{name}"):
        base.write(path, content)
    assert base.kb("diff", "main").stdout == "Nothing changed in meaning.\n"
