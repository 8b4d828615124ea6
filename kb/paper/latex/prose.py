"""The words of a LaTeX file, without its markup, layout, references and formulas."""

import re
from bisect import bisect_right

from kb.model.numbers import plain_math
from kb.paper.latex.source import Arguments
from kb.paper.manuscript import BREAK, CITED, Canvas, Page, Range, TypedTable

_TOKEN = re.compile(
    r"""
      \\(?P<edge>begin|end)\s*\{(?P<environment>[^{}]*+)\}
    | (?P<display>\$\$(?>(?:[^$\\]|\\.)+)\$\$ | \\\[(?>(?:[^\\]|\\[^\[\]])+)\\\])
    | \$(?P<dollars>(?>(?:[^$\\\n]|\\.|\n(?![ \t\r]*\n))+))\$
    | \\\((?P<round>(?>(?:[^\\]|\\[^()])+))\\\)
    | (?P<length>(?<![\d.])[\d.]++\s*+\\[a-z]*(?:width|height|skip|sep)\b)
    | \\(?P<command>[A-Za-z@]++\*?|.)
    | [{}~&]
    """,
    re.VERBOSE | re.DOTALL,
)
_NOT_PROSE = re.compile(
    r"(?:equation|(?:fl|x)?align(?:at)?|gather|multline|(?:IEEE)?eqnarray|(?:display)?math|tikzpicture|picture"
    r"|algorithmic|algorithm|thebibliography|CCSXML)\*?"
)
_TABULAR = re.compile(r"tabular[xy*]?|tabu|longtable|tblr|NiceTabular")
_FLOAT = re.compile(r"(?:wrap|sideways)?table\*?")
_ENVIRONMENT_ARGUMENTS = {"tabularx": 2, "tabulary": 2, "tabular*": 2, "wrapfigure": 2, "wraptable": 2}
_ONE_ARGUMENT = re.compile(rf"{_TABULAR.pattern}|minipage|subfigure|subtable|adjustbox|multicols|spacing")

_REFERENCE = re.compile(r"[A-Za-z]*(?:[Cc]ite[a-z]*|ref)\*?")
_DEFINITION = re.compile(r"(?:new|renew|provide)command\*?|[gex]?def|DeclareRobustCommand")
_DEFINED = re.compile(r"\s*+\{?\s*+(?P<name>\\[A-Za-z@]++)\s*+\}?(?>(?:#\d)*)")
_LAYOUT = re.compile(r"stretch|fraction|width|height|scale|size|version|@", re.IGNORECASE)
_FIGURE = re.compile(
    r"(?>(?:[\s${]|\\(?:textbf|mathbf|ensuremath))*)(\d++\.\d++|\d++(?=\s*+\\%))"
    r"(?>(?:[\s$}]|\\%|\\xspace)*)"
)
_VALUE = re.compile(r"\\kbvalue\s*+(?:\[[^\[\]]*+\])?(?:\s*+\{[^{}]*+\}){2}")
_STARTS_ANEW = re.compile(r"(?:sub)*(?:section|paragraph)\*?|chapter\*?|caption\*?|title")
_HIDDEN = dict.fromkeys(
    re.findall(
        r"\S+",
        """label includegraphics input include subfile usepackage documentclass bibliography bibliographystyle
        vspace hspace cline cmidrule rowcolor cellcolor color textcolor colorbox scalebox rotatebox raisebox
        parbox texttt path thanks author affiliation email linespread setstretch hypersetup geometry tikzset
        pgfplotsset lstset captionsetup kbclaim""",
    ),
    1,
)
_HIDDEN |= dict.fromkeys(("setlength", "addtolength", "setcounter", "resizebox", "fontsize", "rule"), 2)
_HIDDEN |= {
    "multicolumn": 2,
    "multirow": 2,
    "import": 2,
    "subimport": 2,
    "definecolor": 3,
    "newenvironment": 3,
}
"""Commands, each with the number of its first arguments that are no prose."""
_STAND_INS = {"kbvalue": (2, CITED), "kbtable": (1, BREAK), "kbplain": (1, "§")}
_SHOWN = {"%": " %", "\\": BREAK, "item": BREAK, "par": BREAK, "times": "×", "texttimes": "×", "pm": "±"}
_SHOWN["percent"] = "%"


def read_prose(page: Page, arguments: Arguments) -> None:
    """Fills in the page's prose, tables and figures."""
    reader = _Reader(page, arguments)
    at = 0
    while match := _TOKEN.search(page.source, at):
        at = reader.token(match)
    page.prose = str(reader.canvas)
    page.tables = reader.tables()


