"""`kb-query` blocks in the owner's pages."""

import re
from textwrap import indent

import pytest

from tests.site.pages import Page, assert_whole_and_inert, get, write_hostile_cards
from tests.support import CLAIM, CLAIM_FILE, PROJECT


def block(sql):
    return f"```kb-query\n{sql}\n```\n"


def tables(html):
    """The text of each cell, by table and row."""
    return [
        [
            [Page(cell).text for cell in re.findall("<t[hd]\\b[^>]*>(.*?)</t[hd]>", row)]
            for row in table.split("</tr>")[:-1]
        ]
        for table in re.findall('<table class="kb-table kb-query">(.*?)</table>', html)
    ]


@pytest.mark.parametrize("engine", ["material", "zensical"])
def test_blocks_become_tables_wherever_they_stand(base, engine):
    base.kb("run", code=0)
    [example] = re.findall(
        r"````markdown\n(.*?)````", (PROJECT / "docs/team/queries.md").read_text(), re.DOTALL
    )
    base.append("kb.yaml", "queries: {checks: {sql: SELECT target FROM checked_by}}\n")
    base.write("site/index.md", "# Home\n" + block("checks"))
    page = [
        f"# Notes\nBefore\n{example}After\n",
        "!!! note\n" + indent(block("SELECT '$x$ [[CPT-none]] *a*' AS \"<b>\""), "    "),
        indent(block("SELECT 2 AS quoted"), "> "),
        "- item\n\n" + indent(block("SELECT 3 AS listed"), "    "),
        f"````markdown\n{block('SELECT 4 AS shown')}````\n",
        block("SELECT titel FROM cards"),
        block("FROM range(0)"),
    ]
    base.write("site/a/b/notes.md", "\n".join(page).replace("\n", "\r\n"))
    said = base.kb("build", "--engine", engine, code=0).output
    assert re.findall("warning: (.*?):", said) == ["site/a/b/notes.md"] and "`title`?" in said
    html = base.read("_site/a/b/notes.html")
    (header, (card, status, statement)), *others = tables(html)
    assert header == ["id", "status", "statement"]
    assert card == f"The worst quarter of episodes stays within budget {CLAIM}"
    assert status.lower().startswith("consistent") and "synthetic" in status.lower()
    assert "[[" not in statement and "<math" in html
    assert others == [[["<b>"], ["$x$ [[CPT-none]] *a*"]], [["quoted"], ["2"]], [["listed"], ["3"]]]
    for text in ("Before", "After", "SELECT 4 AS shown", "Did you mean `title`?", "The query gives no rows."):
        assert text in Page(html).text
    [[_, [check]]] = tables(base.read("_site/index.html"))
    assert "VER-tail" in check and "meets" in check.lower()
    assert_whole_and_inert(base.root / "_site")


def test_cards_stay_text_and_a_long_table_is_cut(base):
    write_hostile_cards(base)
    queries = ("FROM cards", "SELECT statement, title FROM cards", "SELECT '<script>evil()</script>'::INT")
    base.write("site/q.md", "".join(map(block, (*queries, "FROM range(1003)"))))
    base.kb("build", code=0)
    html = base.read("_site/q.html")
    assert len(tables(html)[-1]) == 1 + 1000 and "另有 3 项" in html
    assert_whole_and_inert(base.root / "_site")


def test_a_status_that_the_card_does_not_have_is_plain_text(base):
    base.write("site/q.md", block(f"SELECT '{CLAIM}' AS id, 'supported' AS status"))
    base.kb("build", code=0)
    html = base.read("_site/q.html")
    assert "kb-untested" in html and "kb-supported" not in html


def test_the_preview_follows_the_cards(base, preview):
    base.write("site/q.md", block("SELECT tags FROM cards WHERE kind = 'CLM'"))
    for tag in ("first", "second"):
        base.write(CLAIM_FILE, base.read(CLAIM_FILE).partition("tags:")[0] + f"tags: [{tag}]\n")
        preview.site.refresh()
        assert tables(get(preview, "/q.html")[2].decode()) == [[["tags"], [tag]]]
