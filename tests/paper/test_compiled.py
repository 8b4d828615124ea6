"""Real TeX compiles what kb writes, and the PDF holds the numbers."""

import re
import subprocess

import pytest

from tests.support import needs

pytestmark = needs("pdflatex", "xelatex", "pdftotext")

PREAMBLES = {
    "pdflatex": r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern}",
    "xelatex": r"\documentclass[fontset=fandol]{ctexart}",
}
BODY = r"""
\section{A gain of \kbvalue[.1f]{VER-wins}{difference}}
\kbclaim{CLM-wins}{Ours outperforms the baseline} by \kbvalue[+.2f]{VER-wins}{difference} on
\kbvalue{VER-wins}{n} tasks, from $\kbvalue[.1f]{VER-loses}{difference}$; mAP \kbvalue[.1\%]{VER-map}{value},
\kbvalue[.1e]{VER-map}{value}, cell \kbvalue[d]{VER-table}{table.ours.t1.estimate}, \kbplain{0.25}.
Low end \kbvalue[d]{VER-wins}{ci\_low} or \kbvalue[d]{VER-wins}{ci_low}.

\kbtable{VER-table}

\kbappendix
"""


def write(lab, engine, body, preamble=""):
    start = PREAMBLES[engine] + r"\usepackage{hyperref}\input{kb-values}" + preamble
    lab.paper("paper/main.tex", f"{start}\n\\begin{{document}}\n{body}\n\\end{{document}}\n")


def compiled(lab, engine):
    """The text of the PDF, without its spaces."""
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "main.tex"]
    done = subprocess.run(command, cwd=lab.root / "paper", capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    return squeezed(
        subprocess.check_output(["pdftotext", "-raw", lab.root / "paper/main.pdf", "-"], text=True)
    )


def squeezed(text):
    return "".join(text.replace("-\n", "").split())


@pytest.mark.parametrize("engine", PREAMBLES)
def test_the_pdf_follows_the_raw_files(lab, engine):
    chinese = r"我们的方法提高了 \kbvalue[.1f]{VER-wins}{difference} 分。" if engine == "xelatex" else ""
    write(lab, engine, BODY + chinese)
    lab.kb("paper", "sync", code=0)
    assert lab.checked(code=0) == []
    text = compiled(lab, engine)
    for expected in (
        "A gain of 12.0 Ours outperforms the baseline by +12.00 on 8 tasks, from −12.0; mAP 85.7%,",
        "8.6 × 10−1, cell 111, 0.25. Low end 11 or 11.",
        "ours 10.0 [7.5, 12.5] 111.0 [108.5, 113.5]",  # Student's t for 9, 10, 11 is 10 ± 2.484.
        "Status: supported",
        *(["我们的方法提高了 12.0 分"] if chinese else []),
    ):
        assert squeezed(expected) in text
    assert "??" not in text

    lab.raise_gain()
    assert "value-stale" in [each["rule"] for each in lab.checked(code=1)]
    lab.kb("run", "--stale")
    assert {each["rule"] for each in lab.checked(code=1)} == {"value-outdated"}
    lab.kb("paper", "sync", code=0)
    assert lab.checked(code=0) == []
    assert "by+13.00on8tasks" in compiled(lab, engine)


def test_what_is_stale_or_unknown_is_marked_and_a_draft_shows_statuses(lab):
    body = r"\kbclaim{CLM-alike}{One}. \kbclaim{CLM-open}{Two}. \kbclaim{CLM-none}{Three}. "
    body += r"\kbvalue[.1f]{VER-wins}{difference} and \kbvalue{VER-no}{n}"
    write(lab, "pdflatex", body, r"\kbdraft\pdfcompresslevel=0")
    lab.raise_gain()
    lab.kb("run", "VER-alike", "VER-open")
    lab.kb("paper", "sync", code=1)
    assert "One[supported].Two[inconclusive].Three[unknown].12.0[stale]and??" in compiled(lab, "pdflatex")
    colours = set(re.findall(rb"([\d.]+ [\d.]+ [\d.]+) rg", (lab.root / "paper/main.pdf").read_bytes()))
    assert {b"0 0.45 0", b"0.8 0 0"} <= colours


@pytest.mark.parametrize("engine", PREAMBLES)
def test_a_label_stays_text(lab, engine):
    labels = ["50%", "a_b", "R&D", r"\input{secret}", "[x]", "#1$^~{", "*--<>|", "^^5cinput"]
    labels += ["中文"] if engine == "xelatex" else []
    lab.write("paper/secret.tex", "LEAKED")
    lab.odd_table(labels)
    odd = r"Half% of $\alpha_1$ & $\input{secret}$ \input{secret}"
    lab.edit("cards/CLM-wins.yaml", "statement: The", f"statement: {odd} The")
    lab.kb("run", "VER-wins", code=0)
    write(
        lab, engine, r"\kbtable{VER-odd} \kbvalue{VER-odd}{table.50\%.n} \kbclaim{CLM-wins}{So}. \kbappendix"
    )
    lab.kb("paper", "sync", code=0)
    text = compiled(lab, engine).translate(str.maketrans("ˆ˜", "^~"))
    assert "LEAKED" not in text
    assert [label for label in labels if label not in text] == []
    assert r"Half%ofα1&\input{secret}\input{secret}Theclaim" in text


def test_a_draft_has_claims_in_headings_captions_and_capitals(lab):
    claim = r"\kbclaim{CLM-wins}{By \kbvalue{VER-wins}{n}}"
    body = rf"\tableofcontents\section{{{claim}}}\MakeUppercase{{{claim}}}\footnote{{{claim}}}"
    write(lab, "pdflatex", body + rf"\begin{{table}}\caption{{{claim}}}\end{{table}}", r"\kbdraft")
    lab.kb("paper", "sync", code=0)
    compiled(lab, "pdflatex")
    assert compiled(lab, "pdflatex").lower().count("by8[supported]") == 5
