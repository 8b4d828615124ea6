"""What a model's draft may and may not do. A refused draft leaves every file as it was."""

import pytest

from kb.app.drafting import write_draft
from kb.errors import KbError
from kb.library import Library
from kb.store.tree import WorkTree
from tests.site.pages import card as page_of
from tests.support import CHECK, CLAIM, CLAIM_FILE, FRM, FRM_FILE, REVIEWER, THEOREM

SOURCE = "PPR-2506.06664"
TH = {"id": "TH-1", "statement": "It holds."}


def draft(base, card, author="model:a"):
    tree = WorkTree(base.root)
    return write_draft(tree, Library(tree), card, author)


def refused(base, card, why, **options):
    before = base.snapshot()
    with pytest.raises(KbError, match=why) as caught:
        draft(base, card, **options)
    assert base.snapshot() == before
    return caught.value


def claim(card="CLM-new", **fields):
    return {"id": card, "title": "New", "statement": "Something new."} | fields


def evidence(**fields):
    return claim("EVI-new", source=SOURCE, **fields)


def formalization(card="FRM-new", **fields):
    usual = {"source": SOURCE, "source_version": "v1", "overview": "A paper.", "theorems": [TH]}
    return {"id": card, "title": "New"} | usual | fields


def observing(**fields):
    return formalization(observations=[{"id": "OB-1", "statement": "Seen."} | fields])


ARGUMENT = {"id": "AR-1", "statement": "So.", "premises": ["TH-1"], "concludes": [CLAIM]}
REFUSED = [
    (evidence(supports=[CLAIM]), "would bear on that card"),
    (evidence(supports=[THEOREM]), "would bear on that card"),  # It is blocked today, and would rise later.
    (evidence(supports=[CLAIM], stub=True), "would bear on that card"),
    (evidence(), "would be `reported`"),
    (observing(contradicts=[CLAIM]), "would bear on that card"),
    (formalization(arguments=[ARGUMENT]), "would bear on that card"),
    (claim("CFL-new", between=[CLAIM, THEOREM], resolution="Settled."), "only a person writes a CFL"),
    ({"id": "VER-new", "title": "New", "stub": True}, "only a person writes a VER"),
    (claim(superseded_by=CLAIM), "`superseded_by`"),
    (claim(formerly=["CLM-old"]), "`formerly`"),
    (formalization(theorems=[TH | {"formerly": ["TH-0"]}]), "`formerly`"),
    (claim(reason="The failure doesn't apply."), "`reason`"),
    (claim(**{"from": THEOREM}), "`from`"),
    ({"id": "PRO-new", "title": "New", "rules": ["Any."], "amends": "PRO-a"}, "`amends`"),
    ({"id": "PPR-new", "title": "New", "file": "data/episodes.csv"}, "`file`"),
    (claim("CLM-2506.06664-TH-1"), "projected ID"),
    (claim("CLM-later-th-9"), "projected ID"),
    (formalization("FRM-mine"), "would change the state of CLM-mine-TH-1"),
    (claim(authors=[REVIEWER]), "leave out `authors`"),
    (claim(authors=[]), "leave out `authors`"),
    (formalization(theorems=[TH | {"authors": [REVIEWER]}]), "leave out `authors`"),
    (claim(CLAIM), "is not a draft"),
    (claim("CLM-Tail-within-budget"), f"is taken by {CLAIM}"),
    (claim("CLM-before"), "is taken by CLM-mine-TH-1"),
    (claim("CLM-file"), "cards/CLM-file.yaml is taken"),
    *((claim(card), "`id` must be") for card in ("CLM-../../kb", "../kb", "CLM-a\n", "CLM-" + "a" * 200, 7)),
    (claim(status="supported"), "was not written"),
    (claim(assumes=["CLM-absent"]), "was not written"),
    (claim(statement="x" * (1 << 20)), "was not written"),
]


@pytest.mark.parametrize(("card", "why"), REFUSED, ids=range(len(REFUSED)))
def test_what_is_left_to_people(base, card, why):
    base.card("PRO-a", "rules: [One try.]")
    base.write(
        "cards/CLM-file.yaml", "id: CLM-mine-TH-1\ntitle: Mine\nstatement: So.\nformerly: [CLM-before]\n"
    )
    refused(base, card, why)


def test_a_backslash_that_json_swallowed_is_named(base):
    (finding,) = refused(base, claim(statement="The rate $\beta$."), "was not written").findings
    assert "in JSON" in finding.hint