def _plain_formula(formula: str) -> str:
    """`\\kbvalue{…}{…} \\pm 0.3` states a figure too, of which one part is typed."""
    values = list(_VALUE.finditer(formula))
    figure = _VALUE.sub(lambda match: "0".ljust(len(match[0])), formula)
    plain = plain_math(re.sub("[()]", " ", figure) if "\\pm" in figure else figure)
    if values and plain.startswith("∑"):
        return CITED
    canvas = Canvas(plain)
    for value in values:
        canvas.paint(*value.span(), CITED)
    return str(canvas)


class _Reader:
    def __init__(self, page: Page, arguments: Arguments) -> None:
        self._page, self._arguments = page, arguments
        self.canvas = Canvas(page.source)
        self._open: dict[str, list[int]] = {"tabular": [], "float": []}
        self._closed: dict[str, list[Range]] = {"tabular": [], "float": []}
        self._unclosed: set[str] = set()
        self._headings: set[int] = set()
        """The closing braces of headings and captions."""

    def token(self, match: re.Match[str]) -> int:
        """Paints over one token with its arguments. Returns where to go on."""
        end, shown = match.end(), ""
        if match["edge"]:
            end, shown = self._environment(match)
        elif match["display"]:
            shown = "∑"
        elif formula := match["dollars"] or match["round"]:
            shown = " " * (1 if match["dollars"] else 2) + _plain_formula(formula)
        elif match["command"]:
            end, shown = self._command(match["command"], end)
        elif match[0] == "&" or match.start() in self._headings:
            shown = BREAK
        self.canvas.paint(match.start(), end, shown)
        if self._page.figures and match.start() < (figure := self._page.figures[-1]).start < end:
            unit = "%" if self._page.source.startswith("\\%", figure.end) else ""
            self.canvas.paint(figure.start, end - 1, figure.of(self._page.source) + unit)
            self.canvas.paint(end - 1, end, BREAK)
        return end

    def _environment(self, match: re.Match[str]) -> tuple[int, str]:
        name = match["environment"]
        kind = "tabular" if _TABULAR.fullmatch(name) else "float" if _FLOAT.fullmatch(name) else ""
        if match["edge"] == "end":
            if kind and self._open[kind]:
                start = self._open[kind].pop()
                self._closed[kind] += [] if self._open[kind] else [Range(start, match.end())]
            return match.end(), BREAK
        if _NOT_PROSE.fullmatch(name) and name not in self._unclosed:
            end = self._page.source.find(closing := f"\\end{{{name}}}", match.end())
            if end >= 0:
                return end + len(closing), "∑"
            self._unclosed.add(name)
        if kind:
            self._open[kind].append(match.start())
        count = _ENVIRONMENT_ARGUMENTS.get(name, 1 if _ONE_ARGUMENT.fullmatch(name) else 0)
        return self._arguments.after(match.end(), count)[2], BREAK

    def _command(self, name: str, at: int) -> tuple[int, str]:
        if _DEFINITION.fullmatch(name) and (defined := _DEFINED.match(self._page.source, at)):
            _, body, end = self._arguments.after(defined.end(), 1)
            if body:
                self._define(defined["name"], body[0], is_new=not name.startswith("renew"))
            return end, BREAK
        if _STARTS_ANEW.fullmatch(name):
            _, heading, _ = self._arguments.after(at, 1)
            self._headings.update(each.end for each in heading)
            return (heading[0].start if heading else at), BREAK
        count, shown = _STAND_INS.get(name, (_HIDDEN.get(name.rstrip("*"), 0), _SHOWN.get(name, "")))
        if _REFERENCE.fullmatch(name):
            count, shown = 1, "§"
        has_options = count or name[0].isalpha() or name == "\\"
        return (self._arguments.after(at, count)[2] if has_options else at), shown

    def _define(self, name: str, body: Range, *, is_new: bool) -> None:
        self._page.macros.append((name, body))
        # What is redefined is layout.
        if is_new and not _LAYOUT.search(name) and (figure := _FIGURE.fullmatch(self._page.source, *body)):
            self._page.figures.append(Range(*figure.span(1)))

    def tables(self) -> list[TypedTable]:
        floats = self._closed["float"]
        tables = []
        for cells in self._closed["tabular"]:
            index = bisect_right(floats, cells) - 1
            is_inside = index >= 0 and cells.end <= floats[index].end
            tables.append(TypedTable(cells, floats[index] if is_inside else cells))
        return tables
