"""LaTeX to MathML. Lint warns of exactly the formulas that the site can't render whole.

A formula goes through `macros` (the owner's and its own), then `dialect` (what KaTeX reads and the converter
doesn't), and then the converter, math-core.
"""

import re

from kb.model.formulas import converter, macros
from kb.model.formulas.macros import NO_MACROS, Macros
from kb.model.formulas.tokens import joined, tokens_of

# With none of these, the converter either renders a formula whole or refuses it.
_NEEDS_CARE = re.compile(r"%|\\(?:\\|newline|begin|text|emph|underbar|eqref|operatorname)")


def to_mathml(latex: str, *, display: bool, macros: Macros = NO_MACROS) -> str:
    """Raises ValueError, with the cause, for a formula that can't be rendered whole."""
    latex = without_macros(latex, macros)
    if not _NEEDS_CARE.search(latex):
        try:
            return converter.convert(latex, display=display)
        except ValueError:
            pass
    from kb.model.formulas import dialect

    return dialect.to_mathml(latex, display=display)


def to_plain_latex(latex: str, macros: Macros = NO_MACROS) -> str:
    r"""The formula without macros, for a TeX document. Raises ValueError unless all of it is plain math.

    That leaves out `\input` and its like, wherever they stand.
    """
    latex = without_macros(latex, macros)
    converter.convert(latex, display=False)
    return latex


def without_macros(latex: str, defined: Macros) -> str:
    """Raises ValueError if they can't be expanded within the limits."""
    converter.check_size(latex)
    if not macros.may_expand(latex, defined):
        return latex
    return joined(macros.expanded(tokens_of(latex), defined))
