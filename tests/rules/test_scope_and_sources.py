import pytest

from tests.support import CLAIM, FRM, FRM_FILE, PROJECTED, THEOREM

SOURCE_FILE = "cards/PPR-2506.06664.yaml"


@pytest.mark.parametrize(
    ("scope", "named"),
    [
        ("{inference_vocabulary: 8192, train_vocabulary: '16384'}", None),
        ("{train_vocabulary: 16384, inference_vocabulary: 4096}", "inference_vocabulary (8192 vs 4096)"),
        ("{train_vocabulary: 16384}", "inference_vocabulary (8192 vs not stated)"),
    ],
)
def test_a_conflict_needs_aligned_scope(base, scope, named):
    base.card("CLM-other", f"statement: They differ\nscope: {scope}")
    base.card("CFL-x", f"between: [{THEOREM}, CLM-other]\nstatement: S")
    found = [(f["rule"], f["message"], "DIS" in f["hint"]) for f in base.findings()]
    assert found == ([("scope-not-aligned", f"the scopes differ in {named}", True)] if named else [])


@pytest.mark.parametrize(
    ("read", "latest", "hint"),
    [
        ("v1", "v2", "read v2"),
        ("v9", "v10", "read v10"),
        ("1.9", "1.10", "read 1.10"),
        ("v3", "v2", "update `version`"),
        ("1", "V1", None),
    ],
)
def test_the_version_that_was_read(base, read, latest, hint):
    base.edit(FRM_FILE, "source_version: v1", f"source_version: {read}")
    base.edit(SOURCE_FILE, "v1", latest)
    found = [(f["rule"], f["hint"].startswith(hint)) for f in base.findings()]
    assert found == ([("source-version-outdated", True)] if hint else [])


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("We drop half of the vocabulary", True),
        ('the "final" score is 43.4', True),
        ("每批随机去掉一半", True),
        ("We drop […] score", True),
        ("score […] We drop", False),
        ("We keep half", False),
        ("score is 43", False),
        ("We drop half of the vocab", False),
        ("[…]", False),
    ],
)
def test_a_quote_is_in_its_source(base, quote, found):
    base.write(
        "data/paper.txt",
        "\ufeffWe drop half\r\n  of the vocabulary, and the “ﬁnal” score is 43.4.\n每批随机\n去掉一半。",
    )
    base.append(SOURCE_FILE, "file: data/paper.txt\n")
    base.edit(FRM_FILE, "16384 trajectories and inference uses 8192", "more trajectories than inference")
    base.edit(FRM_FILE, "    locator:", f"    quote: '{quote}'\n    locator:")
    base.card("EVI-x", f"statement: S\nsource: PPR-2506.06664\nquote: '{quote}'")
    assert base.rules() == ([] if found else ["quote-not-found"] * 2)


def test_a_source_file_that_is_missing_cannot_be_signed_for(base):
    base.append(SOURCE_FILE, "file: data/paper.txt\n")
    assert base.rules() == ["missing-file"]
    assert "data/paper.txt" in base.sign(code=1).stderr


def test_loose_ends(base):
    base.edit(FRM_FILE, "premises: [AX-1]\n    concludes: [TH-1]", "premises: [OB-1]")
    assert base.rules() == ["unused-axiom", "theorem-without-argument"]
    base.kb("lint", code=0)


def test_a_superseded_target(base):
    base.card("CPT-new", "definition: D\nabout: CPT-cvar")
    base.append("cards/CPT-cvar.yaml", "superseded_by: CPT-new\n")
    assert [(f["rule"], f["card"]) for f in base.findings()] == [("superseded-target", CLAIM)]


@pytest.mark.parametrize(
    ("term", "rules"),
    [
        ("词表dropout", ["shared-candidate-term"]),
        ("Random halving（词表 Dropout）", ["shared-candidate-term"]),
        ("trajectory-vocabulary", ["candidate-term-is-concept"]),
        ("条件风险价值", ["candidate-term-is-concept"]),
        ("sensor dropout", []),
    ],
)
def test_candidate_terms(base, term, rules):
    fields = "source: PPR-2506.06664\nsource_version: v1\nauthors: a\noverview: O"
    base.card("FRM-other", f"{fields}\ndefinitions:\n  - term: {term}\n    text: T")
    assert base.rules() == rules


def test_projecting_again_keeps_what_authors_added(signed):
    file = f"cards/{PROJECTED}.yaml"
    signed.edit(file, "tokens.\n", "tokens.  # mind the units\n# above the scope\n")
    signed.edit(file, "'8192'\n", "'8192'  # half\n\n# ours\nneeds: [count]\nnotes: |\n  Keep # this\n")
    signed.write("cards/moved.yaml", "\ufeff" + signed.read(file).replace("\n", "\r\n"))
    (signed.root / file).unlink()
    signed.edit(FRM_FILE, "the same number of", "equally many: 同样多的")
    signed.edit(
        FRM_FILE,
        "With dropout, training and inference see equally many: 同样多的 vocabulary tokens.",
        "|\n      Equal: 相等\n      $a_1$",
    )
    signed.edit(FRM_FILE, "inference_vocabulary: 8192", "inference_vocabulary: 4096")
    signed.edit(FRM_FILE, "    locator: Section 3\n", "")
    signed.sign()
    assert signed.rules() == ["projection-drift"] * 2
    assert "0 created, 2 updated" in signed.kb("project", FRM, code=0).stdout
    assert signed.findings() == []
    text = signed.read("cards/moved.yaml")
    assert text.startswith("\ufeff# Projected") and text.count("\n") == text.count("\r\n")
    assert text.replace("\r\n", "\n").endswith(
        "# mind the units\nstatement: |-\n  Equal: 相等\n  $a_1$\n# above the scope\n# half\n"
        "scope:\n  train_vocabulary: '16384'\n  inference_vocabulary: '4096'\n"
        "\n# ours\nneeds: [count]\nnotes: |\n  Keep # this\n"
    )


def test_a_claim_whose_theorem_is_gone_is_reported_and_kept(signed):
    signed.write(FRM_FILE, signed.read(FRM_FILE).replace("TH-1", "TH-2"))
    signed.sign()
    assert f"orphaned {PROJECTED}" in signed.kb("project", FRM, code=0).stdout
    assert [(f["rule"], f["card"]) for f in signed.findings()] == [("projection-drift", PROJECTED)]
    assert (signed.status(PROJECTED), signed.status("CLM-2506.06664-TH-2")) == ("blocked", "reported")
