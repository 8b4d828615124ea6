"""math-core, behind limits."""

import re
from functools import cache, lru_cache

from math_core import LatexError, LatexToMathML

# math-core recurses without a bound, and about 4,000 levels overflow the stack and end the process.
MAX_LENGTH = 5000
MOST_GROUPS = 1000
# Its own macros could multiply those limits, so kb expands each macro itself.
_DEFINITION = re.compile(r"\\(?:[gex]?def|(?:future)?let|(?:new|renew|provide)command)(?![A-Za-z])")
_NARROW = {"\u0302": "ˆ", "\u0303": "˜", "\u030c": "ˇ"}
_ACCENT = re.compile(
    '(?P<letter><mi>[^<]</mi>)<mo stretchy="true">(?P<wide>[\u0302\u0303\u030c])</mo>'
    '|<mo stretchy="true">(?P<line>\u0332)</mo>|<mo stretchy="false">\u20d7</mo>'
)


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
        mathml = _converter().convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise ValueError(re.sub(r"^\S*\d+: ", "", str(error)).rstrip(".")) from None
    return _ACCENT.sub(_with_width, mathml) if "accent" in mathml else mathml


def _with_width(match: re.Match[str]) -> str:
    """Chromium draws an accent that has no width beside its letter. text.css styles these two classes."""
    if match["wide"]:
        return f'{match["letter"]}<mo stretchy="false">{_NARROW[match["wide"]]}</mo>'
    if match["line"]:
        return f'<mo stretchy="true" class="kb-math-line">{match["line"]}</mo>'
    return '<mo stretchy="false" class="kb-math-arrow">→</mo>'


@lru_cache(maxsize=4096)
def accepts(latex: str) -> bool:
    try:
        convert(latex, display=False)
    except ValueError:
        return False
    return True
