"""What stands between the marks of a Markdown file. Whatever comes from data or cards stays text."""

import re
from collections.abc import Sequence

from kb.model.citations import Citation
from kb.paper.appendix import Item
from kb.paper.manuscript import Language, one_line
from kb.paper.tables import ResultTable
from kb.paper.words import say

UNKNOWN = "??"
_STALE = re.compile(rf" \((?:{say('stale', 'en')}|{say('stale', 'zh')})\)$")


def escaped(text: str) -> str:
    marked = re.sub(r"[\\`*_\[\]|$~#]", r"\\\g<0>", one_line(text))
    return marked.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def value(text: str) -> str:
    return escaped(text)


def mark(citation: Citation) -> str:
    return f"<!--kb {citation}--><!--/kb-->"


def stale(text: str, language: Language) -> str:
    word = say("stale", language)
    return f"{text}<sub>**{word}**</sub>\n\n" if "\n" in text else f"{text} ({word})"


def readable(entry: str) -> str:
    return _STALE.sub("", entry.strip())


def table(found: ResultTable) -> str:
    rows = [list(map(escaped, found.header)), [":--", *["--:"] * (len(found.header) - 1)]]
    for label, cells in found.rows:
        shown = (
            f"{f'**{cell.value}**' if cell.bold else cell.value} {cell.beside}".strip() for cell in cells
        )
        rows.append([escaped(label), *shown])
    lines = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return f"\n\n{lines}\n<sub>{' '.join(found.notes)}</sub>\n\n"


def appendix(items: Sequence[Item], language: Language, between: str = "\n") -> str:
    lines = []
    for item in items:
        # A statement is Markdown already, but a card's HTML is only text.
        statement = re.sub(r"<(?=[A-Za-z/!?])", "&lt;", item.statement).replace("![", "!\\[")
        lines.append(f"- **{escaped(item.id)}** {statement}")
        lines += [f"  - {label}: {escaped(text)}" for label, text in item.lines(language)]
    return f"\n\n{between.join(lines)}\n\n"
