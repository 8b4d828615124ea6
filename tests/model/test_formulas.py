"""docs/reference/text.md: a formula is rendered whole, or refused with the cause."""

import html
import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.model.formulas import to_mathml, to_plain_latex
from kb.model.formulas.commands import COMMANDS
from kb.model.formulas.macros import used_in
from kb.model.formulas.plain import to_text
from tests.support import shared

MACROS = {r"\R": r"\mathbb{R}", r"\norm": r"\lVert #1 \rVert", r"\dist": r"\norm{#1-#2}", r"\phi": r"\varphi"}


def symbols(latex, macros=MACROS):
    mathml = to_mathml(latex, display=True, macros=macros).replace("</mtr><mtr>", "⏎")
    return re.sub(r"[\s\u2061-\u2064\ufe00]", "", html.unescape(re.sub("<[^>]*>", "", mathml)))


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"p \ge 95% \land q \le 3", "p≥95%∧q≤3"),
        ("a \\\\ % the first\n% the second\nb%\n+c", "a⏎b+c"),
        (r"a = 1 \\ b = 2 \\", "a=1⏎b=2"),
        (r"\frac{a \\ b}{c} \left( d \\ e \right)", "a⏎bc(d⏎e)"),
        (r"\begin{equation} a \\[2mm] [0,1] \\ [b] \end{equation}", "a⏎[0,1]⏎[b]"),
        (r"\gamma*r", "γ∗r"),
        (r"v \tag{2.1}", "v(2.1)"),
        (r"\begin{aligned}[t] a \tag{式$*$} \\ b \end{aligned}", "a⏎b(式∗)"),
        (r"\begin{align} a \tag{7} \\ b \tag*{x} \label{y} \end{align}", "a(7)⏎bx"),
        (r"a \tag{1} \\ b \tag{2}", "a(1)⏎b(2)"),
        (r"\begin{split} a &= b \\ &= c \end{split}", "a=b⏎=c"),
        (r"\begin{alignat*}{2} a &= b \end{alignat*}", "a=b"),
        (r"\begin{eqnarray} a &=& b \end{eqnarray}", "a=b"),
        (r"\begin{bmatrix*}[r] 1 & 2 \end{bmatrix*} \begin{psmallmatrix} 3 \end{psmallmatrix}", "[12](3)"),
        (r"\begin{CD} A @>f>> B \\ @AAA @| \end{CD}", "A→fB⏎↑‖"),
        (r"\sum_{\substack{i<n \\ j}} x", "∑i<n⏎jx"),
        (r"\mathop{\arg\max}\limits_{a}^\mathrm{b} Q", "argmaxabQ"),
        (r"\operatorname*{top-k}_i x", "top-kix"),
        (r"\pmb{x} \mathbbm{1} \mathds{R} \mbox{ if }", "𝒙𝟙ℝif"),
        (r"\text{if $x>0$, \textbf{\"{o} \(y\)} 5% \alpha}", "ifx>0,o\u0308y5%α"),
        (r"\left< a \right> ∴ \not\!\perp", "⟨a⟩∴⟂̸"),
        (r"\textcolor{#f00}{a} \colorbox{yellow}{b} \large c \smash[b]{d} \mathclap{e}", "abcde"),
        (r"\verb|a_\b%| \char65", "a_\\b%A"),
        (r"\dist xy \in \R^\phi", "‖x−y‖∈ℝφ"),
        (r"\newcommand{\sq}[1]{#1^2} \def\R{r} \sq\R \DeclareMathOperator{\tr}{tr} \tr A", "r2trA"),
    ],
)
def test_every_symbol_shows(latex, expected):
    assert symbols(latex) == expected


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"i % 2 = 0", "bare %"),
        ("a % or b\n+ c", "bare %"),
        ("% a", "bare %"),
        (r"a \tag{1} \tag{2}", "only one"),
        (r"\eqref{a}", "another formula"),
        (r"\foo", "Unknown command"),
        (r"\text{\hat x y}", "text mode"),
        (r"\norm", "lacks an argument"),
        (r"\def\a{\a}\a", "without end"),
        (r"\def\a#1{#1#1#1#1}" + r"\a{" * 20 + "x" + "}" * 20, "too long"),
        (r"\let\a\b", "isn't supported"),
        (r"\colorbox{red;position:fixed}{a}", "no colour"),
        (r'\rule{1em"}{1em}', "no length"),
        (r"\text{" * 60 + "}" * 60, "nested"),
        (r"\begin{split} a \end{cases}", "closes nothing"),
    ],
)
def test_a_refusal_names_its_cause(latex, cause):
    with pytest.raises(ValueError, match=cause):
        symbols(latex)


