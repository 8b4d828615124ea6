import json
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import escape

from kb.checks.reasons import SENTENCES
from kb.site import text
from kb.site.words import words
from tests.support import CHECK, CLAIM, CLAIM_FILE, FRM, FRM_FILE, PROJECTED

HOSTILE = (
    "<script>evil()</script> [a](javascript:evil()) {{ 7*7 }} --8<-- {: onclick=evil()} "
    '"><img src=x onerror=evil()> ![i](https://example.org/i.png) $\\text{<img onerror=evil()>}$'
)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [attrs[name] for _, attrs in self.tags if attrs.get(name)]


def card(base, card_id):
    return Page(base.read(f"_site/cards/{card_id}.html"))


def assert_whole_and_inert(site):
    pages = {file: Page(file.read_text("utf-8")) for file in site.rglob("*.html")}
    assert pages
    for file, page in pages.items():
        assert "<script>evil" not in file.read_text("utf-8")
        for tag, attrs in page.tags:
            assert not any(name.startswith("on") for name in attrs), (file, attrs)
            url = urlsplit(attrs.get("href") or attrs.get("src") or "")
            if url.scheme or url.netloc:
                assert (tag, url.scheme) == ("a", "https"), (file, attrs)
                continue
            target = (file.parent / url.path).resolve() if url.path else file
            assert target.is_file() and target.is_relative_to(site), (file, attrs)
            assert not url.fragment or url.fragment in pages[target].values("id"), (file, attrs)


def test_a_pending_draft_says_so_and_links_both_ways(base):
    base.edit(FRM_FILE, "author@example.org", "assistant@example.org")
    base.kb("run", code=0)
    before = base.snapshot()
    assert base.kb("build", code=0).stderr == ""
    assert {k: v for k, v in base.snapshot().items() if not k.startswith("_site/")} == before
    assert_whole_and_inert(base.root / "_site")
    formalization = card(base, FRM)
    for said in ("G1 pending", "Not yet confirmed", "model-drafted", "It blocks: AR-1, AX-1, OB-1, TH-1"):
        assert said in formalization.text
    assert {"AX-1", "TH-1", "OB-1", "AR-1"} <= set(formalization.values("id"))
    assert "../cards/CPT-cvar.html" in card(base, CLAIM).values("href")
    assert f"../cards/{CLAIM}.html" in card(base, "CPT-cvar").values("href")
    assert "<mi>α</mi>" in base.read(f"_site/cards/{CLAIM}.html")
    assert "meets, but its basis is synthetic" in card(base, CLAIM).text
    for said in ("synthetic (the author's word)", "cvar9.2≤ 10", "fails, as it must", "Attempts"):
        assert said in card(base, CHECK).text


def test_an_edit_shows_as_outdated_blocked_and_stale(signed):
    signed.kb("run", code=0)
    signed.edit(FRM_FILE, "denser", "sparser")
    signed.edit(f"cards/{CHECK}.yaml", "max: 10", "max: 11")
    signed.kb("build", code=0)
    assert f"G1 on {FRM} is outdated" in card(signed, PROJECTED).text
    assert "G1 signed no longer current" in card(signed, FRM).text
    assert re.search(r"no longer current\..*cvar9\.2≤ 10", card(signed, CHECK).text)


def test_model_reviews_and_self_reviews_are_labelled(base):
    base.append("kb.yaml", "gates:\n  G1: {allow_self_review: true}\n")
    for reviewer in ("assistant@example.org", "author@example.org"):
        base.become(reviewer)
        base.sign()
    base.kb("build", code=0)
    assert "advisory, clears nothing" in card(base, FRM).text
    assert "self-reviewed" in card(base, FRM).text


