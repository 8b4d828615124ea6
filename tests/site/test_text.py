"""docs/reference/text.md: prose as HTML and as plain text, in cards and in the owner's pages."""

import re

import markdown
import pytest
from markupsafe import Markup

from kb.model import prose
from kb.site import spans, text
from tests.model.test_prose import READINGS

EXTENSIONS = [
    "admonition",
    "attr_list",
    "tables",
    "toc",
    "def_list",
    "footnotes",
    "md_in_html",
    "pymdownx.details",
]
MACROS = {r"\R": r"\mathbb{R}"}


def link(name):
    return Markup("<a>{}</a>").format(name)


def engine(page, fences="pymdownx.superfences"):
    ours = spans.extension(MACROS)
    return markdown.Markdown(extensions=[*ours, *EXTENSIONS, fences], extension_configs=ours).convert(page)


def own_page(page, **options):
    return spans.filled(engine(page, **options), link, {"AX-1", "AX-2", "VER-a"}, MACROS)


def drawn(html):
    return re.findall("<math.*?</math>|<a>.*?</a>|kb-unread", html, re.DOTALL)


@pytest.mark.parametrize("fences", ["fenced_code", "pymdownx.superfences"])
@pytest.mark.parametrize("typed", [typed for typed, _ in READINGS], ids=range(len(READINGS)))
def test_a_page_reads_as_a_card_does(typed, fences):
    # On a page an image is one, and its description is no prose.
    typed = typed.replace("![", "[")
    assert drawn(own_page(typed, fences=fences)[0]) == drawn(text.render(typed, link, MACROS))


@pytest.mark.parametrize(
    "page",
    [
        '!!! note "So $a$"\n\n    [[AX-1]]\n\n        export PATH=$HOME/bin:$PATH',
        "???+ tip\n\n    $$\n    a\n    - b\n    $$\n\n    [[AX-1]]\n\n    ```\n    $HOME/bin:$PATH\n    ```",
        "So[^1] `$HOME/bin:$PATH`\n\n[^1]: $a$\n\n    [[AX-1]]",
        "Term\n:   $a$\n\n    [[AX-1]]\n\n        $HOME/bin:$PATH",
        "- a\n    - $a$\n\n        [[AX-1]]\n\n            $HOME/bin:$PATH",
        '<figure title="$b$">\n<p>$a$ [[AX-1]]</p>\n<pre>$HOME/bin:$PATH</pre></figure>\n\n<!-- [[AX-3]] -->',
        "<script>\n$(a)+$(b)\n\n</script>\n\n$a$ [[AX-1]] <code>$HOME/bin:$PATH</code>",
    ],
    ids=["admonition", "details", "footnote", "definition", "list", "html", "script"],
)
def test_lint_and_the_site_agree_on_the_blocks_that_only_pages_have(page):
    html, warnings = own_page(page)
    assert [span.kind == "link" for span in prose.spans(page, page=True)] == [False, True]
    assert [each[:3] for each in drawn(html)] == ["<ma", "<a>"] and not warnings
    assert "$HOME/bin:$PATH" in html


def test_a_page_warns_of_what_it_can_not_draw():
    html, warnings = own_page(r"[[CPT-no]] $\foo <b>$ $\R$ [[VER-a:mean]] ![$x$](a.png)")
    assert warnings == [
        "no card CPT-no",
        r'''the formula $\foo <b>$ can't be rendered: Unknown command "\foo"''',
    ]
    assert "<b>" not in html and "ℝ" in html and 'alt="$x$"' in html


def test_a_heading_has_its_words_as_its_anchor():
    html = engine("## 结论\n\n## The $\\R^2$ case\n\n[TOC]")
    assert 'id="结论"' in html and '<a href="#the-ℝ²-case">The ℝ² case</a>' in html


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            "**结论：**代价。其余**（见表）**不变",
            "<strong>结论：</strong>代价。其余<strong>（见表）</strong>不变",
        ),
        ("是*“好”*的，**注意：**CVaR", "是<em>“好”</em>的，<strong>注意：</strong>CVaR"),
        ("**50%**以上，**甲（*乙*）**丙", "<strong>50%</strong>以上，<strong>甲（<em>乙</em>）</strong>丙"),
        ("见**[[AX-1]]**的", "见<strong><a>AX-1</a></strong>的"),
        ("甲 * 乙 * 丙", "甲 * 乙 * 丙"),
    ],
)
def test_emphasis_beside_chinese_punctuation(typed, expected):
    assert text.render(typed, link, inline=True) == expected
    assert own_page(typed)[0] == f"<p>{expected}</p>"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("a**(b)**c 是~~（旧）~~的", "<p>a**(b)**c 是<s>（旧）</s>的</p>"),
        ("![](https://a.b/c.png)", '<p><a href="https://a.b/c.png">https://a.b/c.png</a></p>'),
        ("$$ <b> \\[ a", "<p>$$ &lt;b&gt; [ a</p>"),
        ("a|\n-|\n`b\\|c` \\| d|", "<td><code>b|c</code> | d</td>"),
    ],
)
def test_a_card_as_html(typed, expected):
    assert expected in text.render(typed, link)


def test_plain_text_has_no_marks():
    typed = "# **Mean** $\\hat p \\in \\R$\n\n- [[CPT-x]], `a<b`\n- [c](https://a.b) &amp;\n\n$$x^2$$"
    assert text.plain(typed, MACROS) == "Mean p̂ ∈ ℝ CPT-x, a<b c & x²"
    assert text.plain("1. *So*", inline=True) == "1. So"


def test_lint_warns_of_formulas_in_cards_and_pages(base):
    base.append("kb.yaml", "macros:\n  R: \\mathbb{R}\n  norm: \\lVert #1 \\rVert\n")
    base.card("DIS-a", "text: |\n  $\\R$ and\n\n  $$a\n\n  > $i % 2$")
    base.write("site/page.md", "---\ntitle: $\\no$\n---\n$\\R$\n\n!!! note\n\n    So $\\foo$.\n")
    found = base.findings()
    assert [
        (each["rule"], each["file"], each["line"]) for each in found if each["rule"] != "gate-not-cleared"
    ] == [
        ("invalid-math", "cards/DIS-a.yaml", 6),
        ("invalid-math", "cards/DIS-a.yaml", 8),
        ("text-cut", "kb.yaml", len(base.read("kb.yaml").splitlines())),
        ("invalid-math", "site/page.md", 8),
    ]


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| 1 | 2 | but not 3 |", ["1", "2 | but not 3"]),
        ("1 | |x| < 2", ["1", "|x| &lt; 2"]),
        ("| 1 | `a|b` | [[AX-1]]", ["1", "<code>a|b</code> | <a>AX-1</a>"]),
        ("| 1 | 2 | 3 |\n| - | - |", ["1", "2 | 3", "-", "-"]),
    ],
)
def test_a_row_with_too_many_cells_loses_none(row, cells):
    assert re.findall("<td>(.*?)</td>", text.render(f"| a | b |\n|---|---|\n{row}", link)) == cells
