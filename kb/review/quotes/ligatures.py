"""Ligatures that a PDF's font doesn't name, so that its text has `e�cient` for `efficient`."""

import re

from kb.review.quotes.letters import UNKNOWN, Letters

# `�ve` may be `−ve`, so it isn't taken for a number.
_IN_A_WORD = re.compile(r"((?<=[A-Za-z])(?:ff[il]?|f[il])|f[il](?!ve\b)(?=[a-z]{2}))")


def with_unnamed_ligatures(piece: Letters, text: Letters) -> Letters:
    """The piece, with `�` for each ligature that the text has so in the first passage like it."""
    parts = _IN_A_WORD.split(piece.original)
    patterns = (
        f"({part}|{UNKNOWN})" if n % 2 else re.escape(Letters(part).text) for n, part in enumerate(parts)
    )
    if match := re.search("".join(patterns), text.text):
        parts[1::2] = match.groups()
    return Letters("".join(parts))
