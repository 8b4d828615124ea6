"""The part of a LaTeX file that TeX would read, and the arguments of its commands."""

import re

from kb.paper.manuscript import Canvas, Range

_UNREAD = re.compile(
    r"""
      (?P<comment>%[^\r\n]*+(?:\r\n|[\r\n])?)
    | \\begin\s*\{(?P<verbatim>[Vv]erbatim\*?|lstlisting|minted|comment|filecontents\*?)\}
    | (?P<code>\\(?:verb\*?|lstinline)(?P<mark>[^A-Za-z\s{\[*]).{0,1000}?(?P=mark)
      | \\(?:url|href)\s*\{[^{}]*+\})
    | \\let\s*\\[A-Za-z@]+\s*=?\s*\\iffalse
    | (?P<skip>\\iffalse(?![A-Za-z]))
    | (?P<last>^[ \t]*\\(?:end\s*\{document\}|endinput(?![A-Za-z])))
    | \\.
    """,
    re.VERBOSE | re.MULTILINE,
)
_CONDITIONAL = re.compile(r"%.*|\\(if(?!f\b|thenelse)[a-z@]*+|else|fi)(?![A-Za-z])|\\.")
_BRACKET = re.compile(r"\\.|[{}]", re.DOTALL)
_SPACE = re.compile(r"[ \t]*+(?:\r?\n[ \t]*+)?")
_OPTION = re.compile(r"\[(?:[^\[\]{}]|\{[^{}]*+\}){0,500}+\]")


def uncommented(text: str) -> str:
    """With blanks for comments, verbatim text, `\\iffalse … \\fi` and what follows the document's end."""
    canvas, at = Canvas(text), 0
    while match := _UNREAD.search(text, at):
        at = match.end()
        if match["verbatim"]:
            end = text.find(closing := f"\\end{{{match['verbatim']}}}", at)
            at = len(text) if end < 0 else end + len(closing)
        elif match["skip"]:
            at = _end_of_false_branch(text, at)
        elif match["last"]:
            at = len(text)
        if match["comment"] and _SPACE.fullmatch(text[at : text.find("\n", at) + 1] or "x"):
            # The next line is empty, so the paragraph ends here all the same.
            canvas.paint(match.start(), at, "\n".rjust(at - match.start()))
        elif match.lastgroup:
            canvas.paint(match.start(), at)
    return str(canvas)


def _end_of_false_branch(text: str, at: int) -> int:
    """Where it isn't closed, nothing is skipped: it is better to check too much."""
    depth = 1
    for match in _CONDITIONAL.finditer(text, at):
        depth += {None: 0, "else": 0, "fi": -1}.get(match[1], 1)
        if depth == 0 or (depth == 1 and match[1] == "else"):
            return match.end()
    return at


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
