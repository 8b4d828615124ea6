"""The marks and the words of a Markdown file."""

import re

from kb.library.numbers import plain_prose
from kb.model import ids, prose
from kb.model.citations import Citation
from kb.model.findings import Place
from kb.paper.files import read_document
from kb.paper.manuscript import BREAK, CITED, UNREADABLE, Canvas, Manuscript, Page, Range, TypedTable, Use
from kb.store.tree import Tree

_COMMENT = re.compile(r"<!--(?:[^-]++|-(?!->))*+(?:-->|\Z)")
_MARK = re.compile(r"<!--\s*+(?:/kb|kb\s++(?P<cites>\S.*?))\s*-->", re.DOTALL)
_STARTS_ANEW = re.compile(r"^[ \t>]*+(?:#++.*|[-+*](?=\s)|\d++[.)](?=\s))", re.MULTILINE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*+>")
_TABLE = re.compile(r"^.*\|.*\n[ \t|:]*+-[-|: \t]*+\r?\n(?:.*\|.*\n?)*+", re.MULTILINE)
_OURS = {
    "value": re.compile(r"[^\r\n]*+(?:\r?\n[^\r\n]*+)?"),
    "table": re.compile(r"(?:\s*+(?:\|.*+|<sub>.*+|\?\?))*+\s*+"),
    "appendix": re.compile(r"(?:\s*+- .*+)*+\s*+"),
}
"""What kb may overwrite. Anything else means that a closing mark is misplaced."""


def read_markdown(tree: Tree, main: str, named_at: Place) -> Manuscript:
    manuscript = Manuscript(main)
    if document := read_document(tree, main, named_at, manuscript.faults):
        page = Page(document, document.text)
        _read(page)
        manuscript.pages.append(page)
    return manuscript


def _read(page: Page) -> None:
    text = page.document.text
    without_code = Canvas(text)
    for start, end in prose.code_spans(text):
        without_code.paint(start, end)
    comments = list(_COMMENT.finditer(str(without_code)))
    hidden, opened = [(Range(*comment.span()), "") for comment in comments], []
    for mark in filter(None, (_MARK.fullmatch(text, *comment.span()) for comment in comments)):
        if mark["cites"]:
            opened.append(mark)
        elif opened:
            hidden += _close(page, opened.pop(), mark)
        else:
            _fault(page, mark, "this mark closes nothing", "remove it, or add the opening mark")
    for mark in opened:
        _fault(page, mark, "this mark is never closed", "add <!--/kb--> after it")
    page.uses.sort(key=lambda use: use.at)
    canvas = Canvas(text)
    for at, shown in hidden:
        canvas.paint(*at, shown)
    _read_prose(page, str(canvas))


def _close(page: Page, opening: re.Match[str], closing: re.Match[str]) -> list[tuple[Range, str]]:
    """Adds the use. Returns what is no prose, with its stand-in."""
    cites = Citation.parse(opening["cites"])
    at, body = Range(opening.start(), closing.end()), Range(opening.end(), closing.start())
    if cites.check == "plain":
        return [(at, "§")]
    if cites.check != "appendix" and ids.kind_of(cites.check) != "VER" and not cites.name:
        page.uses.append(Use("claim", cites, at, body))
        return []
    if cites.check == "appendix":
        use = Use("appendix", Citation("", ""), at, body)
    else:
        use = Use("value" if cites.name else "table", cites, at, body)
    if "<!--" in body.of(page.source) or not _OURS[use.kind].fullmatch(body.of(page.source)):
        message = f"more than a {use.kind} stands between this mark and its <!--/kb-->, so kb leaves it alone"
        _fault(page, opening, message, "put <!--/kb--> right after the mark")
        return []
    page.uses.append(use)
    return [(at, CITED if use.kind == "value" else BREAK)]


def _fault(page: Page, mark: re.Match[str], message: str, hint: str) -> None:
    page.faults.append(UNREADABLE.at(page.place(Range(*mark.span())), message, hint))


def _read_prose(page: Page, text: str) -> None:
    plain = plain_prose(text)
    canvas = Canvas(plain)
    for match in _TAG.finditer(plain):
        canvas.paint(*match.span())
    for match in _STARTS_ANEW.finditer(text):
        canvas.paint(*match.span(), BREAK)
    for match in _TABLE.finditer(plain):
        canvas.paint(*match.span(), re.sub(r"[|\n]", BREAK, match[0]))
        caption = plain.rfind("\n\n", 0, max(0, match.start() - 2))
        page.tables.append(TypedTable(Range(*match.span()), Range(max(0, caption), match.end())))
    page.prose = str(canvas)
