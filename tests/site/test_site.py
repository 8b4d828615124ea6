import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from markupsafe import escape

from kb.site import text
from kb.site.words import words
from kb.status.reasons import SENTENCES
from tests.site.pages import Page, assert_whole_and_inert, card, write_hostile_cards
from tests.support import CHECK, CLAIM, FRM, FRM_FILE, PROJECTED


def test_a_pending_draft_says_so_and_links_both_ways(base):
    base.edit(FRM_FILE, "author@example.org", "assistant@example.org")
    base.kb("run", code=0)
    before = base.snapshot()
    assert base.kb("build", code=0).stderr == ""
    assert {k: v for k, v in base.snapshot().items() if not k.startswith("_site/")} == before
    assert_whole_and_inert(base.root / "_site")
    formalization = card(base, FRM)
    for said in ("G1 pending", "Not yet confirmed", "model-drafted"):
        assert said in formalization.text
    assert {"AX-1", "TH-1", "OB-1", "AR-1"} <= set(formalization.values("id"))
    assert "../cards/CPT-cvar.html" in card(base, CLAIM).values("href")
    assert f"../cards/{CLAIM}.html" in card(base, "CPT-cvar").values("href")
    assert "<mi>α</mi>" in base.read(f"_site/cards/{CLAIM}.html")
    assert "meets, but its basis is synthetic" in card(base, CLAIM).text
    for said in ("synthetic (the author's word)", "cvar 9.2 ≤ 10", "fails, as it must", "Attempts"):
        assert said in card(base, CHECK).text


def test_an_edit_shows_as_outdated_blocked_and_stale(signed):
    signed.kb("run", code=0)
    signed.edit(FRM_FILE, "denser", "sparser")
    signed.edit(f"cards/{CHECK}.yaml", "max: 10", "max: 11")
    signed.kb("build", code=0)
    assert f"G1 on {FRM} is outdated" in card(signed, PROJECTED).text
    assert "G1 signed no longer current" in card(signed, FRM).text
    assert re.search(r"no longer current\..*cvar 9\.2 ≤ 10", card(signed, CHECK).text)


def test_model_reviews_and_self_reviews_are_labelled(base):
    base.append("kb.yaml", "gates:\n  G1: {allow_self_review: true}\n")
    for reviewer in ("assistant@example.org", "author@example.org"):
        base.become(reviewer)
        base.sign()
    base.kb("build", code=0)
    assert "advisory, clears nothing" in card(base, FRM).text
    assert "self-reviewed" in card(base, FRM).text


def test_every_kind_has_a_page_on_which_text_stays_text(base):
    kinds = write_hostile_cards(base)
    base.kb("build", code=0)
    assert_whole_and_inert(base.root / "_site")
    for kind in kinds:
        assert "<script>evil()</script> [a](javascript:evil()) {{ 7*7 }}" in card(base, f"{kind}-x").text
    assert "G1 待审" in card(base, FRM).text


def test_both_engines_build_the_same_pages(signed):
    signed.kb("run", code=0)
    contents = []
    for engine in ("material", "zensical"):
        assert signed.kb("build", "--engine", engine, code=0).stderr == ""
        pages = {path: html.decode() for path, html in signed.snapshot().items() if path.endswith(".html")}
        contents.append(
            {path: re.search('<div class="kb" id="kb">.*', html)[0] for path, html in pages.items()}
        )
    assert contents[0] == contents[1]
    assert f"_site/cards/{PROJECTED}.html" in contents[0]


def test_the_queue_shows_the_words_that_changed(signed):
    signed.edit(FRM_FILE, "denser", "sparser")
    signed.kb("build", code=0)
    assert "<del>denser</del><ins>sparser</ins>" in signed.read("_site/library/reviews.html")
    assert "Reviews that are outdated 1" in Page(signed.read("_site/index.html")).text


def test_a_claim_names_its_reviewer_and_is_counted_once(signed):
    signed.kb("build", code=0)
    assert f"G1 signed {FRM}: reviewer@example.org" in card(signed, PROJECTED).text
    matrix = Page(signed.read("_site/library/matrix.html")).text
    assert PROJECTED in matrix and f"{FRM}/TH-1" not in matrix


def test_a_failed_attempt_stays_on_the_claims_page(base):
    base.edit(f"cards/{CHECK}.yaml", "max: 10", "max: 1")
    base.kb("run", code=1)
    base.edit(f"cards/{CHECK}.yaml", "max: 1", "max: 10")
    base.kb("run", code=0)
    base.kb("build", code=0)
    assert re.search("inconclusive.*Attempts 2 runs.*meets current.*fails no longer", card(base, CLAIM).text)


