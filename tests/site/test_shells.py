"""Pages that are stamped into a shell are what the engine would have drawn."""

import re

import pytest

from kb.site import shell
from tests.site.pages import Page, assert_whole_and_inert, card
from tests.support import CHECK, CLAIM

engines = pytest.mark.parametrize("engine", ["material", "zensical"])


def contents_of(html):
    column = html.partition('data-md-type="toc"')[2].partition("<article")[0]
    return re.findall(r'href="(#[\w-]+)"', column), Page(column.partition(">")[2]).text


@engines
def test_each_page_has_its_own_title_contents_and_address(base, engine):
    base.write("mkdocs.yml", "site_name: Ours\nsite_url: https://example.org/kb/")
    base.card("CPT-plain", f"definition: {shell.TITLE} {shell.CONTENT}")
    base.kb("build", "--engine", engine, code=0)
    for name in (f"cards/{CLAIM}", f"cards/{CHECK}", "library/claims"):
        html = base.read(f"_site/{name}.html")
        headings = re.findall(r'<h2 id="([\w-]+)">([^<]*)', html)
        links, words = contents_of(html)
        assert links == [f"#{anchor}" for anchor, _ in headings]
        assert words.endswith(" ".join(heading for _, heading in headings))
    for name in (f"cards/{CLAIM}", "kinds/CLM", "kinds/FRM", "library/claims"):
        html = base.read(f"_site/{name}.html")
        assert f'rel="canonical" href="https://example.org/kb/{name}.html"' in html
        title = Page(re.search("<h1.*?</h1>", html)[0]).text
        assert f"{title} - Ours" == Page(re.search("<title>.*?</title>", html)[0]).text
    assert f"{shell.TITLE} {shell.CONTENT}" in card(base, "CPT-plain").text
    with_gaps = [
        file.name for file in (base.root / "_site").rglob("*.html") if "kbgap" in f"{file}{file.read_text()}"
    ]
    assert sorted(with_gaps) == ["CPT-plain.html", "glossary.html"]


@engines
def test_a_markdown_link_leads_to_a_generated_page(base, engine):
    links = f"[a](../cards/{CLAIM}.md#traceability) [b](../kinds/CLM.md) [c](../library/claims.md#untested)"
    base.write("site/notes/more.md", f"# More\n\n{links}\n\n```\nif a:\n    b\n```\n")
    assert base.kb("build", "--engine", engine, code=0).stderr == ""
    assert_whole_and_inert(base.root / "_site")
    assert "\n    " in re.search("<pre.*</pre>", base.read("_site/notes/more.html"), re.DOTALL)[0]
    base.write("site/notes/more.md", "[a](../cards/CLM-gone.md)")
    assert "more.md" in base.kb("build", "--engine", engine, code=0).stderr


@engines
def test_a_home_page_in_a_section_is_in_the_menu_once(base, engine):
    base.write("site/index.md", "# Welcome")
    base.write("site/more.md", "# More")
    base.write("mkdocs.yml", "nav:\n  - Guide:\n    - Start: index.md\n    - more.md")
    base.kb("build", "--engine", engine, code=0)
    menu = base.read("_site/more.html").partition('data-md-type="navigation"')[2].partition("<article")[0]
    assert "Start" in Page(menu).text and "Home" not in Page(menu).text


@engines
def test_math_is_drawn_in_a_page_and_is_plain_text_in_its_tab_and_header(base, engine):
    base.append("kb.yaml", "macros: {'\\risk': '\\rho'}\n")
    base.write("cards/CPT-m.yaml", "id: CPT-m\ntitle: Tail $\\alpha \\le 1$\ndefinition: d\n")
    base.write("site/index.md", "---\ntitle: R&D $\\beta$\n---\n$\\risk$")
    base.write(
        "site/a/stated.md", "---\ntitle: Risk $\\risk$\n---\n[[CPT-m]] $\\nothing$ [x](#结论)\n\n## 结论"
    )
    base.write("site/a/headed.md", "# Gain $\\gamma$\n\n    export PATH=$HOME/bin:$PATH\n")
    said = base.kb("build", "--engine", engine, code=0).stderr
    assert len(said.splitlines()) == 1 and "site/a/stated.md: the formula $\\nothing$" in said
    titles = {"cards/CPT-m": "Tail α ≤ 1", "index": "R&D β", "a/stated": "Risk ρ", "a/headed": "Gain γ"}
    for name, title in titles.items():
        html = base.read(f"_site/{name}.html")
        assert Page(re.search("<title>.*?</title>", html)[0]).text.startswith(f"{title} - ")
        assert title in Page(re.search("<header.*?</header>", html, re.DOTALL)[0]).text
    assert "<mi>ρ</mi>" in base.read("_site/index.html")
    assert "export PATH=$HOME/bin:$PATH" in Page(base.read("_site/a/headed.html")).text
    assert_whole_and_inert(base.root / "_site")
