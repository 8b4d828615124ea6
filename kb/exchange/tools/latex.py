"""The LaTeX of BibTeX fields as plain text, with its math left as it is."""

import re
from functools import cache
from typing import Any

from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names
from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from kb.model import prose

# pylatexenc drops these, or gives a look-alike.
_SYMBOLS = {"textbackslash": "\\", "textbraceleft": "{", "textbraceright": "}", "textasciitilde": "~"}
_SYMBOLS |= {"textasciicircum": "^", "textless": "<", "textgreater": ">", "textbar": "|"}
_SYMBOLS |= {"textunderscore": "_", "LaTeX": "LaTeX", "TeX": "TeX"}
_STYLES = ["texttt", "textsf", "textup", "textnormal", "mbox", "mkbibemph", "mkbibquote", "textsuperscript"]
_STYLES += ["textsubscript", "em", "it", "bf", "sc", "tt", "rm", "sf", "itshape", "bfseries", "scshape"]
_STYLES += ["relax", "protect", "xspace", "/"]
_CHINESE = re.compile(r"[\u3400-\u9fff]+")


@cache
def _converter() -> Any:
    def arguments(node: Any, l2tobj: Any) -> str:
        return str(l2tobj.nodelist_to_text(node.nodeargd.argnlist if node.nodeargd else []))

    def as_typed(node: Any) -> str:
        return f"{node.latex_verbatim()} "

    context = get_default_latex_context_db()
    macros = [MacroTextSpec(name, simplify_repl=text) for name, text in _SYMBOLS.items()]
    macros += [MacroTextSpec(name, simplify_repl=arguments) for name in _STYLES]
    macros += [MacroTextSpec(name, simplify_repl=as_typed) for name in ("today", "input", "include", "href")]
    context.add_context_category("kb", macros=macros, prepend=True)
    context.set_unknown_macro_spec(MacroTextSpec("", simplify_repl=as_typed))
    return LatexNodes2Text(latex_context=context, math_mode="verbatim")


def plain(latex: str) -> str:
    """A macro that isn't known stays as typed, and so does a text that isn't LaTeX."""
    if not re.search(r"[\\~]|--|``|''", latex) and "$" not in latex:
        return " ".join(latex.replace("{", "").replace("}", "").split())
    # Zotero balances an escaped brace with a phantom, and Better BibTeX spells math with \ensuremath.
    source = re.sub(r"\\vphantom\{?\\[{}]\}?", "", latex)
    source = re.sub(r"\\ensuremath\{((?:[^{}]|\{[^{}]*\})+)\}", r"$\1$", source)
    pieces, cursor = [], 0
    for span in prose.spans(source):
        pieces += [_escaped(source[cursor : span.start]), source[span.start : span.end]]
        cursor = span.end
    try:
        text: str = _converter().latex_to_text("".join([*pieces, _escaped(source[cursor:])]))
    except (AttributeError, IndexError, TypeError, ValueError, RecursionError):
        # What pylatexenc raises for a macro that lacks its arguments.
        text = latex
    return " ".join(text.split())


def _escaped(text: str) -> str:
    """arXiv leaves these bare in titles, where they mean themselves."""
    return re.sub(r"\\.|[%&#$]", lambda match: match[0].rjust(2, "\\"), text)


def names(latex: str) -> list[str]:
    """A list of names, each as it is spoken: given names first, but a Chinese family name first."""
    return [_name(name) for name in split_multiple_persons_names(latex)]


def _name(latex: str) -> str:
    if latex == "others":
        return "et al."
    # Better BibLaTeX's form: family=Berg, given=Jan, prefix=van der.
    keyed = dict(re.findall(r"(?:^|,)\s*(\w+)\s*=([^,]*)", latex))
    if "family" in keyed:
        parts = [keyed.get(key, "") for key in ("given", "prefix", "family", "suffix")]
    else:
        split = parse_single_name_into_parts(latex, strict=False)
        parts = [" ".join(words) for words in (split.first, split.von, split.last, split.jr)]
    parts = list(filter(None, map(plain, parts)))
    if "," in latex and _CHINESE.fullmatch("".join(parts)):
        return "".join(reversed(parts))
    return " ".join(parts)
