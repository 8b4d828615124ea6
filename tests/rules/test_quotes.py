"""Every part of a formalization can be anchored in its source, and an observation may contradict."""

import pytest

from tests.support import CLAIM, FRM, FRM_FILE, PROJECTED, THEOREM

EVIDENCE = "EVI-2506.06664-OB-1"
PARTS = ["term: 词表 dropout", "id: AX-1", "id: TH-1", "id: AR-1"]


def with_text(base, content):
    base.write("data/paper.txt", content)
    base.append("cards/PPR-2506.06664.yaml", "file: data/paper.txt\n")


def anchor(base, part, quote):
    base.edit(FRM_FILE, f"- {part}\n", f"- {part}\n    quote: '{quote}'\n    locator: Appendix Q\n")


@pytest.mark.parametrize("part", PARTS)
def test_a_part_is_held_to_its_quote_and_shows_it(base, part):
    with_text(base, "Title\fWe drop half of the vocab-\nulary at random.")
    anchor(base, part, "We keep half of the vocabulary")
    [finding] = base.findings()
    assert finding["rule"] == "quote-not-found"
    assert "quote:" in base.read(FRM_FILE).splitlines()[finding["line"] - 1]
    assert "page 2" in finding["hint"] and "We [-keep-]{+drop+} half" in finding["hint"]
    base.sign(code=1)
    base.edit(FRM_FILE, "We keep", "We drop")
    base.sign()
    base.kb("project", FRM, code=0)
    assert base.findings() == []
    shown = base.kb("show", FRM, code=0).stdout
    assert "quote: We drop half" in shown and "locator: Appendix Q" in shown


def test_the_site_shows_and_searches_each_quote(base, tmp_path_factory):
    for number, part in enumerate(PARTS):
        anchor(base, part, f"<words> {number}")
    out = tmp_path_factory.mktemp("site") / "out"
    base.kb("build", "--out", out, code=0)
    page, index = (next(out.rglob(name)).read_text() for name in (f"{FRM}.html", "texts.js"))
    assert page.count("Appendix Q") == index.count("Appendix Q") == 4
    assert all(f"&lt;words&gt; {n}" in page and f"<words> {n}" in index for n in range(4))


def test_a_card_without_a_source_takes_no_quote(base):
    base.card("AX-x", "statement: S\nquote: Q")
    assert base.rules() == ["unknown-field"]


def test_a_pdf_as_the_file_points_to_the_import(base):
    with_text(base, b"%PDF-1.5\n\xd0\xd4")
    anchor(base, "id: AX-1", "Words")
    assert "kb import pdf data/paper.txt" in base.findings()[0]["hint"]


def test_passages_far_apart(base):
    with_text(base, "We drop half.\f" + "Words go on. " * 100 + "It is safe.")
    anchor(base, "id: AX-1", "We drop half […] is safe")
    [finding] = base.findings()
    assert (finding["rule"], finding["severity"]) == ("quote-far-apart", "warning")
    assert "between pages 1 and 2" in finding["message"]


@pytest.mark.parametrize(
    ("statement", "quote", "lacking"),
    [
        ("It reaches 28.4 BLEU.", "we reach 28.40", []),
        ("It reaches 28.4 BLEU.", "we reach 28.41 or 128.4", ["28.4"]),
        ("It reaches $28.4$ in 3 days.", "we reach it", ["28.4", "3"]),
        ("In Table 2, GPT-4 wins in 2024, by $x_1$ and `k=3`.", "it wins", []),
        ("It takes 16384 steps on 8 GPUs.", "16,384 steps on eight GPUs", []),
        ("It drops 25% and falls by 3.", "a share of .25, and −3", []),
        ("The gain is -3.", "a gain of 3", ["-3"]),
        ("代价下降了 12%，共 3 次。", "代价下降了21%，共三次", ["12%"]),
    ],
)
def test_a_number_that_the_quote_lacks(base, statement, quote, lacking):
    base.card("EVI-x", f"statement: '{statement}'\nsource: PPR-2506.06664\nquote: '{quote}'")
    assert [f["message"] for f in base.findings()] == [f"{each} is not in the quote" for each in lacking]


def test_an_observation_contradicts_before_and_after_its_review(base):
    base.edit(FRM_FILE, "supports: [TH-1]", f"contradicts: [TH-1, {CLAIM}]")
    assert base.status() == "contested" and f"{FRM}/OB-1" in base.reasons()
    base.sign()
    base.kb("project", FRM, code=0)
    assert base.findings() == []
    assert base.json("show", EVIDENCE)["fields"]["contradicts"] == [PROJECTED, CLAIM]
    for claim in (CLAIM, THEOREM, PROJECTED):
        assert base.status(claim) == "contested"
        assert EVIDENCE in base.reasons(claim) and f"{FRM}/OB-1" not in base.reasons(claim)
    base.edit(f"cards/{EVIDENCE}.yaml", "contradicts:", "about:")
    assert base.rules() == ["projection-drift"]
    assert base.status() == "contested" and f"{FRM}/OB-1" in base.reasons()


def test_projection_keeps_an_objection_that_an_author_added(signed):
    signed.append(f"cards/{EVIDENCE}.yaml", f"contradicts: [{CLAIM}]\n")
    assert signed.findings() == []
    signed.edit(FRM_FILE, "supports: [TH-1]", "contradicts: [TH-1]")
    signed.sign()
    signed.kb("project", FRM, code=0)
    assert signed.json("show", EVIDENCE)["fields"]["contradicts"] == [PROJECTED, CLAIM]


@pytest.mark.parametrize(
    ("quote", "message"),
    [("takes 1020 steps", "a number reads wrongly"), ("with k some", "stray `k`")],
)
def test_a_garbled_copy_draws_a_warning_with_the_sources_words(base, quote, message):
    with_text(base, "It takes 10^{20} steps for d_{k} in a network with\nsome layers.\f")
    anchor(base, "id: AX-1", quote)
    [finding] = base.findings()
    assert finding["rule"] == "quote-garbled" and message in finding["message"]
    base.edit(FRM_FILE, quote, finding["hint"].partition(": ")[2])
    assert base.findings() == []
