"""BibTeX: an entry for each source."""

import re
from urllib.parse import quote

from kb.exchange.export.text import printable
from kb.library import Library
from kb.model import ids, prose
from kb.model.cards import Source
from kb.model.formulas import to_plain_latex

# BibTeX counts `\{` as a brace, so braces go by name.
_ESCAPES = str.maketrans(
    {mark: "\\" + mark for mark in "#$%&_"}
    | {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}", ">": r"\textgreater{}"}
)
# What would end the field or the formula early, define a macro, or spell another character to TeX.
_UNSAFE_MATH = re.compile(r"(?<!\\)[%#$]|\^\^|\\(?:[egx]?def|let|(?:re)?newcommand)(?![A-Za-z])")


def as_bibtex(library: Library) -> str:
    sources = sorted((source for _, source in library.graph.each(Source)), key=lambda source: source.id)
    return "\n".join(map(_entry, sources))


def _entry(source: Source) -> str:
    fields = {
        # The second pair of braces keeps the title's capitals.
        "title": f"{{{_title(source.title)}}}",
        "author": " and ".join(map(_name, source.creators)),
        "year": "" if source.year is None else str(source.year),
        "eprint": _verbatim(source.arxiv),
        "archivePrefix": "arXiv" if source.arxiv else "",
        "doi": _verbatim(source.doi),
        "url": _verbatim(source.url),
        "version": _text(source.version),
        "keywords": ", ".join(map(_text, source.tags)),
    }
    lines = (f"  {name} = {{{' '.join(printable(v).split())}}},\n" for name, v in fields.items() if v)
    return f"@misc{{{ids.slug_of(source.id)},\n{''.join(lines)}}}\n"


def _text(text: str) -> str:
    return text.translate(_ESCAPES)


def _title(title: str) -> str:
    pieces, cursor = [], 0
    for span in prose.spans(title):
        if span.kind != "link" and (formula := _formula(span.body)):
            pieces += [_text(title[cursor : span.start].replace("\\$", "$")), formula]
            cursor = span.end
    return "".join([*pieces, _text(title[cursor:].replace("\\$", "$"))])


def _formula(body: str) -> str:
    r"""Empty unless it is math that the site renders, which leaves out `\input` and its like."""
    body = re.sub(r"\\.", lambda m: {r"\{": r"\lbrace ", r"\}": r"\rbrace "}.get(m[0], m[0]), body)
    try:
        body = to_plain_latex(body)
    except ValueError:
        return ""
    return "" if _UNSAFE_MATH.search(body) else f"${body}$"


def _name(name: str) -> str:
    if name == "et al.":
        return "others"
    splits = re.search(r"(?i)(?<!\S)and(?!\S)|,.*,|^,|,$|^others$", " ".join(name.split()))
    return f"{{{_text(name)}}}" if splits else _text(name)


def _verbatim(address: str) -> str:
    """Styles pass these fields to `\\url`, where an escape would be printed."""
    return re.sub(r"[{}\\^\s]", lambda match: quote(match[0]), address)