def test_every_kind_has_a_page_on_which_text_stays_text(base):
    x = json.dumps(HOSTILE)
    block = json.dumps("```\n```{.a onclick=evil()}\n\n</div>\n\n# $a$ [x](https://a.org '$\"b$')")
    bodies = {
        "PPR": f"creators: [{x}]\nurl: 'javascript:evil()'\narxiv: {x}\ndoi: {x}",
        "FRM": f"source: PPR-x\nsource_version: {x}\nauthors: [{x}]\noverview: {x}\n"
        f"theorems: [{{id: TH-1, title: {x}, statement: {x}, scope: {{{x}: {x}}}}}]",
        "AX": f"statement: {x}",
        "AR": f"statement: {x}\npremises: [AX-x]",
        "CPT": f"definition: {x}\naliases: [{x}]",
        "BMK": f"description: {x}\nmetrics: [{x}]",
        "CLM": f"statement: {x}\nneeds: [{x}]",
        "EVI": f"statement: {x}\nsource: PPR-x\nquote: {x}\nlocator: {x}",
        "VER": "verifies: [CLM-x]\nbasis: formula\nmethod: cvar\ndata: data/episodes.csv\n"
        f"params: {{column: cost, confidence: 0.5}}\nwhere: {{policy: {x}}}",
        "PRO": f"rules: [{x}]",
        "CFL": f"statement: {x}\nbetween: [CLM-x, {CLAIM}]",
        "DIS": f"text: {x}",
    }
    for kind, body in bodies.items():
        base.write(f"cards/{kind}-x.yaml", f"id: {kind}-x\ntitle: {x}\ntags: [{x}]\nnotes: {block}\n{body}\n")
        base.write(f"cards/{kind}-stub.yaml", f"id: {kind}-stub\ntitle: Later\nstub: true\n")
    base.edit("kb.yaml", "Example knowledge base\nlanguage: en", f"{x}\nlanguage: zh")
    base.kb("build", code=0)
    assert_whole_and_inert(base.root / "_site")
    for kind in bodies:
        assert "<script>evil()</script> [a](javascript:evil()) {{ 7*7 }}" in card(base, f"{kind}-x").text
    assert "G1 待审" in card(base, FRM).text
    assert not re.search("<(script|img)", base.read("_site/search/search_index.json"))


@given(st.lists(st.sampled_from([*"$`[]()!\"' \n*\\", "<b onclick=x>", "https://a.b", "[[AX-1]]", "$x$"])))
def test_prose_makes_no_tag_of_its_own(pieces):
    html = text.render("".join(pieces), escape)
    assert "\n" not in html
    assert not any(tag in ("b", "img") or "onclick" in attrs for tag, attrs in Page(html).tags)


def test_every_word_is_translated():
    english, chinese = words("en"), words("zh")
    assert {key for key in english if english[key] == chinese[key]} == {"arxiv", "doi"}
    for code, sentence in SENTENCES.items():
        assert set(re.findall(r"{\w+}", chinese[f"reason.{code}"])) == set(re.findall(r"{\w+}", sentence))


def test_the_owners_pages_count_and_their_code_does_not(base):
    base.write("hook.py", "raise SystemExit('ran')")
    base.write("site/index.md", "# Welcome\n\nSee [[CPT-cvar]] and $a_1 * b_2 * c$.\n")
    base.write(
        "mkdocs.yml",
        "site_name: Ours\nhooks: [hook.py]\nrepo_url: https://example.org/r\n"
        "copyright: !!python/object/apply:sys.exit [3]\ntheme: {name: material, custom_dir: x}\n"
        "markdown_extensions: [footnotes, pymdownx.snippets]\nextra_css: ['https://example.org/a.css']\n",
    )
    ignored = re.findall(r"ignored ([\w.]+)", base.kb("build", code=0).stderr)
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


def test_the_same_bytes_and_a_failure_loses_nothing(base, monkeypatch):
    base.kb("build", code=0)
    first = base.snapshot()
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    base.kb("build", code=0)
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


def test_serve_follows_edits_and_outlives_errors(base):
    command = [sys.executable, "-m", "kb", "-C", base.root, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as kb:

        def wait_for(start):
            return next(line for line in kb.stdout if line.startswith((start, "error")))

        def get(path, **headers):
            connection = HTTPConnection("127.0.0.1", port, timeout=10)
            connection.request("GET", path, headers=headers)
            return connection.getresponse().read().decode()

        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)", wait_for("serving"))[1])
            assert "403" in get("/", Host="example.org")
            base.edit(CLAIM_FILE, "[[CPT-cvar]]", "edited [[CPT-gone]]")
            wait_for("built")
            assert "edited" in get(f"/cards/{CLAIM}.html")
            assert "dangling-link" in get("/")
        finally:
            kb.terminate()
    assert not (base.root / "_site").exists()
