"""docs/reference/text.md: what is a formula, a link or code, and where it stands in the source."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.model import prose
from kb.model.prose.parser import fenced_math, parser

READINGS = [
    ("$a$, \\(b\\), $$c$$, \\[d\\] and [[AX-1]]", ["a", "b", "$c", "$d", "@AX-1"]),
    ("$5 or $6, $5-$6, US$5/US$6, and \\$x\\$", []),
    ("91.2$\\pm$0.3 here and 88.0$\\pm$0.5, p$<$0.05", ["\\pm", "\\pm", "<"]),
    ("$ \\alpha + 1 $ but 5 $ or 6 $", ["\\alpha + 1"]),
    ("$a$$b$", ["a", "b"]),
    ("Let $`a + b`$ be", ["a + b"]),
    ("```math\na^2\n```", ["$a^2"]),
    ("$\\text{if $x$}$ and $y$", ["\\text{if $x$}", "y"]),
    ("\\begin{align}a&=b\\end{align}", ["$\\begin{align}a&=b\\end{align}"]),
    ("$a\n\nb$", []),
    ("$$a\n\n[[AX-1]] b$$", ["@AX-1"]),
    ("$$\na\n\nb\n$$", ["$a\n\nb"]),
    ("It costs $12, and `$x$` is code", []),
    ("- 5$ a$\n- $b\n- c$", []),
    ("$a\n> b$", []),
    ("Rated $$ here\n- and $$ there", []),
    ("So\n$$\na\n- b\n=\n# c\n> d\n$$ holds $e$", ["$a\n- b\n=\n# c\n> d", "e"]),
    ("where $$a\n+ b$$ and \\[c\n- d\\]", ["$a\n+ b", "$c\n- d"]),
    ("> $$\n> a\n> - b\n> $$\n> [[AX-1]]", ["$a\n- b", "@AX-1"]),
    ("1. So\n   $$\n   a\n   + b\n   $$\n2. $c$", ["$a\n+ b", "c"]),
    ("- So\n$$\na\n- b\n$$", ["$a\n- b"]),
    ("| a | b |\n|---|---|\n| $P(x|y)$ | $\\|z\\|$ |\n| $a$ | $a$ |", ["P(x|y)", "\\|z\\|", "a", "a"]),
    ("|a|b|\n|-|-|\n|5$|6$|", []),
    ("| a |\n|---|\n| $12 |\n\nWrite `$x$`.", []),
    ("Run\n\n    export PATH=$HOME/bin:$PATH [[AX-1]]", []),
    ("- Run\n\n  ```\n  $HOME/bin:$PATH\n  ```", []),
    ("> ~~~\n> $x$\n> ~~~", []),
    ("[$a$](https://example.org/$b$) <https://example.org/$c$> ![$d$](https://example.org)", ["a", "d"]),
    ("\\[[AX-1]] [[[AX-2]]] [[not one]]", ["@AX-2"]),
    ("# $a$ #\r\n\r\n>\t$b$\r\n> [[ AX-1]] [[VER-a:mean:.1f]]\0$c$", ["a", "b", "@VER-a:mean:.1f", "c"]),
]
PIECES = [
    *(
        "$",
        "$$",
        "`",
        "```",
        "\\(",
        "\\)",
        "\\[",
        "\\]",
        "\\",
        "[[AX-1]]",
        "[",
        "](https://a.b)",
        "\\text{",
        "}",
    ),
    *("\n", "\n", "\n\n", "\r\n", " ", "    ", "\t", "> ", "- ", "1. ", "# ", "|", "\n|-|-|\n", "=", "**"),
    *("a", "5", "词", "$x$", "\u3000", "<a>", "```math\n"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def said(span):
    return {"link": f"@{span.body}", "display": f"${span.latex}", "inline": span.latex}[span.kind]


@pytest.mark.parametrize(("text", "expected"), READINGS, ids=range(len(READINGS)))
def test_a_reading(text, expected):
    assert [said(span) for span in prose.spans(text)] == expected


def parsed(tokens):
    for token in tokens:
        yield from parsed(token.children or ())
        if latex := fenced_math(token):
            yield f"${latex}"
        elif token.type == "span" and token.meta["span"].kind != "unclosed":
            yield said(token.meta["span"])


@given(TEXTS)
@settings(max_examples=1500, derandomize=True)
def test_lint_finds_what_the_site_draws_and_at_its_place(text):
    spans, end = list(prose.spans(text)), 0
    expected = list(parsed(parser().parse(text)))
    assert ["".join(said(span).split()) for span in spans] == ["".join(each.split()) for each in expected]
    for span in spans:
        typed = text[span.start : span.end]
        assert end <= span.start and span.body in typed
        assert typed.startswith("```") or typed[0] + typed[-1] in ("$$", "\\)", "\\]", "[]")
        end = span.end


def test_only_links_are_respelt():
    text = "> [[AX-1]] `[[AX-1]]`\n> $[[AX-1]]$ [[AX-1:mean]]\n\n    [[AX-1]]"
    assert (
        prose.relinked(text, str.lower) == "> [[ax-1]] `[[AX-1]]`\n> $[[AX-1]]$ [[ax-1:mean]]\n\n    [[AX-1]]"
    )


def test_code_is_found_with_its_marks():
    text = "- a ``b`c`` d\n\n~~~\ne\n~~~\n"
    assert [text[start:end] for start, end in prose.code_spans(text)] == ["``b`c``", "~~~\ne\n~~~\n"]
