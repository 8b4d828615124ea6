"""Environments that math-core lacks, as those that it has."""

import re
from collections.abc import Callable

from kb.model.formulas.tokens import Reader, joined

_RENAMED = {
    "split": "aligned",
    "alignedat": "aligned",
    "alignat": "align",
    "alignat*": "align*",
    "flalign": "align",
    "flalign*": "align*",
    "eqnarray": "darray",
    "eqnarray*": "darray",
    # In `equation`, math-core drops a line break.
    "equation": "gather",
    "equation*": "gather*",
    "displaymath": "gather*",
}
_NUMBERED = re.compile(r"(?:align|gather|multline)\*?")
_MATRIX = re.compile(r"(?P<brackets>[pbBvV]?)(?:(?P<small>small)matrix|matrix\*)")
_BRACKETS = {"": "..", "p": "()", "b": "[]", "B": (r"\{", r"\}"), "v": "||", "V": (r"\|", r"\|")}
_MOST_COLUMNS = 30

_DIAGRAM = re.compile(r"\\begin\{CD\}(.*?)\\end\{CD\}", re.DOTALL)
_LABEL = r"((?>\\[A-Za-z]+|\{[^{}]*\}|[^@{}])*?)"
_ARROW = re.compile(rf"@(?:([<>VA]){_LABEL}\1{_LABEL}\1|[=|.])")


def opened(name: str, reader: Reader, styled: Callable[[str], str]) -> tuple[str, str, bool]:
    """What opens it, what closes it, and whether its rows can have tags. Takes its arguments."""
    target, arguments = _RENAMED.get(name, name), ""
    if matrix := _MATRIX.fullmatch(name):
        columns = (joined(reader.option()) if not matrix["small"] else "") or "c"
        size = styled("font-size:70%") if matrix["small"] else ""
        left = _BRACKETS[matrix["brackets"]][0]
        return rf"{{{size}\left{left}\begin{{array}}{{{columns * _MOST_COLUMNS}}}", closing(name), False
    if target in ("aligned", "gathered", "array") and reader.peek() == "[":
        start = [reader.take() for _ in range(3) if reader]
        reader.put_back([] if "".join(start) in ("[t]", "[b]", "[c]") else start)
    if name.startswith("eqnarray"):
        arguments = "{rcl}"
    elif name.rstrip("*").endswith("at"):
        reader.argument(name)
    return rf"\begin{{{target}}}{arguments}", closing(name), bool(_NUMBERED.fullmatch(target))


def closing(name: str) -> str:
    if matrix := _MATRIX.fullmatch(name):
        return rf"\end{{array}}\right{_BRACKETS[matrix['brackets']][1]}}}"
    return rf"\end{{{_RENAMED.get(name, name)}}}"


def without_diagrams(latex: str) -> str:
    """A commutative diagram is a matrix with arrows in every other row and column."""
    return _DIAGRAM.sub(lambda found: rf"\begin{{matrix}}{_ARROW.sub(_arrow, found[1])}\end{{matrix}}", latex)


def _arrow(match: re.Match[str]) -> str:
    mark, first, second = match[0][1], match[2], match[3]
    if mark in "<>":
        return rf"&\x{'left' if mark == '<' else 'right'}arrow[{{{second}}}]{{{first}}}&"
    if mark in "VA":
        left, right = (rf"{{\scriptstyle {label}}}" for label in (first, second))
        arrow = r"\Big\downarrow" if mark == "V" else r"\Big\uparrow"
        return rf"\phantom{right}{left}{arrow}{right}\phantom{left}&&"
    return {"=": r"&\xlongequal{}&", "|": r"\Big\Vert&&", ".": "&&"}[mark]
