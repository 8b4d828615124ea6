"""The part of a LaTeX file that TeX would read, and the arguments of its commands."""

import re

from kb.paper.manuscript import Canvas, Range, Region

_UNREAD = re.compile(
    r"""
      (?P<comment>%[^\r\n]*+(?:\r\n|[\r\n])?)
    | \\begin\s*\{(?P<verbatim>[Vv]erbatim\*?|lstlisting|minted|comment|filecontents\*?)\}
    | (?P<code>\\(?:verb\*?|lstinline)(?P<mark>[^A-Za-z\s{\[*]).{0,1000}?(?P=mark)
      | \\(?:url|href|nolinkurl|path|lstinline|mintinline\{\w++\})\s*\{[^{}]*+\})
    | \\let\s*\\[A-Za-z@]+\s*=?\s*\\iffalse
    | (?P<skip>\\iffalse(?![A-Za-z]))
    | (?P<last>^[ \t]*+\\(?:end\s*\{document\}|endinput(?![A-Za-z]))(?!\s*+\}))
    | \\.
    """,
    re.VERBOSE | re.MULTILINE,
)
_CONDITIONAL = re.compile(
    r"%[^\r\n]*+|\\newif\s*+\\[A-Za-z@]++|\\(if(?!f\b|thenelse)[A-Za-z@]*+|else|fi)(?![A-Za-z])|\\."
)
_EMPTY_LINE = re.compile(r"[ \t]*+\r?\n")
_BRACKET = re.compile(r"\\.|[{}]", re.DOTALL)
_SPACE = re.compile(r"[ \t]*+(?:\r?\n[ \t]*+)?")
_OPTION = re.compile(r"\[(?>(?:[^\[\]{}]|\{[^{}]*+\}){0,500})\]")


def uncommented(text: str) -> str:
    """With blanks for comments, verbatim text, `\\iffalse … \\fi` and what follows the document's end."""
    canvas, at = Canvas(text), 0
    branches = _branches(text)
    branch_ends, conditional = dict(branches), Region(branches)
    while match := _UNREAD.search(text, at):
        at = match.end()
        if match["verbatim"]:
            end = text.find(closing := f"\\end{{{match['verbatim']}}}", at)
            at = len(text) if end < 0 else end + len(closing)
        elif match["skip"]:
            # Where it isn't closed, nothing is skipped: it is better to check too much.
            at = branch_ends.get(match.start(), at)
        elif match["last"] and not conditional.meets(Range(*match.span())):
            at = len(text)
        if match["comment"] and _EMPTY_LINE.match(text, at):
            # The paragraph ends here all the same.
            canvas.paint(match.start(), at, "\n".rjust(at - match.start()))
        elif match.lastgroup:
            canvas.paint(match.start(), at)
    return str(canvas)


def _branches(text: str) -> list[Range]:
    """From each `\\if…` or `\\else` to the `\\else` or `\\fi` that ends its branch."""
    branches, opened = [], list[int]()
    for match in _CONDITIONAL.finditer(text):
        if match[1] in ("else", "fi") and opened:
            branches.append(Range(opened.pop(), match.end()))
        if match[1] not in (None, "fi"):
            opened.append(match.start())
    return branches


class Arguments:
    def __init__(self, source: str) -> None:
        self._source = source
        self._ends: dict[int, int] = {}
        opened = []
        for match in _BRACKET.finditer(source):
            if match[0] == "{":
                opened.append(match.start())
            elif match[0] == "}" and opened:
                self._ends[opened.pop()] = match.end()

    def after(self, at: int, count: int) -> tuple[list[Range], list[Range], int]:
        """What stands inside the options and the first `count` groups at a position, and where they end."""
        options: list[Range] = []
        groups: list[Range] = []
        while len(groups) < count or not count:
            space = _SPACE.match(self._source, at) if count else None
            start = space.end() if space else at
            if option := _OPTION.match(self._source, start):
                at = option.end()
                options.append(Range(start + 1, at - 1))
            elif count and start in self._ends:
                at = self._ends[start]
                groups.append(Range(start + 1, at - 1))
            else:
                break
        return options, groups, at
