"""Showing one step of `kb review`. Every line of users' text is indented, so none can pass for kb's own."""

import re
import shutil
import textwrap
from unicodedata import east_asian_width

from kb.app.steps import Step
from kb.cli import output
from kb.review.quotes.finding import FAR
from kb.review.worddiff import diff_content
from kb.store.answers import Answer
from kb.views.anchors import AnchoredPart, Passage, unwrapped

_ISOLATES = re.compile("[\u2066-\u2069]")
_ROW_END = re.compile(r"(?<=\d[%}])\r?\n|(?<=\d\d|\.\d)\r?\n(?![a-z])")
_WITHOUT_PASSAGE = {
    "unanchored": "Unanchored: it has no quote. Find it in the source yourself.",
    "unchecked": "Not checked: the source has no text file. Find the quote in the source yourself.",
    "not-found": "Not found: the quote is not in the source, so the card can't be signed.",
}


def show_step(step: Step, position: str, earlier: Answer | None) -> None:
    output.line()
    output.line((f"[{position}] {' '.join(step.name.split())}", "bold"), f"  {step.role}")
    for each in diff_content({}, step.fields):
        # The source's own words follow, with the quote marked in them.
        if not (each.field == "quote" and step.part and step.part.passage):
            indented(f"{each.field}: {each.after}", style="bold" if each.field == "statement" else "")
    for name, statement in step.linked.items():
        indented(f"{name} says: {statement}", style="dim")
    if step.part:
        _show_source(step.part)
    for warning in step.warnings:
        output.warning(" ".join(warning.split()))
    if earlier and not step.says_the_same(earlier.seen):
        output.line(("Edited since you answered, with [-then-]{+now+}:", "yellow"))
        for change in step.changes_since(earlier.seen):
            indented(str(change))
        if earlier.seen.get("digest") != step.digest:
            indented("The source's text has changed.")
    if earlier and earlier.comment:
        output.line("Your comment was:")
        indented(earlier.comment)


def indented(text: str, gutter: str = "    ", style: str = "") -> None:
    columns = max(min(shutil.get_terminal_size().columns, 120) - len(gutter), 20)
    for line in _ISOLATES.sub("�", text).splitlines():
        is_wide = any(east_asian_width(character) in "WF" for character in line)
        for row in textwrap.wrap(line, columns // 2 if is_wide else columns, break_on_hyphens=False):
            output.line((gutter, "dim"), (row, style))


def _show_source(part: AnchoredPart) -> None:
    if part.passage:
        output.line(f"The source, {part.passage.where}:")
        _show_passage(part.passage)
        return
    output.line((_WITHOUT_PASSAGE[part.state], "yellow"))
    if part.nearest:
        output.line(f"The nearest passage, {part.nearest.where}:")
        _show_passage(part.nearest)
        output.line("With [-the quote-]{+the source+}:")
        indented(part.difference)


def _show_passage(passage: Passage) -> None:
    _show_lines(passage.before, "  | ", "dim")
    for text, is_quoted in passage.stretches:
        if is_quoted:
            _show_lines(text, "  > ", "bold green")
        elif len(text) <= FAR:
            _show_lines(text, "  ~ ", "")
        else:
            _show_lines(text[: FAR // 2], "  ~ ", "")
            output.line(f"  ({len(text) - FAR:,} more characters are left out)")
            _show_lines(text[-FAR // 2 :], "  ~ ", "")
    _show_lines(passage.after, "  | ", "dim")


def _show_lines(text: str, gutter: str, style: str) -> None:
    for index, page in enumerate(text.split("\f")):
        if index:
            output.line(("  (next page)", "dim"))
        # The PDF's lines, wrapped again to the terminal, would be ragged. A table keeps its rows.
        for lines in _ROW_END.split(unwrapped(page)):
            indented(" ".join(lines.split()), gutter, style)
