"""Slips that people make when typing LaTeX and Chinese into YAML, each named by its cause."""

import re
from collections.abc import Iterator
from typing import Any
from unicodedata import name

import yaml

from kb.model.characters import ZERO_WIDTH
from kb.model.findings import Finding, Level, Rule
from kb.store.document import Document

SYNTAX = Rule("yaml-syntax", Level.STRUCTURAL, "The file is not valid YAML.")
MERGE_CONFLICT = Rule("merge-conflict", Level.STRUCTURAL, "The file still holds git's conflict markers.")
LATEX_IN_QUOTES = Rule(
    "latex-in-double-quotes",
    Level.STRUCTURAL,
    r"Within double quotes YAML reads a backslash as an escape, so `\tau` becomes a tab and `au`.",
)
TEXT_CUT = Rule(
    "text-cut",
    Level.WARNING,
    "In unquoted text, a `#` after a space starts a comment and YAML drops the rest of the line.",
)
FULL_WIDTH = Rule(
    "full-width-punctuation",
    Level.STRUCTURAL,
    "A Chinese keyboard's colon or comma stands where YAML needs the ASCII one.",
)
FALSE_SPACE = Rule(
    "false-space",
    Level.STRUCTURAL,
    "A no-break or zero-width space, as pasted text has, stands where YAML needs a plain one.",
)

FULL_WIDTH_MARKS = {
    "：": ("colon", ": "),
    "，": ("comma", ", "),
    "、": ("enumeration comma", ", "),
    "；": ("semicolon", ", "),
    "【": ("bracket", "["),
    "［": ("bracket", "["),
    "\u3000": ("space", " "),
}
_QUOTE_HINT = "use single quotes or a `|` block"

_CUT = re.compile(r" #(?:[^\s#]| of | \d)")
_SPACES = "\xa0\u2000-\u200a\u202f\u205f\u3000"
_FALSE_SPACE = re.compile(rf"(?: *+| *+-| *+(?:- )?[\w.-]++:)([{_SPACES}]|[{ZERO_WIDTH}](?= ))(?=\s*+\S)")
"""In the indentation, after a list's dash, or after a key's colon."""

# `\n` is usually a line break, so it counts only where it spells a LaTeX command.
_ESCAPE = re.compile(
    r"\\(?:(?P<latex>[abefrtv][A-Za-z]+|[LNP_][A-Za-z]*"
    r"|n(?:u|e|i|eq|eg|ot|otin|abla|mid|leq|geq|orm|ewline|onumber|exists|earrow|subseteq)(?![A-Za-z]))|.)",
    re.DOTALL,
)


def full_width(mark: str) -> tuple[str, str]:
    """The message and the hint for a full-width mark."""
    called, ascii_form = FULL_WIDTH_MARKS[mark]
    return f"full-width {called} `{mark}` (U+{ord(mark):04X})", f"type `{ascii_form}` instead"


def looks_like_a_slip(text: str) -> bool:
    """Whether a text needs quotes, though YAML doesn't ask for them."""
    return "：" in text or "，" in text or bool(_FALSE_SPACE.match(text))


def merge_conflict(document: Document) -> Finding | None:
    if "<<<<<<<" in document.text or ">>>>>>>" in document.text:
        for number, line in enumerate(document.lines):
            if line.startswith(("<<<<<<<", ">>>>>>>")):
                place = document.at(number, 0, 7)
                return MERGE_CONFLICT.at(
                    place, "unresolved merge conflict", "keep one side, drop the markers"
                )
    return None


def eaten_latex(document: Document, event: Any) -> Iterator[Finding]:
    start, end = event.start_mark, event.end_mark
    for line in range(start.line, end.line + 1):
        text = document.lines[line]
        left = start.column if line == start.line else 0
        for match in _ESCAPE.finditer(text, left, end.column if line == end.line else len(text)):
            if match["latex"]:
                place = document.at(line, match.start(), len(match[0]))
                message = f"in double quotes, YAML reads `{match[0][:2]}` of `{match[0]}` as an escape"
                yield LATEX_IN_QUOTES.at(place, message, _QUOTE_HINT)
                return


