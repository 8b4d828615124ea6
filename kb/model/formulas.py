"""LaTeX to MathML. Lint warns of exactly the formulas that the site can't render."""

import re
from functools import cache

from math_core import LatexError, LatexToMathML

# math-core prints the optional spacing of a line break, as in \\[1mm], as text.
_ROW_SPACING = re.compile(r"\\\\\[\s*-?[\d.]+\s*[a-z]{2}\s*\]")


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def to_mathml(latex: str, *, display: bool) -> str:
    """Raises ValueError, with the cause, when the formula isn't valid."""
    try:
        return _converter().convert_with_local_state(_ROW_SPACING.sub(r"\\\\", latex), displaystyle=display)
    except LatexError as error:
        raise ValueError(re.sub(r"^\S*\d+: ", "", str(error)).rstrip(".")) from None
