"""The English that kb itself wrote into a record or a reason, in the site's language.

wording/phrases.yaml lists each phrase under its English. `{}` stands for a name or a number, and `{*}` for
any text. What is not listed stays as it is.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from markupsafe import Markup, escape

_PREFIX = "phrase."
_CODE = re.compile(r"`([^`]+)`")
_LONGEST = 400
"""Nothing that kb writes is longer, and a pattern is slow to refuse a long text."""


class Phrases:
    def __init__(self, words: Mapping[str, str]) -> None:
        listed = {key.removeprefix(_PREFIX): text for key, text in words.items() if key.startswith(_PREFIX)}
        self._fixed = {english: text for english, text in listed.items() if "{" not in english}
        self._patterns = [(_pattern(english), text) for english, text in listed.items() if "{" in english]
        self.text = lru_cache(4096)(self._text)

    def html(self, english: str) -> Markup:
        return with_code(self.text(english))

    def _text(self, english: str) -> str:
        if english in self._fixed or len(english) > _LONGEST:
            return self._fixed.get(english, english)
        for pattern, text in self._patterns:
            if match := pattern.fullmatch(english):
                return text.format(*match.groups())
        return english


def with_code(text: str) -> Markup:
    """Plain text, in which backticks mark code."""
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(text))))


def _pattern(english: str) -> re.Pattern[str]:
    return re.compile(re.escape(english).replace(r"\{\*\}", "(.+?)").replace(r"\{\}", r"(\S+)"))
