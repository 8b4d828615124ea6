"""Rewriting what KaTeX reads into what math-core reads. What can't be rewritten is refused, never dropped."""

import re
from dataclasses import dataclass

from kb.model.formulas import environments, text
from kb.model.formulas.commands import COMMANDS, SIZES
from kb.model.formulas.converter import accepts, convert
from kb.model.formulas.macros import expanded
from kb.model.formulas.tokens import Reader, joined, tokens_of

_LENGTH = re.compile(r"\s*-?(?:\d+\.?\d*|\.\d+)\s*[a-z]{2}\s*")
_COLOUR = re.compile(r"#?(?P<hex>[0-9a-fA-F]{6})|#(?P<short>[0-9a-fA-F]{3})|[A-Za-z]+")
_SIZED = re.compile(r"\\(?:left|middle|right|[bB]igg?[lmr]?)")
_ANGLES = {"<": r"\langle", r"\lt": r"\langle", ">": r"\rangle", r"\gt": r"\rangle"}
_BOXES = {
    r"\textcircled": "border:0.05em solid;border-radius:1em;padding:0.15em 0.25em;font-size:85%",
    r"\sout": "background:linear-gradient(currentColor 0 0) 0/100% 1px no-repeat;print-color-adjust:exact",
    r"\reflectbox": "transform:scaleX(-1)",
    r"\mathreflectbox": "transform:scaleX(-1)",
}
# math-core has no command for a style or for a tag that isn't ASCII. A colour and a number hold their places.
_STYLE = re.compile(r'style="color:#0A0([0-9A-F]{3});?"', re.IGNORECASE)
_TAG = re.compile(r'(<mtd style="width: [^"]*text-align[^"]*">)<mtext>(?:(\d+)|\(\d+\))</mtext>')


@dataclass
class _Group:
    start: int
    closing: str = ""
    """What ends an environment. Any other group has no rows of its own."""
    is_numbered: bool = False
    has_break: bool = False


def to_mathml(latex: str, *, display: bool) -> str:
    return _Rewriter(expanded(tokens_of(environments.without_diagrams(latex)), COMMANDS), display).mathml()


