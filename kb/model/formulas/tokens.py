"""A formula as TeX reads it: commands, characters and groups."""

import re
from collections.abc import Iterable

_TOKEN = re.compile(
    r"""\\verb\*?([^A-Za-z*\s]).*?\1 | \\[A-Za-z]+ | \\(?s:.) | \#[1-9]
    | (?P<comment> (?:^|(?<=\\\\))[ \t]*+%.* | (?<![\d ])[ ]*+%[ \t]*+(?=\n) )
    | [ \t]+ | (?s:.)
    """,
    re.VERBOSE | re.MULTILINE,
)
_STARRED = (r"\operatorname", r"\tag", r"\hspace")
_WORD = re.compile(r"\\[A-Za-z]+")


def tokens_of(latex: str) -> list[str]:
    """Without comments. A `%` that could be meant as a sign is no comment, and stays."""
    has_lines = "\n" in latex
    return [
        " " if match[0].isspace() else match[0]
        for match in _TOKEN.finditer(latex)
        if not (match["comment"] and has_lines)
    ]


def joined(tokens: Iterable[str]) -> str:
    pieces = [""]
    for token in tokens:
        # math-core reads a star as part of the command before it.
        runs_on = token[:1].isalpha() or (token == "*" and pieces[-1] not in _STARRED)
        if runs_on and _WORD.fullmatch(pieces[-1]):
            pieces.append(" ")
        pieces.append(token)
    return "".join(pieces)


class Reader:
    """Takes tokens from the front. What a command stands for is put back there, to be read next."""

    def __init__(self, tokens: list[str]) -> None:
        self._rest = tokens[::-1]

    def __bool__(self) -> bool:
        return bool(self._rest)

    def take(self) -> str:
        return self._rest.pop()

    def put_back(self, tokens: list[str]) -> None:
        self._rest += reversed(tokens)

    def peek(self) -> str:
        """The next token that is no space, or nothing."""
        return next((token for token in reversed(self._rest) if token != " "), "")

    def skip(self, *wanted: str) -> str:
        """Takes the next token if it is one of these."""
        if (token := self.peek()) not in wanted:
            return ""
        while self.take() == " ":
            pass
        return token

    def argument(self, of: str) -> list[str]:
        token = self.peek()
        if token in ("", "}"):
            raise ValueError(f"{of} lacks an argument")
        self.skip(token)
        return self.until("}") if token == "{" else [token]

    def option(self) -> list[str]:
        return self.until("]") if self.skip("[") else []

    def until(self, closing: str) -> list[str]:
        """The tokens up to `closing` outside any group, which is taken too."""
        tokens, depth = list[str](), 0
        while self and depth >= 0:
            token = self.take()
            if token == closing and not depth:
                return tokens
            depth += (token == "{") - (token == "}")
            tokens.append(token)
        raise ValueError(f'a closing "{closing}" is missing')
