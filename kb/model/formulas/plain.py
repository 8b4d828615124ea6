"""A formula as one line of Unicode, for places that can't show MathML."""

import re
from html.parser import HTMLParser

from kb.model.formulas import to_mathml
from kb.model.formulas.macros import NO_MACROS, Macros

_RAISED = dict(zip("0123456789+−=()inTk⊤′″*∗∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿᵀᵏᵀ′″**°", strict=True))
_LOWERED = dict(zip("0123456789+−=()aeijkmnoptx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₒₚₜₓ", strict=True))
_ACCENTS = dict(
    zip("ˆ¯˜˙¨ˇ˘´→\u0332", "\u0302\u0304\u0303\u0307\u0308\u030c\u0306\u0301\u20d7\u0305", strict=True)
)
_SPACED = frozenset("=≠<>≤≥≈∼≃≡∝∈∉⊂⊆→←↦⇒⇔⟹∧∨≔≪≫")
_INVISIBLE = re.compile("[\u2062-\u2064\ufe00-\ufe0f\u200b]")


def to_text(latex: str, macros: Macros = NO_MACROS) -> str:
    r"""`\hat p_1 \ge \alpha^2` gives `p̂₁ ≥ α²`. A formula that can't be rendered stays as it is."""
    try:
        mathml = to_mathml(latex, display=r"\tag" in latex, macros=macros)
    except ValueError:
        return " ".join(latex.split())
    writer = _Writer()
    writer.feed(mathml)
    return " ".join("".join(writer.children[0]).split())


class _Writer(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.children: list[list[str]] = [[]]
        self._attributes: list[dict[str, str | None]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.children.append([])
        self._attributes.append(dict(attrs))

    def handle_data(self, data: str) -> None:
        self.children[-1].append(_INVISIBLE.sub("", data).replace("\u2061", " "))

    def handle_endtag(self, tag: str) -> None:
        parts = self.children.pop()
        self.children[-1].append(_written(tag, parts, self._attributes.pop()))


def _written(tag: str, parts: list[str], attributes: dict[str, str | None]) -> str:
    match tag, parts:
        case "mover", [base, accent] if attributes.get("accent"):
            return base + _ACCENTS.get(accent.strip(), accent)
        case "munder", [base, _] if attributes.get("accentunder"):
            return base
        case "msub" | "munder", [base, below]:
            return base + _script(below, "_", _LOWERED)
        case "msup" | "mover", [base, above]:
            return base + _script(above, "^", _RAISED)
        case "msubsup" | "munderover", [base, below, above]:
            return base + _script(below, "_", _LOWERED) + _script(above, "^", _RAISED)
        case "mfrac", [above, below]:
            return (
                f"{above}, {below}" if attributes.get("linethickness") else f"{_held(above)}/{_held(below)}"
            )
        case "mroot", [base, index]:
            return f"{_script(index, '^', _RAISED)}√{_held(base)}"
        case "msqrt", _:
            return f"√{_held(''.join(parts))}"
        case "mtable", _:
            return "; ".join(row.strip() for row in parts if row.strip())
        case "mtr", _:
            return " ".join(parts)
        case "mo", [sign] if sign in _SPACED:
            return f" {sign} "
        case "mspace", _:
            return "" if (attributes.get("width") or "-").startswith("-") else " "
        case "mphantom", _:
            return ""
    return "".join(parts)


def _script(text: str, mark: str, small: dict[str, str]) -> str:
    text = re.sub(r" (?=\W)|(?<=\W) ", "", text.strip())
    return "".join(small[each] for each in text) if set(text) <= small.keys() else mark + _held(text)


def _held(text: str) -> str:
    text = text.strip()
    return text if len(text) == 1 or text.replace(".", "").isdigit() else f"({text})"