def cut_text(document: Document, event: Any) -> Iterator[Finding]:
    """`see #3` and `the # of runs` are cut text. `value # remark` and `value  #remark` are comments."""
    end = event.end_mark
    if end.line < len(document.lines) and _CUT.match(document.lines[end.line], end.column):
        rest = document.lines[end.line][end.column :]
        place = document.at(end.line, end.column + 1, len(rest) - 1)
        hint = "put the text in single quotes; for a comment, put two spaces before `#`"
        yield TEXT_CUT.at(place, f"the text is cut at `#`: YAML drops `{rest.strip()}`", hint)


def full_width_key(document: Document, event: Any) -> Iterator[Finding]:
    if not event.style:
        place = document.at(event.start_mark.line, event.start_mark.column + event.value.find("："))
        yield FULL_WIDTH.at(place, *full_width("："))


def false_space(document: Document, event: Any) -> Finding | None:
    """YAML takes such a space for text, so a key would land on another level or a list become text."""
    start = event.start_mark
    if not _FALSE_SPACE.match(event.value) or document.lines[start.line][: start.column].strip(" -"):
        return None
    return _false_space_in(document, start.line)


def _false_space_in(document: Document, line: int) -> Finding | None:
    if line >= len(document.lines) or not (slip := _FALSE_SPACE.match(document.lines[line])):
        return None
    place, space = document.at(line, slip.start(1)), slip[1]
    if space in FULL_WIDTH_MARKS:
        return FULL_WIDTH.at(place, *full_width(space))
    return FALSE_SPACE.at(place, f"{name(space).lower()} (U+{ord(space):04X})", "type a plain space instead")


def explain(document: Document, error: yaml.YAMLError) -> list[Finding]:
    """Findings for a file that the parser refused."""
    if isinstance(error, yaml.reader.ReaderError):
        before = document.text.encode()[: error.position].decode(errors="ignore")
        place = document.at(before.count("\n"), len(before.rpartition("\n")[2]))
        return [SYNTAX.at(place, f"control character U+{int(error.character):04X}", "delete it")]
    assert isinstance(error, yaml.MarkedYAMLError) and error.problem_mark
    mark, problem = error.problem_mark, error.problem or ""
    if "escape" in problem or "hexdecimal" in problem:
        message = "in double quotes, YAML reads a backslash as an escape"
        return [LATEX_IN_QUOTES.at(document.at(mark.line, mark.column), message, _QUOTE_HINT)]
    if found := list(_slips_near(document, mark.line, error.context_mark)):
        return found
    if error.context_mark and ("end of stream" in problem or "expected ':'" in problem or "','" in problem):
        mark = error.context_mark
    place = document.at(mark.line, mark.column)
    if "\t" in place.excerpt[: mark.column + 1]:
        hint = "indent with spaces, not tabs"
    elif place.excerpt.startswith("```"):
        hint = "delete the lines of the Markdown code fence"
    elif "mapping values" in problem:
        hint = "text that holds `: ` needs single quotes or a `|` block; a key needs a space after its colon"
    else:
        hint = "check the indentation and brackets; text that starts with punctuation needs single quotes"
    return [SYNTAX.at(place, " ".join(filter(None, (problem, error.context))), hint)]


def _slips_near(document: Document, line: int, context: Any) -> Iterator[Finding]:
    """The parser notices such a slip on its own line, or when it reaches the next key."""
    above = next((n for n in range(min(line, len(document.lines)) - 1, -1, -1) if document.lines[n]), line)
    for number in sorted({above, line, context.line if context else line}):
        text = document.lines[number] if number < len(document.lines) else ""
        slip = re.match(r"[ -]*[a-z_]+(：)|[^{]*\{[^}]*?([，：])", text)
        if space := _false_space_in(document, number):
            yield space
        elif slip and slip.lastindex:
            yield FULL_WIDTH.at(
                document.at(number, slip.start(slip.lastindex)), *full_width(slip[slip.lastindex])
            )