class _Rewriter:
    def __init__(self, tokens: list[str], display: bool) -> None:
        self._reader, self._display = Reader(tokens), display
        self._done: list[str] = []
        self._groups = [_Group(0)]
        self._styles: list[str] = []
        self._tags: list[str] = []
        self._row_has_tag = self._is_tagged = False

    def mathml(self) -> str:
        while self._reader:
            self._step(self._reader.take())
        self._end_row()
        if self._groups[0].has_break or self._is_tagged:
            rows = "gather*" if self._is_tagged else "gathered"
            self._done = [rf"\begin{{{rows}}}", *self._done, rf"\end{{{rows}}}"]
        return _TAG.sub(
            self._tag, _STYLE.sub(self._style, convert(joined(self._done), display=self._display))
        )

    def _style(self, match: re.Match[str]) -> str:
        index = int(match[1], 16)
        return f'style="{self._styles[index]}"' if index < len(self._styles) else match[0]

    def _tag(self, match: re.Match[str]) -> str:
        """The page counts the equations that have no tag, as one formula can't."""
        number = '<mtext><span class="kb-math-number"></span></mtext>'
        return match[1] + (self._tags[int(match[2])] if match[2] else number)

    def _step(self, token: str) -> None:
        reader = self._reader
        if isinstance(token, text.Run):
            self._done.append(token)
        elif token in text.FONTS:
            reader.put_back(text.as_math((token,), reader.argument(token)))
        elif token == "{":
            self._open(token)
        elif token == "}":
            self._close(token)
        elif _SIZED.fullmatch(token):
            delimiter = joined(reader.argument(token))
            {r"\left": self._open, r"\right": self._close}.get(token, self._done.append)(
                f"{token} {_ANGLES.get(delimiter, delimiter)} "
            )
        elif token == r"\begin":
            opening, closing, is_numbered = environments.opened(self._word(token), reader, self._styled)
            self._done.append(opening)
            self._groups.append(_Group(len(self._done), closing, is_numbered))
        elif token == r"\end":
            self._end(self._word(token))
        elif token == "\\\\":
            self._break()
        elif token == r"\tag":
            self._add_tag()
        elif (meaning := self._meaning(token)) is not None:
            reader.put_back(meaning)
        else:
            self._done.append(self._symbol(token))

    def _symbol(self, token: str) -> str:
        if token == "%" and joined(self._done[-1:]).isdigit():
            return r"\%"
        if token.lstrip().startswith("%"):
            raise ValueError(
                r"a bare % hides the rest of its line: write \%, or give the comment its own line"
            )
        if token in (r"\ref", r"\eqref"):
            raise ValueError(
                rf"{token} can't reach another formula: number that with \tag, and type the number"
            )
        is_text = token.startswith(r"\text") or not token.isascii()
        return (
            rf"\text{{{token}}}"
            if is_text and not accepts(token) and accepts(rf"\text{{{token}}}")
            else token
        )

    def _word(self, command: str) -> str:
        return joined(self._reader.argument(command)).strip()

    def _open(self, token: str) -> None:
        self._done.append(token)
        self._groups.append(_Group(len(self._done)))

    def _close(self, token: str) -> None:
        if len(self._groups) == 1 or self._groups[-1].closing:
            raise ValueError(f'"{token.split()[0]}" closes nothing')
        # Outside an environment, math-core drops a line break.
        if (group := self._groups.pop()).has_break:
            self._done[group.start :] = [r"\begin{gathered}", *self._done[group.start :], r"\end{gathered}"]
        self._done.append(token)

    def _end(self, name: str) -> None:
        if self._groups[-1].closing != environments.closing(name):
            raise ValueError(rf"\end{{{name}}} closes nothing")
        if self._groups[-1].is_numbered:
            self._end_row()
        self._done.append(self._groups.pop().closing)

    def _break(self) -> None:
        """The room that `\\\\[2mm]` asks for is left to the page."""
        reader, group = self._reader, self._groups[-1]
        if reader and (following := reader.take()) != "*":
            reader.put_back([following])
        if reader.skip("["):
            start = [reader.take() for _ in range(12) if reader]
            end = start.index("]") if "]" in start else 0
            reader.put_back(start[end + 1 :] if _LENGTH.fullmatch("".join(start[:end])) else ["[", *start])
        if reader.peek() in ("", r"\end"):
            return
        if group.is_numbered or len(self._groups) == 1:
            self._end_row()
        group.has_break = True
        self._done.append("\\\\")

    def _add_tag(self) -> None:
        bare, label = self._reader.skip("*"), self._reader.argument(r"\tag")
        if self._row_has_tag or not self._display or r"\tag" in label:
            raise ValueError(r"\tag needs a displayed formula, and a line can have only one")
        label = [r"\text", "{", *(label if bare else ["(", *label, ")"]), "}"]
        self._tags.append(re.sub("</?math[^>]*>", "", _Rewriter(label, False).mathml()))
        self._row_has_tag = True

    def _end_row(self) -> None:
        """A tag goes to the end of its row, from however deep it stood."""
        if self._row_has_tag:
            self._done.append(rf"\tag*{{{len(self._tags) - 1}}}")
            self._is_tagged |= len(self._groups) == 1
        self._row_has_tag = False

    def _styled(self, style: str) -> str:
        """A switch, which holds to the end of its group."""
        self._styles.append(style)
        return text.Run(rf"\color[HTML]{{0A0{len(self._styles) - 1:03X}}}")

    def _colour(self, command: str) -> str:
        colour = _COLOUR.fullmatch(name := self._word(command))
        if not colour:
            raise ValueError(f'"{name}" is no colour')
        return f"#{colour['hex'] or colour['short']}" if colour.lastgroup else name

    def _meaning(self, token: str) -> list[str] | None:
        """What to read in place of a command and its arguments."""
        reader = self._reader

        def group(*switches: str) -> list[str]:
            return ["{", *switches, *reader.argument(token), "}"]

        match token:
            case _ if token in SIZES:
                return [self._styled(f"font-size:{SIZES[token]}%")]
            case _ if token in _BOXES:
                return group(self._styled(_BOXES[token]))
            case _ if token.startswith(r"\verb") and not token[1:].isalpha():
                return text.verbatim(token.removeprefix(r"\verb").removeprefix("*")[1:-1])
            case r"\color" if reader.peek() != "[":
                known = rf"\color{{{(colour := self._colour(token))}}}"
                return [text.Run(known) if accepts(known) else self._styled(f"color:{colour}")]
            case r"\textcolor":
                model = ["[", *reader.option(), "]"] if reader.peek() == "[" else []
                return group(r"\color", *model, *group())
            case r"\colorbox" | r"\fcolorbox":
                border = f"border:0.05em solid {self._colour(token)};" if token == r"\fcolorbox" else ""
                style = self._styled(f"{border}background:{self._colour(token)};color:black;padding:0.25em")
                return ["{", style, r"\text", *group(), "}"]
            case r"\fbox":
                return [r"\boxed", "{", r"\text", *group(), "}"]
            case r"\rule":
                reader.option()
                width, height = self._length(token), self._length(token)
                style = self._styled(f"background:currentColor;padding:{height} {width} 0 0")
                return ["{", style, *tokens_of(r"\hspace{0em}"), "}"]
            case r"\smash" | r"\ensuremath":
                reader.option()
                return group()
            case r"\label" | r"\vspace":
                reader.argument(token)
                return []
            case r"\above":
                self._length(token)
                return [r"\over"]
            case r"\hspace" if reader.skip("*"):
                return [token]
            case r"\mskip" | r"\mkern" | r"\kern" | r"\hskip" if reader.peek() == "{":
                return [token, " ", *reader.argument(token), " "]
            case r"\char":
                return [r"\text", *text.verbatim(text.character(reader))[1:]]
            case r"\not" if not accepts(rf"\not {reader.peek()}"):
                while reader.skip(r"\!"):
                    pass
                return [token] if accepts(rf"\not {reader.peek()}") else [r"\cancel"]
            case r"\mathop":
                return self._operator(group(), has_limits=False)
            case r"\operatorname":
                star, name = reader.skip("*"), group()
                written = f"{token}{star}{joined(name)}"
                if "-" not in name and accepts(written) and reader.peek() not in (r"\limits", r"\nolimits"):
                    return [text.Run(written)]
                name = [text.Run(r"\text{-}") if each == "-" else each for each in name]
                return self._operator([r"\mathrm", *name], has_limits=bool(star) and self._display)
        return None

    def _length(self, command: str) -> str:
        if not _LENGTH.fullmatch(length := self._word(command)):
            raise ValueError(f'"{length}" is no length')
        return length.replace(" ", "")

    def _operator(self, body: list[str], *, has_limits: bool) -> list[str]:
        reader = self._reader
        if asked := reader.skip(r"\limits", r"\nolimits"):
            has_limits = asked == r"\limits"
        while has_limits and (script := reader.skip("_", "^")):
            limit = reader.argument(script)
            if reader.peek() == "{" and not accepts(joined(limit)):
                limit += ["{", *reader.argument(script), "}"]
            body = [r"\underset" if script == "_" else r"\overset", "{", *limit, "}", "{", *body, "}"]
        return [text.Run(r"\mathop"), "{", *body, "}"]
