"""`lint --history`: bad news that was ever committed stays."""

import shutil

from tests.support import FRM, Base


def lost(base):
    return [each["file"].split("/")[1] for each in base.findings("--history")]


def test_every_kind_of_bad_news_but_no_good_news(failed):
    assert lost(failed) == []
    failed.card("PRO-x", "rules: Once.\nholdout: data/held.csv")
    failed.write("data/held.csv", "x\n1\n")
    failed.kb("freeze", "PRO-x", code=0)
    failed.kb("unseal", "PRO-x", "--note", "Final run", code=0)
    failed.sign()
    failed.kb("reject", "G1", FRM, "--note", "No", code=0)
    failed.commit()
    failed.git("config", "log.showRoot", "false")
    shutil.rmtree(failed.root / "ledger")
    failed.commit()
    assert lost(failed) == ["freezes", "reviews", "runs", "unseals"]
    assert failed.rules() == []


def test_a_record_that_a_merge_left_out(base):
    base.commit()
    base.git("checkout", "-q", "-b", "side")
    base.kb("reject", "G1", FRM, "--note", "No", code=0)
    base.commit()
    base.git("checkout", "-q", "main")
    assert lost(base) == []
    base.git("merge", "-q", "--no-ff", "-s", "ours", "-m", "merge", "side")
    assert lost(base) == ["reviews"]


def test_a_record_that_a_merge_itself_added(base):
    first = base.commit()
    base.git("checkout", "-q", "-b", "side")
    base.commit()
    base.git("checkout", "-q", "main")
    base.git("merge", "-q", "--no-ff", "--no-commit", "side")
    base.kb("reject", "G1", FRM, "--note", "No", code=0)
    merge = base.commit()
    shutil.rmtree(base.root / "ledger")
    base.commit()
    assert merge[:12] in base.findings("--history")[0]["hint"]
    assert base.rules("--base", first, "--history") == ["ledger-rewritten"]


def test_a_record_that_a_submodule_dropped(failed, as_submodule):
    ledger = as_submodule(failed, "ledger")
    failed.git("checkout", "-q", "-b", "work")
    failed.kb("reject", "G1", FRM, "--note", "No", code=0)
    ledger.commit()
    shutil.rmtree(ledger.root / "reviews")
    ledger.commit()
    failed.commit()
    assert lost(failed) == ["reviews"] and failed.rules("--base", "main") == ["ledger-rewritten"]
    failed.git("submodule", "deinit", "-f", "ledger")
    assert "git submodule update" in failed.kb("lint", "--history", code=2).stderr


def test_a_history_that_is_not_there_cannot_pass(failed, tmp_path):
    failed.commit()
    failed.commit()
    failed.git("clone", "-q", "--depth=1", failed.root.as_uri(), tmp_path / "clone")
    clone = Base(tmp_path / "clone")
    assert "shallow clone" in clone.kb("lint", "--history", code=2).stderr
    shutil.rmtree(clone.root / ".git")
    assert "git failed" in clone.kb("lint", "--history", code=2).stderr
