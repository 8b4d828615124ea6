"""No page, table or export shows a result as better than it is."""

import json

from tests.site.pages import Page, card
from tests.support import AUTHOR, CHECK, CHECK_FILE, CLAIM, CLAIM_FILE, FRM, PROJECTED


def built(base, path):
    return Page(base.read(f"_site/{path}.html")).text


def indexed(base, card_id):
    """What search, the card table and the graph know of a card."""
    cards = json.loads(base.read("_site/assets/kb/cards.js").partition(".cards = ")[2].rstrip(";\n"))["cards"]
    return next(each for each in cards if each["id"] == card_id)


def test_a_simulation_relabelled_after_its_run_is_still_a_simulation(base):
    base.kb("run", code=0)
    base.edit(CHECK_FILE, "basis: synthetic", "basis: replication")
    base.kb("build", code=0)
    assert "Kind of evidence synthetic" in card(base, CLAIM).text
    assert "The experiment, run again" not in card(base, CLAIM).text + card(base, CHECK).text
    assert indexed(base, CLAIM)["caveats"] == ["synthetic", "these rows only"]


def test_a_replication_that_crashed_is_no_evidence(base):
    base.edit(CHECK_FILE, "basis: synthetic", "basis: replication")
    base.edit(CHECK_FILE, "column: cost", "column: absent")
    base.kb("run", code=1)
    base.kb("build", code=0)
    assert "Kind of evidence No check has a result" in card(base, CLAIM).text


def test_scope_and_a_rejected_check_show_in_every_view(base):
    base.append("kb.yaml", "gates:\n  G2: {kind: VER, checklist: [It tests the claim]}\n")
    base.append(CLAIM_FILE, "scope: {robot: real}\n")
    base.edit(CHECK_FILE, "basis: synthetic", "basis: replication")
    base.kb("run", code=0)
    base.kb("reject", "G2", CHECK, "--note", "Made up", code=0)
    base.kb("build", code=0)
    assert "replication, out of scope" in card(base, CLAIM).text
    assert "No check here repeats" in card(base, CLAIM).text
    assert "G2 rejected meets out of scope" in built(base, "library/matrix")
    assert indexed(base, CHECK)["marks"][0] == ["rejected", "G2"]
    assert f"{CHECK} (replication, out of scope, G2 rejected): meets" in base.kb("export", "csv").stdout
    assert base.kb("list", "--kind", "VER").stdout.startswith("rejected")


def test_an_amended_check_and_its_failure(base):
    base.edit(CHECK_FILE, "max: 10", "max: 1")
    base.kb("run", code=1)
    base.write("cards/new.yaml", base.read(CHECK_FILE).replace(CHECK, "VER-new") + f"amends: {CHECK}\n")
    base.kb("build", code=0)
    assert "amended: no longer counts" in indexed(base, CHECK)["caveats"]
    assert CHECK in base.kb("list", "--status", "amended").stdout
    assert f"An earlier failure stands: {CHECK}" in built(base, "library/matrix")
    assert f"{CHECK}: an earlier failure stands" in base.kb("export", "csv").stdout
    assert "Claims with an unexplained failure 1" in built(base, "index")


def test_a_drifted_claim_borrows_no_signature(signed):
    signed.edit(f"cards/{PROJECTED}.yaml", "the same number", "twice the number")
    signed.kb("build", code=0)
    glance = card(signed, PROJECTED).text.partition("Reviewed by")[2].partition("From source to checks")[0]
    assert "No review covers this wording" in glance and "reviewer@example.org" not in glance


def test_a_stub_reports_nothing(base):
    base.card("EVI-later", f"stub: true\nsupports: [{CLAIM}]")
    assert base.status("EVI-later") == "untested"
    assert "EVI-later" not in base.kb("export", "csv").stdout


def test_self_review_and_a_models_objection_stand_beside_the_state(base):
    base.append("kb.yaml", "gates:\n  G1: {allow_self_review: true}\n")
    base.become("assistant@example.org")
    base.kb("reject", "G1", FRM, "--note", "AX-1 is wrong", code=0)
    base.become(AUTHOR)
    base.sign()
    base.kb("project", FRM, code=0)
    base.kb("build", code=0)
    assert indexed(base, FRM)["caveats"] == ["self-reviewed", "a model objects"]
    assert indexed(base, PROJECTED)["caveats"] == ["self-reviewed"]
    assert "model-reviewed" not in built(base, "kinds/FRM")


def test_home_shows_a_broken_freeze_and_an_orphaned_rejection(base):
    base.card("PRO-p", "rules: [One rule]")
    base.kb("freeze", "PRO-p", code=0)
    base.card("PRO-p", "rules: [Another]")
    base.kb("reject", "G1", FRM, "--note", "No", code=0)
    (base.root / f"cards/{FRM}.yaml").unlink()
    base.kb("build", code=0)
    assert "Changed since they were frozen 1 PRO-p" in built(base, "index")
    assert f"rejected {FRM}, which is gone" in built(base, "index")


def test_a_title_that_no_review_covers_says_so(base):
    base.card("FRM-p", "authors: [a@b.org]\nsource: PPR-2506.06664\nsource_version: v1\noverview: O")
    base.append("cards/FRM-p.yaml", "theorems: [{id: TH-1, statement: Costs are small.}]\n")
    base.sign("FRM-p")
    base.kb("project", "FRM-p", code=0)
    base.kb("build", code=0)
    assert indexed(base, "CLM-p-TH-1")["caveats"] == []
    base.edit("cards/CLM-p-TH-1.yaml", "FRM-p: TH-1", "Proved safe")
    base.kb("build", code=0)
    assert indexed(base, "CLM-p-TH-1")["caveats"] == ["title not from the formalization"]
