"""The LaTeX of BibTeX fields as plain text, with its math in kb's spelling."""

import html
import re
from functools import cache, partial
from typing import Any

from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from kb.model import prose

# pylatexenc drops these, or gives a look-alike.
_SYMBOLS = {"textbackslash": "\\", "textbraceleft": "{", "textbraceright": "}", "textasciitilde": "~"}
_SYMBOLS |= {"textasciicircum": "^", "textless": "<", "textgreater": ">", "textbar": "|"}
_SYMBOLS |= {"textunderscore": "_", "LaTeX": "LaTeX", "TeX": "TeX", "textdollar": "$", "slash": "/"}
_STYLES = ["texttt", "textsf", "textup", "textnormal", "mbox", "mkbibemph", "mkbibquote", "url", "enquote"]
_STYLES += ["em", "it", "bf", "sc", "tt", "rm", "sf", "sl", "itshape", "bfseries", "scshape", "upshape"]
_STYLES += ["relax", "protect", "xspace", "/", "hbox", "NoCaseChange", "nocase"]
_AS_TYPED = ("today", "input", "include", "href", "cite", "citep", "citet", "ref", "eqref")

_GROUP = r"\{((?>(?:[^{}]|\{(?>(?:[^{}]|\{[^{}]*+\})*)\})*))\}"
_EXPORTERS_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # Zotero balances an escaped brace with a phantom. A sort key is never printed.
        (rf"\\vphantom\{{?\\[{{}}]\}}?|\\noopsort{_GROUP}", ""),
        # Google Scholar spells the braces and backslashes of its input as formulas.
        (r"\$\\backslash\$", r"{\\textbackslash}"),
        (r"\$\\([{}])\$", r"\1"),
        (r"\{\$\}", "$"),
        # Better BibTeX.
        (rf"\\ensuremath{_GROUP}", r"\\(\1\\)"),
        # Crossref's titles hold HTML, which Zotero escapes.
        (r"\{\\textless\}(/?(?:i|b|em|scp|su[bp]))\{\\textgreater\}", r"<\1>"),
        (r"<(i|b|em|scp)>([^<]*+)</\1>", r"{\2}"),
        (r"<sub>([^<]*+)</sub>", r"\\textsubscript{\1}"),
        (r"<sup>([^<]*+)</sup>", r"\\textsuperscript{\1}"),
    )
]
_SCRIPT = re.compile(rf"\\text(super|sub)script\s*(?:{_GROUP}|(\w))")
_SMALL = {"super": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻", "sub": "₀₁₂₃₄₅₆₇₈₉₊₋₋"}
_FORMULA = re.compile(
    r"""
      \\\( (?P<paren>(?>(?:[^\\]|\\[^()])+)) \\\)
    | \$\$ (?P<display>(?>(?:[^$\\]|\\.)+)) \$\$
    | \$ (?!\d[^$\\^_]*+(?:\$\d|(?<=\s)\$))  # Two prices are no formula.
      (?P<dollar>(?>(?:[^$\\]|\\.)+)) \$
    | \\.
    """,
    re.VERBOSE,
)
# Stands for a formula while the text around it is converted.
_HELD = re.compile("\0(\\d+)\0")


@cache
def _converter() -> Any:
    def arguments(node: Any, l2tobj: Any) -> str:
        return str(l2tobj.nodelist_to_text(node.nodeargd.argnlist if node.nodeargd else []))

    def as_typed(node: Any) -> str:
        return f"{node.latex_verbatim()} "

    context = get_default_latex_context_db()
    macros = [MacroTextSpec(name, simplify_repl=text) for name, text in _SYMBOLS.items()]
    macros += [MacroTextSpec(name, simplify_repl=arguments) for name in _STYLES]
    macros += [MacroTextSpec(name, simplify_repl=as_typed) for name in _AS_TYPED]
    context.add_context_category("kb", macros=macros, prepend=True)
    context.set_unknown_macro_spec(MacroTextSpec("", simplify_repl=as_typed))
    return LatexNodes2Text(latex_context=context, math_mode="verbatim")


def plain(latex: str) -> str:
    """A macro that isn't known stays as typed, and so does a text that isn't LaTeX."""
    if not re.search(r"[\\~$<&]|--|``|''", latex):
        return " ".join(latex.replace("{", "").replace("}", "").split())
    source = latex.replace("\0", "\ufffd")
    for pattern, replacement in _EXPORTERS_SPELLINGS:
        source = pattern.sub(replacement, source)
    formulas: list[str] = []
    source = _FORMULA.sub(partial(_hold, formulas), source)
    text = _text(_SCRIPT.sub(partial(_script, formulas), source))
    text = re.sub("&(?:amp|lt|gt|quot);", lambda entity: html.unescape(entity[0]), text)
    # Zotero and DBLP escape every mark of a formula, so it appears only now.
    text = _FORMULA.sub(partial(_hold, formulas), text)
    return _with_formulas(" ".join(text.split()), formulas)


def _text(latex: str) -> str:
    # arXiv leaves these bare in titles, where they mean themselves.
    escaped = re.sub(r"\\.|[%&#$]", lambda match: match[0].rjust(2, "\\"), latex)
    try:
        return str(_converter().latex_to_text(escaped))
    except (AttributeError, IndexError, KeyError, TypeError, ValueError, RecursionError):
        # What pylatexenc raises for a macro that lacks its arguments.
        return latex


def _hold(formulas: list[str], match: re.Match[str]) -> str:
    body = match[match.lastgroup] if match.lastgroup else ""
    if not body.strip() or "\0" in body:
        return match[0]
    body = re.sub(r"\\ensuremath\b", "", body.replace(r"{\textbackslash}", "\\"))
    formulas.append(re.sub(r"\\mbox\b", r"\\text", " ".join(body.split())))
    return f"\0{len(formulas) - 1}\0"


def _script(formulas: list[str], match: re.Match[str]) -> str:
    """`10\\textsuperscript{6}` must not read as 106."""
    text = _text(match[2] or match[3] or "").strip()
    if re.fullmatch("[0-9+−-]*", text):
        return text.translate(str.maketrans("0123456789+-−", _SMALL[match[1]]))
    if text in ("®", "™", "©"):
        return text
    held = _HELD.sub(lambda inner: f"}}{formulas[int(inner[1])]}\\text{{", text)
    formulas.append(f"{'^' if match[1] == 'super' else '_'}{{\\text{{{held}}}}}".replace(r"\text{}", ""))
    return f"\0{len(formulas) - 1}\0"


def _with_formulas(text: str, formulas: list[str]) -> str:
    def spelt(match: re.Match[str]) -> str:
        body, following = formulas[int(match[1])], match.string[match.end() : match.end() + 1]
        if not following.isdigit() and following != "\0":
            return f"${body}$"
        # To kb, a `$` before a digit is a price.
        symbol = _text(body).strip() if re.fullmatch(r"\\[A-Za-z]+", body) else body
        return symbol if len(symbol) == 1 and not symbol.isascii() else rf"\({body}\)"

    result = _HELD.sub(spelt, text)
    if any(span.kind != "link" and span.body not in formulas for span in prose.spans(result)):
        return _HELD.sub(spelt, text.replace("$", r"\$"))
    return result
