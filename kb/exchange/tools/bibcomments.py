"""Blanking the comments of a .bib file. bibtexparser reads their commas, braces and `@` as syntax."""

import re

_TOKEN = re.compile(
    r"""
      (?P<start>(?:(?P<first>^)[ \t]*+|(?<![\w.]))@(?P<type>\w++)[ \t]*+(?P<opening>[{(]))
      (?:[^\s,{}()"=%@][^\s,{}()"=@]*+(?=,))?  # A key may hold a %.
    | \\. | [{}")%@]
    """,
    re.VERBOSE | re.MULTILINE,
)
_ENTRY = re.compile(r"@(?!comment)\w+[ \t]*[{(]", re.IGNORECASE)
_BRACE = re.compile(r"\\.|[{}]")


def without_comments(text: str) -> tuple[str, list[int]]:
    """The text with its lines in place, and the number of each line where a commented-out entry starts.

    A `%` starts a comment anywhere but in a value, where exporters leave it bare.
    """
    pieces: list[str] = []
    hidden: list[int] = []
    closing, depth, quoted = "", 0, False
    copied = position = 0
    line = 1
    while token := _TOKEN.search(text, position):
        mark, position, end = token[0], token.end(), 0
        if token["start"] and (not closing or token["first"] is not None):
            closing, depth, quoted = "}" if token["opening"] == "{" else ")", 0, False
            if token["type"].lower() == "comment" and closing == "}":
                closing, end = "", _group_end(text, position)
        elif token["start"]:
            position = token.start("opening")
        elif mark == "%" and not depth and not quoted:
            end = _line_end(text, position)
        elif not closing:
            # An address such as `ann@example (work)` starts no entry.
            end = position if mark == "@" and text[token.start() - 1 : token.start()].isalnum() else 0
        elif mark == closing and not depth and not quoted:
            closing = ""
        elif mark == '"' and not depth:
            quoted = not quoted
        else:
            depth = max(0, depth + {"{": 1, "}": -1}.get(mark, 0))
        if end:
            kept, comment = text[copied : token.start()], text[token.start() : end]
            line += kept.count("\n")
            hidden += (line + at for at, each in enumerate(comment.split("\n")) if _ENTRY.search(each))
            line += comment.count("\n")
            pieces += [kept, "\n" * comment.count("\n")]
            copied = position = end
    return "".join([*pieces, text[copied:]]), hidden


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _group_end(text: str, start: int) -> int:
    """A group that is never closed ends with its line, so that it hides no entry."""
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.end()
    return _line_end(text, start)
