"""kb-values.tex. It needs nothing but LaTeX, and whatever comes from data or cards stays text."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from markdown_it import MarkdownIt
from pylatexenc.latexencode import UnicodeToLatexEncoder

from kb.model import prose
from kb.model.citations import Citation
from kb.model.formulas import to_plain_latex
from kb.paper.appendix import Item
from kb.paper.manuscript import Language, one_line
from kb.paper.tables import ResultTable

FIRST_LINE = "% Written by `kb paper sync`. Don't edit it: change the data or the card, and sync again."
_MACROS = r"""
% Put \input{kb-values} in the preamble. \kbdraft after it colours each claim by its status.
\providecommand\kbSet[2]{\expandafter\gdef\csname kb:\detokenize{#1}\endcsname{#2}}
\providecommand\kbGet[2]{\ifcsname kb:\detokenize{#1}\endcsname\csname kb:\detokenize{#1}\endcsname\else#2\fi}
\ProvideDocumentCommand\kbUnknown{}{\textbf{??}\GenericWarning{}{LaTeX Warning: run kb paper sync}}
\ProvideDocumentCommand\kbStale{}{\textbf{~[stale]}\GenericWarning{}{LaTeX Warning: kb has a stale result}}
\ProvideExpandableDocumentCommand\kbvalue{O{}mm}{\kbGet{value:#2:#3:#1}\kbUnknown}
\ProvideDocumentCommand\kbtable{O{}m}{\kbGet{table:#2::#1}\kbUnknown}
\ProvideDocumentCommand\kbappendix{}{\kbGet{appendix:::}\kbUnknown}
\providecommand\kbclaim[2]{#2}
\providecommand\kbplain[1]{#1}
% A claim expands only to protected commands, so it may stand in a heading or a caption.
\providecommand\kbStatus[1]{\kbGet{claim:#1::}{unknown}}
\providecommand\kbInk[1]{\csname kbInk\ifcsname kbInk#1\endcsname#1\else other\fi\endcsname}
\ProvideDocumentCommand\kbInksupported{}{\leavevmode\color{green!45!black}}
\ProvideDocumentCommand\kbInkconsistent{}{\leavevmode\color{blue!70!black}}
\ProvideDocumentCommand\kbInkother{}{\leavevmode\color{red!80!black}}
\providecommand\kbdraft{\RequirePackage{xcolor}%
  \renewcommand\kbclaim[2]{{\kbInk{\kbStatus{##1}}##2\textsuperscript{\,[\kbStatus{##1}]}}}}
"""
_ENTRY = re.compile(r"^\\kbSet\{([^{}]*+)\}\{(.*)\}\r?$", re.MULTILINE)
_NUMBER = re.compile(r"[-+−]?[\d,.]+(?:e[-+−]?\d+)?%?")
_UNSAFE_MATH = re.compile(r"(?<!\\)[%#]|\^\^|\\(?:begin|end|\\)|[^\x20-\x7e]|(?<!\\)&")
_HELD = "\ue000"


def values_file(entries: Mapping[str, str]) -> str:
    tables = "\\RequirePackage{booktabs}\n" if any(key.startswith("table:") for key in entries) else ""
    lines = (f"\\kbSet{{{key}}}{{{entries[key]}}}\n" for key in sorted(entries))
    return FIRST_LINE + _MACROS + tables + "".join(lines)


def entries_in(text: str) -> dict[str, str]:
    return dict(_ENTRY.findall(text))


@cache
def _encoder() -> UnicodeToLatexEncoder:
    return UnicodeToLatexEncoder(
        replacement_latex_protection="braces-all", unknown_char_policy="keep", unknown_char_warning=False
    )


def escaped(text: str) -> str:
    """On one line. A bracket or a star would be read as an option of the `\\\\` before it."""
    pieces = re.split(r"([\[\]*|−]|-(?=-)|(?<=[!?])`)", one_line(text))
    special = {"−": r"\ensuremath{-}", "|": r"\textbar{}", "-": "-{}"}
    return "".join(
        special.get(piece, f"{{{piece}}}") if index % 2 else str(_encoder().unicode_to_latex(piece))
        for index, piece in enumerate(pieces)
    )


def value(text: str) -> str:
    """A number reads alike in text and in math."""
    if not _NUMBER.fullmatch(text):
        return escaped(text)
    digits, _, power = text.replace("−", "-").partition("e")
    digits = digits.replace("-", r"\ensuremath{-}").replace(",", "{,}").replace("%", r"\%")
    return rf"{digits}\ensuremath{{\times10^{{{int(power)}}}}}" if power else digits


def mark(citation: Citation) -> str:
    """What an author types to cite a value."""
    form, name = (re.sub("[%#]", r"\\\g<0>", text) for text in (citation.format, citation.name))
    return r"\kbvalue" + (f"[{form}]" if form else "") + f"{{{citation.check}}}{{{name}}}"


def stale(text: str, language: Language) -> str:
    return text + r"\kbStale"


def readable(entry: str) -> str:
    """A value of the file, for the terminal."""
    return re.sub(
        r"\\kbStale|\\ensuremath|[\\{}]", "", entry.replace(r"\times10^", "e").replace("kbUnknown", "??")
    )


UNKNOWN = r"\kbUnknown"


def table(found: ResultTable) -> str:
    lines = [" & ".join(map(escaped, found.header)) + r"\\ \midrule"]
    for label, cells in found.rows:
        shown = (
            (rf"\textbf{{{value(cell.value)}}}" if cell.bold else value(cell.value))
            + (rf" {{\scriptsize {escaped(cell.beside)}}}" if cell.beside else "")
            for cell in cells
        )
        lines.append(" & ".join([escaped(label), *shown]) + r"\\")
    width = len(found.header)
    notes = (rf"\multicolumn{{{width}}}{{l}}{{\scriptsize {escaped(note)}}}\\" for note in found.notes)
    body = " ".join([r"\toprule", *lines, r"\bottomrule", *notes])
    return rf"\begin{{tabular}}{{l{'r' * (width - 1)}}}{body} \end{{tabular}}"


def appendix(items: Sequence[Item], language: Language, between: str = " ") -> str:
    lines = [r"\begin{description}\raggedright"]
    for item in items:
        lines.append(rf"\item[{{{escaped(item.id)}}}] {_statement(item.statement)}")
        lines += [rf"\newline\emph{{{label}:}} {escaped(text)}" for label, text in item.lines(language)]
    return between.join([*lines, r"\end{description}"]) if items else ""


def _statement(text: str) -> str:
    """Markdown's marks are dropped. A formula stays one if it is plain math that the site renders too."""
    text = text.replace(_HELD, "")
    spans = list(prose.spans(text))
    for span in reversed(spans):
        text = text[: span.start] + _HELD + text[span.end :]
    tokens = MarkdownIt("commonmark", {"html": False}).parseInline(text)[0].children or []
    pieces = "".join(token.content for token in tokens).split(_HELD)
    formulas = [*(_formula(span.latex or span.body) for span in spans), ""]
    spaced = map(_escaped_with_spaces, pieces)
    return "".join(piece + formula for piece, formula in zip(spaced, formulas, strict=False))


def _escaped_with_spaces(text: str) -> str:
    """`escaped` strips the spaces at the ends, and a formula beside the text needs them."""
    before = " " if text[:1].isspace() else ""
    after = " " if text[-1:].isspace() else ""
    return before + escaped(text) + after


def _formula(latex: str) -> str:
    try:
        latex = to_plain_latex(latex)
    except ValueError:
        return escaped(latex)
    return escaped(latex) if _UNSAFE_MATH.search(latex) else f"${latex}$"
