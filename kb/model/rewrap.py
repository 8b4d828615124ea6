"""Whether two Markdown texts differ only in where their lines are wrapped. In doubt, they differ."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it.token import Token

_GAP = re.compile(r"[ \n]+")
# Chinese and Japanese, with their punctuation. Korean puts spaces between words.
_UNSPACED = re.compile("[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60\U00020000-\U0003ffff]")
# In a formula, `%` hides the rest of its line, `\` takes the next character, and a blank line ends it.
_LINES_MATTER = re.compile(r"%|\\\n|\n\s*\n")
_MARKUP = "\0"
"""Holds the place of inline markup. Markdown lets no text contain it."""


def is_rewrap(before: str, after: str) -> bool:
    """The same characters, in the same blocks, with the same markup. This is an equivalence relation."""
    if before == after:
        return True
    return _GAP.sub("", before) == _GAP.sub("", after) and _unwrapped(before) == _unwrapped(after)


@lru_cache(maxsize=1024)
def _unwrapped(text: str) -> object:
    """All that the rendering depends on. Where that isn't sure, the text itself."""
    from kb.model.prose.parser import parser

    deepest = parser().options["maxNesting"] - 1
    blocks: list[object] = []
    for token in parser().parse(text):
        # The parser drops what is nested too deeply.
        if token.level >= deepest:
            return text
        blocks.append(_inline(token.children) if token.children else _markup(token))
    return blocks


def _markup(token: "Token") -> tuple[Any, ...]:
    if token.type == "span" and not _LINES_MATTER.search(token.content):
        return token.meta["span"].kind, _GAP.sub(" ", token.meta["span"].body)
    return token.type, token.markup, token.info, token.attrs, token.content, token.hidden


def _inline(tokens: "list[Token]") -> object:
    text, markup = [], []
    for token in tokens:
        if token.type == "text":
            text.append(token.content)
        elif token.type == "softbreak":
            text.append("\n")
        else:
            text.append(_MARKUP)
            markup.append(_markup(token))
    return _GAP.sub(_joint, "".join(text)), markup


def _joint(gap: re.Match[str]) -> str:
    """What white space stands for. Where Chinese meets another script, a break may or may not be a space."""
    neighbours = gap.string[gap.start() - 1 : gap.start()] + gap.string[gap.end() : gap.end() + 1]
    unspaced = len(_UNSPACED.findall(neighbours))
    if unspaced == 1 or (unspaced == 2 and "\n" in gap[0]):
        return ""
    return " "