def test_a_draft_is_marked_though_no_model_is_listed(base):
    base.edit("kb.yaml", "  - id: assistant@example.org\n    kind: model\n", "")
    before = base.snapshot()
    text = '最坏情况：$\\alpha \\le 0.10$, "no": #1\n第二行'
    (finding,) = draft(base, formalization(overview=text, notes=None)).findings
    assert finding.as_json() in base.findings()
    assert base.snapshot() == before | {"cards/FRM-new.yaml": base.read("cards/FRM-new.yaml").encode()}
    shown = base.json("show", "FRM-new")
    assert (shown["model_drafted"], shown["fields"]["overview"]) == (True, text)
    assert not base.json("show", FRM)["model_drafted"]
    for command in (["show", "FRM-new"], ["show", "FRM-new/TH-1"], ["gate"], ["next"], ["status"]):
        assert "model-drafted" in base.kb(*command).output
    base.kb("build", code=0)
    assert "model-drafted" in page_of(base, "FRM-new").text
    assert "model-drafted" not in page_of(base, FRM).text
    assert "model-drafted" in base.sign("FRM-new").output
    base.kb("project", "FRM-new", code=0)
    assert base.json("show", "CLM-new-TH-1")["model_drafted"]


@pytest.mark.parametrize("card", [observing(supports=[CLAIM]), evidence(supports=[CLAIM])], ids=["OB", "EVI"])
def test_support_under_a_gate_counts_once_a_person_signs(base, card):
    base.append("kb.yaml", "gates: {G2: {kind: EVI}}\n")
    draft(base, card)
    assert base.status() == "untested"
    base.sign(card["id"], "G1" if card["id"].startswith("FRM") else "G2")
    assert base.status() == "reported"


def test_an_owners_kind_may_have_a_field_named_like_a_built_in_one(base):
    base.append("kb.yaml", "kinds: {QST: {title: Question, fields: {resolution: {type: prose}}}}\n")
    assert draft(base, {"id": "QST-a", "title": "Why?", "resolution": "Because."}).is_new


def test_a_model_revises_its_own_draft_where_it_lies_now(base):
    draft(base, claim())
    draft(base, claim("CLM-above", assumes=["CLM-new"]))
    base.write("cards/moved/a.yaml", base.read("cards/CLM-new.yaml").replace("\n", "\r\n"))
    (base.root / "cards/CLM-new.yaml").unlink()
    base.card("DIS-a", "text: See [[CLM-new]].")
    assert not draft(base, claim(statement="Better.")).is_new
    assert "Better." in base.read("cards/moved/a.yaml")
    refused(base, claim(), "is not a draft as model:b left it", author="model:b")


@pytest.mark.parametrize(
    ("person", "why"),
    [
        (lambda base: base.append("cards/FRM-new.yaml", "# My remark.\n"), "is not a draft"),
        (lambda base: base.sign("FRM-new"), "the record ledger/reviews/"),
        (lambda base: base.kb("reject", "G1", "FRM-new", "--note", "No.", code=0), "the record"),
        (lambda base: base.append(CLAIM_FILE, "assumes: [FRM-new/TH-1]\n"), f"{CLAIM} relies on"),
        (lambda base: base.edit(f"cards/{CHECK}.yaml", CLAIM, "FRM-new/TH-1"), f"{CHECK} relies on"),
        (lambda base: base.append(FRM_FILE, "superseded_by: FRM-new\n"), f"{FRM} relies on"),
    ],
    ids=["edits", "signs", "rejects", "assumes", "verifies", "supersedes"],
)
def test_a_draft_is_no_longer_the_models_once_a_person(base, person, why):
    draft(base, formalization())
    person(base)
    refused(base, formalization(overview="Other words."), why)


def test_a_frozen_draft_and_one_that_a_review_covers_stay(base):
    protocol = {"id": "PRO-new", "title": "New", "rules": ["One try."]}
    concept = {"id": "CPT-new", "title": "New", "definition": "A thing."}
    for card in (protocol, concept, formalization(concepts=["CPT-new"])):
        draft(base, card)
    base.kb("freeze", "PRO-new", code=0)
    base.sign("FRM-new")
    refused(base, protocol | {"rules": ["Many tries."]}, "the record ledger/freezes/")
    refused(base, concept | {"definition": "Another thing."}, "the record ledger/reviews/")


def test_a_deleted_card_does_not_come_back_signed(base):
    draft(base, formalization())
    base.sign("FRM-new")
    (base.root / "cards/FRM-new.yaml").unlink()
    refused(base, formalization(), "the record")


def test_a_draft_does_not_fill_the_hole_that_holds_statuses_down(base):
    base.card("CLM-a", "statement: So.\nassumes: [CLM-new]")
    assert refused(base, claim(), "a person must mend").findings[0].rule.name == "dangling-link"


def test_an_edit_made_during_the_write_stays(base):
    draft(base, claim())
    tree = WorkTree(base.root)
    library = Library(tree)
    base.append("cards/CLM-new.yaml", "tags: [mine]\n")
    with pytest.raises(KbError, match="has changed meanwhile"):
        write_draft(tree, library, claim(statement="Better."), "model:a")
    assert "mine" in base.read("cards/CLM-new.yaml")


def test_a_draft_that_became_a_link_is_not_written_through(base):
    draft(base, claim())
    (base.root / "cards/CLM-new.yaml").rename(base.root / "data/a.yaml")
    (base.root / "cards/CLM-new.yaml").symlink_to("../data/a.yaml")
    refused(base, claim(statement="Better."), "is taken")
