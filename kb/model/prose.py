"""Finding math, `[[ID]]` and `[[ID:value]]` in Markdown. Lint and the site share this one reading."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

# A body stops at the next opening mark, which keeps the scan linear when marks are left unclosed.
# Single dollars follow Pandoc's rule, so that "costs $5 or $6" is plain text.
_SPAN = re.compile(
    r"""
      ^[ ]{0,3}(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n (?s:.*?) (?:^[ ]{0,3}(?P=fence)|\Z)
    | (?<!`)(?P<ticks>`{1,2})(?!`) (?>(?:[^`]++|(?!(?P=ticks)(?!`))`++)*) (?P=ticks)
    | \$\$ (?P<display>(?>(?:[^$\\]++|\\(?s:.))+)) \$\$
    | \\\[ (?P<bracket>(?>(?:[^\\]++|\\[^\[\]])+)) \\\]
    | \\\( (?P<paren>(?>(?:[^\\]++|\\[^()])+)) \\\)
    | \$(?!\s) (?P<dollar>(?>(?:[^$\\]++|\\(?s:.))+)) (?<!\s)\$(?!\d)
    | \[\[ (?P<link>[A-Za-z]++-[^\[\]\n]*+) \]\]
    | \\[\\$`]
    """,
    re.VERBOSE | re.MULTILINE,
)

SpanKind = Literal["inline", "display", "link"]
_KINDS: dict[str | None, SpanKind] = {
    "display": "display",
    "bracket": "display",
    "paren": "inline",
    "dollar": "inline",
    "link": "link",
}


class Span(NamedTuple):
    kind: SpanKind
    body: str
    start: int
    end: int

    @property
    def target(self) -> str:
        """The ID of a link."""
        return self.body.partition(":")[0]


def spans(text: str) -> Iterator[Span]:
    """The formulas and links of a text, in order. Code spans and fenced blocks hold none."""
    if "$" not in text and "\\" not in text and "[[" not in text:
        return
    for match in _SPAN.finditer(text):
        if kind := _KINDS.get(match.lastgroup):
            yield Span(kind, match[match.lastgroup or 0].strip(), match.start(), match.end())


def code_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each code span and fenced block starts and ends."""
    return (match.span() for match in _SPAN.finditer(text) if match.lastgroup in ("fence", "ticks"))


def relinked(text: str, target: Callable[[str], str]) -> str:
    """The text with each `[[ID]]` as `target` spells it."""
    for span in reversed(list(spans(text))):
        if span.kind == "link":
            body = target(span.target) + span.body.removeprefix(span.target)
            text = f"{text[: span.start]}[[{body}]]{text[span.end :]}"
    return text
