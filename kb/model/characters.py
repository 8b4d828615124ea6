"""Characters that a reader can't see, and that therefore must not tell two texts apart."""

import re
from unicodedata import category

ZERO_WIDTH = "\u200b\u2060\ufeff"
"""They come along with pasted text. Joiners are not among them: they change how some scripts are drawn."""
MOST_MARKS = 1000

_ZERO_WIDTH = re.compile(f"[{ZERO_WIDTH}]")
_SIGNS = re.compile(r"[^\w\s\x00-\x7f]{9,}")


def visible(text: str) -> str:
    return _ZERO_WIDTH.sub("", text)


def piles_up_marks(text: str) -> bool:
    """Whether it has a run of combining marks that no script needs. Normalizing one takes quadratic time."""
    return len(text) > MOST_MARKS and any(
        sum(category(sign)[0] == "M" for sign in run) > MOST_MARKS for run in _SIGNS.findall(text)
    )
