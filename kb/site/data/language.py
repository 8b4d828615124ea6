"""The words of one language, with the phrases made from them."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from kb.site.phrases import Phrases
from kb.site.words import words


class Language(NamedTuple):
    code: str
    words: Mapping[str, str]
    phrases: Phrases


@cache
def language_of(code: str) -> Language:
    table = words(code)
    return Language(code, table, Phrases(table))
