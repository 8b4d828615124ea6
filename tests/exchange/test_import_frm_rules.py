"""The rules that every import keeps, seen through `kb import frm`."""

import errno
from pathlib import Path

import pytest
import yaml

from kb.store import atomic
from tests.support import AUTHOR, REVIEWER

DOCUMENT = Path(__file__).parent / "documents" / "gripper.md"
IMPORT = ("import", "frm", DOCUMENT)
CARD = "cards/FRM-gripper.yaml"


def test_a_dry_run_reports_the_same_and_writes_nothing(base):
    before = base.snapshot()
    assert "would write 5 files" in base.kb(*IMPORT, "--dry-run", code=0).stdout
    foreseen = base.json(*IMPORT, "--dry-run", code=0)
    assert base.snapshot() == before
    assert base.json(*IMPORT, code=0) == foreseen | {"dry_run": False}
    assert base.snapshot().keys() - before.keys() == set(foreseen["files"])


def test_a_repeat_changes_nothing_whoever_makes_it_and_wherever_to(base):
    base.kb(*IMPORT, code=0)
    before = base.snapshot()
    report = base.json(*IMPORT, "--author", AUTHOR, "--into", "elsewhere", code=0)
    assert {entry["outcome"] for entry in report["items"] + report["links"]} == {"unchanged"}
    assert base.snapshot() == before


def test_an_edited_card_is_kept_and_a_stub_that_it_dropped_stays_away(base):
    base.kb(*IMPORT, code=0)
    base.edit(CARD, "  - DIS-002\n", "")
    (base.root / "cards/DIS-002.yaml").unlink()
    before = base.snapshot()
    report = base.json(*IMPORT, code=0)
    assert report["items"][0]["reason"] == "the card that exists differs in about"
    assert {entry["outcome"] for entry in report["items"] + report["links"]} == {"kept"}
    assert base.snapshot() == before


def test_a_renamed_card_does_not_come_back(base):
    base.card("CPT-cone", "definition: A cone.\nformerly: [CPT-004]")
    base.kb(*IMPORT, code=0)
    assert yaml.safe_load(base.read(CARD))["concepts"] == ["CPT-cone"]
    base.edit(CARD, "id: FRM-gripper", "id: FRM-slip\nformerly: [FRM-gripper]")
    report = base.json(*IMPORT, "--into", "again", code=0)
    assert (report["items"][0]["reason"], report["files"]) == ("it was renamed to FRM-slip", [])


def test_a_stub_is_replaced_only_once_its_file_is_deleted(base):
    base.card("FRM-gripper", "stub: true")
    base.card("DIS-talk", "text: See [[FRM-gripper]].")
    assert "delete its file" in base.json(*IMPORT, code=0)["items"][0]["reason"]
    (base.root / CARD).unlink()
    base.kb(*IMPORT, code=0)
    base.kb("lint", code=0)


def test_a_file_that_holds_another_card_is_not_overwritten(base):
    base.write(CARD, "id: DIS-other\ntitle: Other\ntext: Mine.\n")
    before = base.snapshot()
    assert "holds another card" in base.kb(*IMPORT, code=1).stderr
    assert base.snapshot() == before


@pytest.mark.parametrize("flags", [[], ["--dry-run"]])
def test_a_new_structural_error_refuses_everything(base, flags):
    base.write("loop.md", "# FRM-x\n- TH-1: a\n- TH-2: b\n- AR-1 (TH-1 → TH-2): c\n- AR-2 (TH-2 → TH-1): d\n")
    before = base.snapshot()
    assert "a cycle" in base.kb("import", "frm", "loop.md", *flags, code=1).stderr
    assert base.snapshot() == before


def test_an_old_structural_error_refuses_nothing(base):
    base.card("DIS-broken", "text: See [[DIS-003]].")
    assert CARD in base.json(*IMPORT, code=0)["files"]


def test_a_full_disk_leaves_no_half_import(base, monkeypatch):
    write = atomic.write_text

    def until_full(path, text, **options):
        if path.name.startswith("FRM"):
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, text, **options)

    monkeypatch.delenv("KB_DEBUG")
    monkeypatch.setattr(atomic, "write_text", until_full)
    before = base.snapshot()
    assert "No space left" in base.kb(*IMPORT, code=2).stderr
    assert base.snapshot() == before


def test_the_author_is_gits_user_who_then_cannot_sign(base):
    base.kb(*IMPORT, code=0)
    assert yaml.safe_load(base.read(CARD))["authors"] == [REVIEWER]
    assert "author" in base.sign("FRM-gripper", code=1).stderr


def test_authors_are_asked_for_when_git_knows_none(base):
    base.git("config", "--unset", "user.email")
    assert "Give --author" in base.kb(*IMPORT, code=2).stderr
    result = base.kb(*IMPORT, "--author", AUTHOR, "--author", "A Name", code=0)
    assert "nothing keeps A Name from signing" in result.stderr
    assert yaml.safe_load(base.read(CARD))["authors"] == [AUTHOR, "A Name"]


@pytest.mark.parametrize("into", ["grasping/new", "cards/grasping/new/"])
def test_into_names_a_folder_under_cards(base, into):
    assert "cards/grasping/new/FRM-gripper.yaml" in base.json(*IMPORT, "--into", into, code=0)["files"]
    assert base.gate("FRM-gripper") == "pending"


@pytest.mark.parametrize("into", ["../out", "a/../../out", ".hidden", "linked", "VER-tail.yaml"])
def test_into_refuses_where_cards_would_not_be_read(base, into):
    (base.root / "cards/linked").symlink_to(base.root / "data")
    assert "--into" in base.kb(*IMPORT, "--into", into, code=2).stderr


@pytest.mark.parametrize(("path", "message"), [("absent.md", "no file"), ("cards", "is not a file")])
def test_a_path_that_is_no_file(base, path, message):
    assert message in base.kb("import", "frm", path, code=2).stderr
