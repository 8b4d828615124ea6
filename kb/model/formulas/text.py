r"""`\text{…}` with math inside, which math-core doesn't read, as runs of text between the math."""

import string

from kb.model.formulas.commands import SIZES
from kb.model.formulas.converter import accepts
from kb.model.formulas.tokens import Reader, joined

FONTS = frozenset(
    (r"\text", r"\textbf", r"\textit", r"\textrm", r"\textsf", r"\texttt", r"\textsc", r"\emph")
)
MOST_NESTED = 50

_SWITCHES = {f"\\{font}": rf"\text{font}" for font in ("bf", "it", "rm", "sf", "tt", "sc")}
_ACCENTS = frozenset(f"\\{mark}" for mark in "'`\"^~=.uvHrcdbk")
_MATH = {"$": "$", r"\(": r"\)"}
# How many arguments come before the one that is text.
_AROUND_TEXT = {
    **dict.fromkeys((r"\underline", r"\phantom", r"\hphantom", r"\vphantom", r"\smash"), 0),
    **dict.fromkeys((r"\fbox", r"\textcircled", r"\reflectbox", r"\sout"), 0),
    r"\textcolor": 1,
    r"\colorbox": 1,
    r"\raisebox": 1,
    r"\fcolorbox": 2,
}
_ESCAPED = {"\\": r"\textbackslash", "~": r"\textasciitilde", "^": r"\textasciicircum", " ": "\\ "}


def verbatim(text: str) -> list[str]:
    escaped = (_ESCAPED.get(each, f"\\{each}" if each in "#$%&_{}" else each) for each in text)
    return [r"\texttt", "{", *escaped, "}"]


class Run(str):
    """A finished piece of text, which goes to the converter as it is."""

    __slots__ = ()


def as_math(fonts: tuple[str, ...], tokens: list[str]) -> list[str]:
    """One group, in which only each `Run` is text."""
    if len(fonts) > MOST_NESTED:
        raise ValueError(f"its text is nested over {MOST_NESTED} deep")
    reader, done, run = Reader(tokens), list[str](), list[str]()

    def add(*math: str) -> None:
        if run:
            commands = [font for font in fonts if font != r"\text"] or [r"\text"]
            done.append(Run("{".join([*commands, joined(run)]) + "}" * len(commands)))
            run.clear()
        done.extend(math)

    while reader:
        token = reader.take()
        if token in _MATH:
            add("{", r"\textstyle", *reader.until(_MATH[token]), "}")
        elif token in (r"\ensuremath", r"\boxed"):
            add(token, "{", *reader.argument(token), "}")
        elif token in FONTS:
            add(*as_math((*fonts, token), reader.argument(token)))
        elif token in _SWITCHES:
            add()
            fonts = (*fonts, _SWITCHES[token])[-MOST_NESTED:]
        elif token in _AROUND_TEXT:
            for index in range(_AROUND_TEXT[token] + 1):
                argument = reader.argument(token)
                inside = as_math((*fonts, r"\text"), argument) if index == _AROUND_TEXT[token] else argument
                add(*([] if index else [token]), "{", *inside, "}")
        elif token in (r"\color", r"\hspace", "^", "_") and reader.peek() == "{":
            add(token, "{", *reader.argument(token), "}")
        elif token == "{":
            add(*as_math((*fonts, r"\text"), reader.until("}")))
        elif token == "%":
            run.append(r"\%")
        elif token == " " and run and run[-1][0] == "\\" and not run[-1][1:].isalpha():
            # math-core would drop this space, as TeX does only after a word.
            run.append("\\ ")
        elif token in _ACCENTS:
            run += [token, "{", *reader.argument(token), "}"]
        elif token == r"\char":
            run += verbatim(character(reader))[2:-1]
        elif token == "\\\\" or token in SIZES or token.startswith(r"\verb") or _is_math_symbol(token):
            add(token)
        else:
            run.append(token)
    add()
    return ["{", *done, "}"]


def character(reader: Reader) -> str:
    r"""What follows `\char`: a number in decimal, in octal after `'`, or in hexadecimal after `"`."""
    base, digits = {"": 10, "'": 8, '"': 16}[reader.skip("'", '"')], ""
    allowed = {8: string.octdigits, 10: string.digits, 16: string.hexdigits}[base]
    while len(digits) < 5 and (digit := reader.skip(*allowed)):
        digits += digit
    if not digits or not chr(int(digits, base)).isprintable():
        raise ValueError(r"\char needs the number of a character")
    return chr(int(digits, base))


def _is_math_symbol(token: str) -> bool:
    return token[0] == "\\" and not accepts(rf"\text{{{token}}}") and accepts(token)
