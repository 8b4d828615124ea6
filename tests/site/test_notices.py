"""What the site tells a reader of errors, unsigned gates and doubtful timing."""

import re

import pytest

from kb.library import Library
from kb.model.config import Config
from kb.rules import all_errors
from kb.site.words import words
from kb.store.tree import WorkTree
from tests.site.pages import Page, assert_whole_and_inert, card
from tests.support import CHECK, CHECK_FILE, CLAIM, FRM, FRM_FILE, PROJECTED, REVIEWER


def text_of(base, path):
    return Page(base.read(f"_site/{path}.html")).text


def test_each_error_of_lint_is_on_the_home_page_and_on_its_card(signed):
    signed.card("PRO-a", "rules: [Two seeds]")
    signed.kb("freeze", "PRO-a", code=0)
    signed.edit("cards/PRO-a.yaml", "Two", "<b>Ten</b>")
    signed.card("PRO-b", "rules: [r]\namends: PRO-a\nreason: TODO")
    signed.edit(FRM_FILE, "denser", "sparser")
    signed.write("site/page.md", f"[[{CHECK}:cvar:nonsense]]")
    findings = signed.findings()
    errors = [finding for finding in findings if finding["severity"] == "error"]
    assert {"PRO-a", "PRO-b", PROJECTED, None} <= {error["card"] for error in errors} and errors != findings
    assert [error.as_json() for error in all_errors(Library(WorkTree(signed.root)))] == errors
    signed.kb("build", code=0)
    assert_whole_and_inert(signed.root / "_site")
    for error in errors:
        message = re.sub(r"`|\[-|-\]|\{\+|\+\}", "", error["message"])
        said = f"{message} {error['rule']} · {error['file']}:{error['line']}"
        assert said in text_of(signed, "index")
        assert not error["card"] or said in card(signed, error["card"]).text
    assert "<del>Two</del><ins>&lt;b&gt;Ten&lt;/b&gt;</ins> seeds" in signed.read("_site/index.html")
    assert "has errors" not in card(signed, CLAIM).text


def test_an_error_publishes_no_unquoted_word_of_a_source(base):
    base.write("paper.txt", "The scorer was trained on a confidential vocabulary of many trajectories.\n")
    base.card("PPR-a", "file: paper.txt")
    quote = "The scorer was trained on a public vocabulary of many trajectories."
    base.card("EVI-a", f"statement: s\nsource: PPR-a\nquote: {quote}")
    assert "confidential" in base.kb("lint", code=1).output
    base.kb("build", code=0)
    assert "quote-not-found" in card(base, "EVI-a").text
    assert not [
        path for path, content in base.snapshot().items() if b"confidential" in content and "_site" in path
    ]


def test_a_deleted_frozen_protocol_leaves_a_notice(base):
    base.card("PRO-a", "rules: [Two seeds]")
    base.append(CHECK_FILE, "protocol: PRO-a\n")
    base.kb("freeze", "PRO-a", code=0)
    for file in ("cards/PRO-a.yaml", CHECK_FILE):
        (base.root / file).unlink()
    base.kb("build", code=0)
    for path in ("index", "library/protocols"):
        assert "PRO-a was deleted or renamed since it was frozen" in text_of(base, path)


def test_the_protocols_page_says_that_the_data_had_been_seen(base):
    base.kb("run", code=0)
    base.card("PRO-a", "rules: [Two seeds]")
    base.write("cards/new.yaml", base.read(CHECK_FILE).replace(CHECK, "VER-new") + "protocol: PRO-a\n")
    for frozen in ("PRO-a", "VER-new"):
        base.kb("freeze", frozen, code=0)
    base.kb("run", "VER-new", code=0)
    base.kb("build", code=0)
    said = "the data of VER-new had already been read before PRO-a was frozen"
    assert said in base.reasons("VER-new") and said in text_of(base, "library/protocols")


def test_a_blocked_theorem_says_what_the_gate_is_and_who_can_sign(base):
    others = "  - {id: b@x.org, name: Bo, kind: human}\n  - {id: c@x.org, kind: human, retired: true}\n"
    base.edit("kb.yaml", "reviewers:\n", f"reviewers:\n{others}")
    base.append("kb.yaml", "gates:\n  G1: {reviewers: 2}\n")
    base.kb("build", code=0)
    theorem = card(base, f"{FRM}~TH-1")
    assert (
        "G1 is a review in which a person confirms: “The formalization says what its source says”"
        in theorem.text
    )
    # Neither the author, the model nor the retired reviewer.
    assert f"Who can sign: Bo, {REVIEWER}. It takes 2 people." in theorem.text
    assert f"../library/reviews.html#G1-{FRM}" in theorem.values("href")
    assert_whole_and_inert(base.root / "_site")
    base.sign()
    base.kb("build", code=0)
    assert "Who can sign: Bo. " in card(base, f"{FRM}~TH-1").text


@pytest.mark.parametrize(
    ("gate", "said"),
    [
        ("{kind: VER}", "G2 is a review by a person. Who can sign"),
        ("{kind: VER, require_signature: true}", "Nobody can sign yet"),
    ],
)
def test_a_claim_says_who_can_sign_the_gate_on_its_check(base, gate, said):
    base.append("kb.yaml", f"gates:\n  G2: {gate}\n")
    base.kb("run", code=0)
    base.kb("build", code=0)
    assert said in card(base, CLAIM).text


def test_the_queue_gives_the_command_for_each_gate(base):
    base.append("kb.yaml", "gates: {G2: {kind: VER}}\n")
    base.kb("build", code=0)
    queue = text_of(base, "library/reviews")
    assert f"kb review {FRM}" in queue and f"kb sign G2 {CHECK}" in queue and "kb sign G1" not in queue


def test_the_chinese_site_has_the_sentences_of_g1_in_chinese(base):
    base.edit("kb.yaml", "language: en", "language: zh")
    base.kb("build", code=0)
    gate, queue = Config(format=1).all_gates["G1"], text_of(base, "library/reviews")
    for sentence in (gate.title, *gate.checklist):
        assert sentence not in queue and words("zh")[f"phrase.{sentence}"] in queue
