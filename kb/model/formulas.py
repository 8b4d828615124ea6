"""LaTeX to MathML. Lint warns of exactly the formulas that the site can't render."""

import re
from functools import cache

from math_core import LatexError, LatexToMathML

# math-core prints the optional spacing of a line break, as in \\[1mm], as text.
_ROW_SPACING = re.compile(r"\\\\\[\s*-?[\d.]+\s*[a-z]{2}\s*\]")

# math-core recurses without a bound, and about 4,000 levels overflow the stack and end the process.
# These limits keep well under that. A macro could multiply them.
MAX_LENGTH = 5000
MOST_GROUPS = 1000
_DEFINITION = re.compile(r"\\(?:[gex]?def|(?:future)?let|(?:new|renew|provide)command)(?![A-Za-z])")


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def to_mathml(latex: str, *, display: bool) -> str:
    """Raises ValueError, with the cause, when the formula isn't valid."""
    if len(latex) > MAX_LENGTH or latex.count("{") > MOST_GROUPS:
        raise ValueError(f"it has over {MAX_LENGTH:,} characters or {MOST_GROUPS:,} groups")
    if definition := _DEFINITION.search(latex):
        raise ValueError(f"{definition[0]} defines a macro, which a card can't")
    try:
        return _converter().convert_with_local_state(_ROW_SPACING.sub(r"\\\\", latex), displaystyle=display)
    except LatexError as error:
        raise ValueError(re.sub(r"^\S*\d+: ", "", str(error)).rstrip(".")) from None
