"""Where a formula or a `[[ID]]` starts and ends, whatever block it stands in."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

Kind = Literal["inline", "display", "link", "code", "unclosed"]


class Span(NamedTuple):
    kind: Kind
    body: str
    """What stands between the marks in the source."""
    start: int
    end: int
    latex: str = ""
    """The formula, without the `>` and the indentation of the blocks around it."""

    @property
    def target(self) -> str:
        """The ID of a link."""
        return self.body.partition(":")[0]


def _body(stops: str) -> str:
    r"""It ends at the next mark, which keeps a scan linear when marks are left unclosed.

    It holds no backtick, so it never cuts into code. A few `\text{…}` may hold any mark.
    """
    text = r"\\(?:text[a-z]*+|[hm]box|tag\*?)\{[^{}$`\\]*+[$`\\](?>(?:[^{}]++|\{[^{}]*+\})*)\}"
    run = rf"(?>(?:(?!{stops}|{text})(?:[^$`\\]++|\$|\\(?s:.)))*)"
    return rf"(?>{run}(?:{text}{run}){{0,32}})"


_ENVIRONMENT = r"\{(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|CD)\*?\}"
_DOLLARS, _BRACKETS, _PARENS = _body(r"\$"), _body(r"\\[\[\]]"), _body(r"\\[()]")
_ROWS = _body(rf"\\(?:begin|end){_ENVIRONMENT}")
_SPAN = re.compile(
    rf"""
      \$\$ (?P<display>{_DOLLARS}) \$\$
    | \$` (?P<github>[^`$]++) `\$
    | \$ (?P<dollar>{_DOLLARS}) \$
    | \\\[ (?P<bracket>{_BRACKETS}) \\\]
    | \\\( (?P<paren>{_PARENS}) \\\)
    | (?P<environment>\\begin{_ENVIRONMENT} {_ROWS} \\end{_ENVIRONMENT})
    | \[\[ (?P<link>[A-Za-z]++-[^\[\]\n]*+) \]\]
    """,
    re.VERBOSE,
)
_KINDS: dict[str, Kind] = {
    "display": "display",
    "bracket": "display",
    "environment": "display",
    "link": "link",
}
_OPENS_DISPLAY = re.compile(rf"\$\$|\\\[|\\begin{_ENVIRONMENT}")
_NEXT_MARK = re.compile(r"\$|\[\[|`++|\\(?s:.)")
HAS_ADDRESS = re.compile(r"\]\(|<[^\s<>]*+(?:>|\s[^<>]*+>)")
"""Perhaps a web link or a tag, in which a mark is no mark. Only the parser can tell."""
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_TICKS = re.compile("`++")
_IS_LATEX = re.compile(r"\\[A-Za-z]|[_^]\{")
_IS_A_SIGN = re.compile(r"[<>=+~≈±×]+|[_^].*|.*\\[A-Za-z].*", re.DOTALL)


def may_hold_spans(text: str) -> bool:
    return "$" in text or "\\" in text or "[[" in text or "``math" in text or "~~math" in text


def is_latex(text: str) -> bool:
    return bool(_IS_LATEX.search(text))


def span_at(text: str, start: int, end: int) -> Span | None:
    """The formula or link that starts there, or the opening mark of a displayed formula with no end."""
    match = _SPAN.match(text, start, end)
    if match and (name := match.lastgroup) and (body := match[name].strip()):
        span = Span(_KINDS.get(name, "inline"), body, start, match.end(), "" if name == "link" else body)
        is_cut = span.kind == "inline" and "\n" in match[0] and _BLANK_LINE.search(match[0])
        if not is_cut and (name != "dollar" or _is_formula(match[name], text[span.end : span.end + 1])):
            return span
    opening = _OPENS_DISPLAY.match(text, start, end)
    return Span("unclosed", opening[0], start, opening.end()) if opening else None


def _is_formula(body: str, following: str) -> bool:
    r"""Pandoc's rule keeps `$5 or $6` and `$5-$6` text. `91.2$\pm$0.3` and `$ \alpha $` can only be math."""
    if body[0].isspace() or body[-1].isspace():
        return body[0] == body[-1] == " " and not following.isdigit() and is_latex(body)
    return not following.isdigit() or bool(_IS_A_SIGN.fullmatch(body))


def scan(text: str) -> Iterator[Span]:
    """From left to right, as the parser would in plain paragraphs with no web link."""
    position = 0
    last_ticks = {len(run[0]): run.start() for run in _TICKS.finditer(text)} if "`" in text else {}
    while mark := _NEXT_MARK.search(text, position):
        start, position = mark.span()
        if mark[0][0] == "`":
            if last_ticks.get(len(mark[0]), 0) >= position:
                closing = next(run for run in _TICKS.finditer(text, position) if run[0] == mark[0])
                if not _BLANK_LINE.search(code := text[position : closing.start()]):
                    yield Span("code", code, start, position := closing.end())
        elif span := span_at(text, start, len(text)):
            position = span.end
            yield span
        elif mark[0] == "[[":
            position -= 1