def test_a_space_after_a_sign_in_text_stays():
    assert "5% of" in to_mathml(r"\text{5\% of}", display=False).replace("\xa0", " ")


def test_limits_go_below_and_equations_are_counted_by_the_page():
    assert "<munder>" in to_mathml(r"\mathop{\mathbb{E}}\limits_x", display=False)
    numbered = to_mathml(r"\begin{align} a \\ b \notag \\ c \tag{x} \end{align}", display=True)
    assert numbered.count("kb-math-number") == 1 and "(1)" not in numbered


@pytest.mark.parametrize("command", COMMANDS)
def test_each_added_command_renders(command):
    assert {"a", "z"} <= set(symbols(f"a {command}{{x}}{{y}} z"))


def test_all_formulas_of_real_notes_render():
    lines = shared("data/formulas.jsonl").read_text("utf-8").splitlines()
    drawn = [to_mathml(each["latex"], display=each["display"]) for each in map(json.loads, lines)]
    assert len(drawn) == 674 and not any("merror" in each for each in drawn)


PIECES = r"""{ } { } \\ & _ ^ % $ [ ] \text \textbf \tag \mathop \limits \operatorname \not \left( \right)
\begin{aligned} \end{aligned} \begin{align} \end{align} \substack \large \textcircled \R \norm \frac \hat
\pmb < " """


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", *"QQQQQQ"]), max_size=10))
@settings(max_examples=1500, derandomize=True)
def test_no_letter_is_lost_and_no_tag_is_made(pieces):
    latex = "".join(f"{piece} " if piece[-1].islower() else piece for piece in pieces)
    try:
        mathml = to_mathml(latex, display=True, macros=MACROS)
    except ValueError:
        return
    shown = "".join(ElementTree.fromstring(re.sub("&[A-Z][A-Za-z]+;", "", mathml)).itertext())
    is_commented = "%" in latex and "\n" in latex
    assert is_commented or len(re.findall("[Q𝑸]", shown)) == latex.count("Q")


def test_the_macros_that_a_formula_uses():
    assert list(used_in([r"\dist{a}{b} \Rx \\R"], MACROS)) == [r"\dist", r"\norm"]


def test_a_tex_document_gets_no_macro_and_nothing_but_math():
    assert to_plain_latex(r"\norm x \in \R", MACROS) == r"\lVert x \rVert \in \mathbb{R}"
    for latex in (r"\label{\input{a}}", r"\verb|\input{a}|", r"\def\a{\input{a}}\a"):
        with pytest.raises(ValueError):
            to_plain_latex(latex)


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\hat p_1 \ge \alpha^2", "p̂₁ ≥ α²"),
        (r"\frac{a+b}{2} \in \R^{n \times m}", "(a+b)/2 ∈ ℝ^(n×m)"),
        (r"\mathrm{CVaR}_{0.9} < \sqrt{x_{t+1}}", "CVaR_0.9 < √(xₜ₊₁)"),
        (r"a \\ b \tag{2}", "a; b (2)"),
        ("\\foo\n x", r"\foo x"),
    ],
)
def test_a_formula_as_plain_text(latex, text):
    assert to_text(latex, MACROS) == text