def test_protocols_show_their_versions_and_home_shows_what_needs_attention(base):
    base.card("PRO-b", "rules: [Two seeds]")
    base.kb("freeze", "PRO-b", code=0)
    base.card("PRO-a", "rules: [Three seeds]\namends: PRO-b\nreason: Too noisy\nimpact: None yet")
    base.card("CLM-other", "statement: s")
    base.card("CFL-x", f"statement: s\nbetween: [CLM-other, {CLAIM}]")
    base.kb("run", code=0)
    base.append("data/episodes.csv", base.read("data/episodes.csv").splitlines()[-1] + "\n")
    base.kb("build", code=0)
    protocols = Page(base.read("_site/library/protocols.html")).text
    assert re.search("PRO-b frozen.*PRO-a not frozen.*Too noisy", protocols)
    home = Page(base.read("_site/index.html")).text
    assert re.search(f"Waiting for review 1.*{FRM}.*stale runs 1.*{CHECK}.*Open conflicts 1.*CFL-x", home)


def test_a_long_chain_gives_a_small_picture(base):
    for number in range(40):
        base.card(f"CLM-n{number}", f"statement: s\nassumes: [{f'CLM-n{number - 1}' if number else CLAIM}]")
    base.kb("build", code=0)
    last = card(base, "CLM-n39")
    assert "Only a part is shown" in last.text
    assert sum(name.startswith("kb-box") for name in last.values("class")) == 20


def test_an_owners_link_to_no_card_draws_a_warning(base):
    base.write("site/page.md", "[[CPT-cvr]]")
    assert "site/page.md: no card CPT-cvr" in base.kb("build", code=0).stderr


@given(st.lists(st.sampled_from([*"$`[]()!\"' \n*\\", "<b onclick=x>", "https://a.b", "[[AX-1]]", "$x$"])))
def test_prose_makes_no_tag_of_its_own(pieces):
    html = text.render("".join(pieces), escape)
    assert "\n" not in html
    assert not any(tag in ("b", "img") or "onclick" in attrs for tag, attrs in Page(html).tags)


@given(st.text("aab1é  _-.,:()/*&<\n", max_size=8))
@settings(max_examples=1000)
def test_plain_prose_reads_as_commonmark_has_it(typed):
    expected = MarkdownIt("commonmark", {"html": False}).render(typed).strip().replace("\n", "&#10;")
    assert text.render(typed, escape) == re.sub(r"h[12]>", "h4>", expected)


def test_every_word_is_translated():
    english, chinese = words("en"), words("zh")
    assert {key for key in english if english[key] == chinese[key]} == {"arxiv", "doi"}
    for code, sentence in SENTENCES.items():
        assert set(re.findall(r"{\w+}", chinese[f"reason.{code}"])) == set(re.findall(r"{\w+}", sentence))


@pytest.mark.parametrize("engine", ["material", "zensical"])
def test_the_owners_pages_count_and_their_code_does_not(base, engine):
    base.write("hook.py", "raise SystemExit('ran')")
    base.write(
        "site/index.md", "---\ntitle: Start\n---\n# Welcome\n\nSee [[CPT-cvar]] and $a_1 * b_2 * c$.\n"
    )
    base.write("site/notes/more.md", f"# More\r\n\r\n[[{FRM}/AX-1]] and [[{FRM}/TH-1]]\r\n")
    base.write(
        "mkdocs.yml",
        "site_name: Ours\nhooks: [hook.py]\nrepo_url: https://example.org/r\n"
        "copyright: !!python/object/apply:sys.exit [3]\ntheme: {name: material, custom_dir: x}\n"
        "markdown_extensions: [footnotes, pymdownx.snippets]\nextra_css: ['https://example.org/a.css']\n",
    )
    ignored = re.findall(r"ignored ([\w.]+)", base.kb("build", "--engine", engine, code=0).stderr)
    assert ignored == [
        "hooks",
        "repo_url",
        "copyright",
        "theme.custom_dir",
        "markdown_extensions",
        "extra_css",
    ]
    home = Page(base.read("_site/index.html"))
    assert all(said in home.text for said in ("Ours", "Welcome", "Needs attention"))
    assert "cards/CPT-cvar.html" in home.values("href")
    assert_whole_and_inert(base.root / "_site")


@pytest.mark.parametrize("engine", ["material", "zensical"])
def test_the_same_bytes_and_a_failure_loses_nothing(base, monkeypatch, engine):
    base.kb("run", code=0)
    base.kb("build", "--engine", engine, code=0)
    first = base.snapshot()
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    subprocess.run([sys.executable, "-m", "kb", "-C", base.root, "build", "--engine", engine], check=True)
    assert base.snapshot() == first
    for path, content, code in (
        ("cards/bad.yaml", "id: [", 1),
        ("site/page.md", "词表".encode("gbk"), 2),
        ("_site/mine.txt", "mine", 1),
    ):
        base.write(path, content)
        base.kb("build", code=code)
        (base.root / path).unlink()
        assert base.snapshot() == first


@pytest.mark.parametrize("out", [".", "..", "cards/new", "site", "kb.yaml", "mine"])
def test_out_never_takes_what_is_not_ours(base, out):
    base.write("mine/thesis.tex", "years of work")
    before = base.snapshot()
    base.kb("build", "--out", out, code=1)
    assert base.snapshot() == before


def test_an_empty_knowledge_base_builds(base):
    shutil.rmtree(base.root / "cards")
    base.kb("build", code=0)
    assert "no cards yet" in base.read("_site/index.html")
