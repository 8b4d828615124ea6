"""The marks and the words of a Markdown file."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from kb.library.numbers import plain_prose
from kb.model import ids
from kb.model.citations import Citation
from kb.model.findings import Place
from kb.paper.files import read_document
from kb.paper.manuscript import BREAK, CITED, UNREADABLE, Canvas, Manuscript, Page, Range, TypedTable, Use
from kb.store.tree import Tree

_COMMENT = re.compile(r"<!--(?>(?:[^-]++|-(?!->))*)(?:-->|\Z)")
_MARK = re.compile(r"<!--\s*+(?:/kb|kb\s++(?P<cites>\S.*))\s*+-->", re.DOTALL)
_STARTS_ANEW = re.compile(r"^[ \t>]*+(?:#++.*|[-+*](?=\s)|\d++[.)](?=\s))", re.MULTILINE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*+>")
_TICKS = re.compile(r"(?<!\\)(\\*+)(`++)")
_TABLE = re.compile(r"^[^|\n]*+\|.*+\n[ \t|:]*+-[-|: \t]*+\r?\n(?>(?:[^|\n]*+\|.*+\n?)*)", re.MULTILINE)
_CAPTION_REACH = 1000
_OURS = {
    "value": re.compile(r"[^\r\n]*+(?:\r?\n[^\r\n]*+)?"),
    "table": re.compile(r"(?>(?:\s*+(?:\|.*+|<sub>.*+|\?\?))*)\s*+"),
    "appendix": re.compile(r"(?>(?:\s*+- \*\*[A-Z]++-.*+(?>(?:\n[ \t]++- .*+)*))*)\s*+"),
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
    canvas = Canvas(text)
    for code in _code(text):
        canvas.paint(*code)
    comments = list(_COMMENT.finditer(str(canvas)))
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
    if opened:
        # The mark that is missing may be any, and then the others enclose the author's own words.
        page.uses = [use for use in page.uses if use.kind == "claim"]
    page.uses.sort(key=lambda use: use.at)
    painted = 0
    for at, shown in sorted(hidden, key=lambda each: (each[0].start, -each[0].end)):
        if at.start >= painted:
            canvas.paint(*at, shown)
            painted = at.end
    _read_prose(page, str(canvas).replace("`", " "))


def _code(text: str) -> Iterator[Range]:
    """Code blocks and code spans. A span ends within its block, so a stray backtick hides no mark."""
    starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text)), len(text)]
    tokens = MarkdownIt("commonmark").enable("table").disable("inline").parse(text)
    for kind, first, last in dict.fromkeys(
        (token.type, token.map[0], token.map[1]) for token in tokens if token.map
    ):
        if kind in ("fence", "code_block"):
            yield Range(starts[first], starts[last])
        elif kind == "inline":
            yield from _code_spans(list(_TICKS.finditer(text, starts[first], starts[last])))


def _code_spans(runs: list[re.Match[str]]) -> Iterator[Range]:
    """A run of backticks is closed by the next one of its length."""
    later, closing = dict[int, int](), {}
    for run in reversed(runs):
        escaped, ticks = len(run[1]) % 2, len(run[2])
        closing[run.start()] = later.get(ticks - escaped, 0)
        later[ticks] = run.end()
    end = 0
    for run in runs:
        if run.start() >= end and closing[run.start()]:
            end = closing[run.start()]
            yield Range(run.start(2), end)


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
    if page.source.find("<!--", *body) >= 0 or not _OURS[use.kind].fullmatch(page.source, *body):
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
        earliest = max(0, match.start() - _CAPTION_REACH)
        caption = re.split(r"\n\r?\n", plain[earliest : match.start()].rstrip())[-1]
        start = plain.rfind(caption, earliest, match.start())
        page.tables.append(TypedTable(Range(*match.span()), Range(start, match.end())))
    page.prose = str(canvas)
