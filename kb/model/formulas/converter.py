"""math-core, behind limits."""

import re
from functools import cache, lru_cache

from math_core import LatexError, LatexToMathML

# math-core recurses without a bound, and about 4,000 levels overflow the stack and end the process.
MAX_LENGTH = 5000
MOST_GROUPS = 1000
# Its own macros could multiply those limits, so kb expands each macro itself.
_DEFINITION = re.compile(r"\\(?:[gex]?def|(?:future)?let|(?:new|renew|provide)command)(?![A-Za-z])")


def check_size(latex: str) -> None:
    if len(latex) > MAX_LENGTH or latex.count("{") > MOST_GROUPS:
        raise ValueError(f"it has over {MAX_LENGTH:,} characters or {MOST_GROUPS:,} groups")


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def convert(latex: str, *, display: bool) -> str:
    """Raises ValueError, with the cause."""
    check_size(latex)
    if definition := _DEFINITION.search(latex):
        raise ValueError(rf"{definition[0]} isn't supported: use \newcommand, or `macros` in kb.yaml")
    try:
        return _converter().convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise ValueError(re.sub(r"^\S*\d+: ", "", str(error)).rstrip(".")) from None


@lru_cache(maxsize=4096)
def accepts(latex: str) -> bool:
    try:
        convert(latex, display=False)
    except ValueError:
        return False
    return True
