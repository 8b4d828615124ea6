"""Numbers as a reader wants them: short, and never rounded onto the other side of a threshold."""

import math
from collections.abc import Sequence
from decimal import Decimal

EXACT = 12
"""Further digits are those of floating point, in which 0.30 − 0.28 is below 0.02."""


def number(value: float, digits: int = 4) -> str:
    """With that many significant digits. The digits before the point are all kept."""
    if value and 1e-7 <= abs(value) < 1e15:
        whole = math.floor(math.log10(abs(value))) + 1
        text = format(Decimal(f"{value:.{max(digits, whole)}g}"), "f")
    else:
        text = f"{value:.{digits}g}" if value else "0"
    return text.replace("-", "−", 1) if text.startswith("-") else text


def in_full(value: float) -> str:
    """With every digit that tells it from the next floating-point number."""
    return number(value, next(digits for digits in range(EXACT, 18) if rounded(value, digits) == value))


def together(numbers: Sequence[float | None], limits: Sequence[float] = ()) -> list[str]:
    """With the fewest digits, from three, that keep their order among themselves and the limits.

    None becomes an empty text.
    """
    # A limit sets no scale for noise: a p-value of 1e-20 is not 0 beside a limit of 0.05.
    noise = max(abs(each or 0) for each in numbers) * 10.0**-EXACT if all(limits) else 0
    numbers = [0.0 if each is not None and abs(each) < noise else each for each in numbers]
    digits = _digits_for([each for each in numbers if each is not None], limits)
    return ["" if each is None else number(each, digits) for each in numbers]


def _digits_for(own: Sequence[float], limits: Sequence[float]) -> int:
    fixed = [rounded(limit, EXACT) for limit in limits]

    def order(digits: int) -> list[int]:
        shown = [rounded(each, digits) for each in own]
        return [(one > other) - (one < other) for one in shown for other in (*shown, *fixed)]

    true = order(EXACT)
    return next(digits for digits in range(3, EXACT + 1) if order(digits) == true)


def rounded(value: float, digits: int) -> float:
    """As `number` shows it."""
    return float(number(value, digits).replace("−", "-"))
