"""The results that were typed into a manuscript, and so are tied to no run."""

from collections.abc import Iterator
from decimal import Decimal

from kb.library import Library
from kb.model import cues
from kb.model.cards import Check
from kb.model.citations import Citation, written
from kb.model.findings import Finding, Level, Rule
from kb.model.numbers import Typed, numbers_in, results_in
from kb.paper.latex import writing as latex
from kb.paper.manuscript import CITED, Page, Range, Region, TypedTable
from kb.paper.markdown import writing as markdown

NUMBER_WITHOUT_SOURCE = Rule(
    "number-without-source",
    Level.WARNING,
    "A manuscript has a typed number, or a typed table, that reads as a result.",
)

_FEWEST_DIGITS = 2
"""A shorter number matches some run by chance."""
_FEWEST_CELLS = 2
_MOST_DECIMALS = 12


def typed_results(matches: "Matches", page: Page) -> Iterator[Finding]:
    """A table draws one finding, whatever its size."""
    is_latex, tables = page.is_latex, Region(table.cells for table in page.tables)
    plain = r"\kbplain{…}" if is_latex else "<!--kb plain-->…<!--/kb-->"
    claims = Region([*page.figures, *(use.body for use in page.uses if use.kind == "claim")])
    for sentence in page.sentences:
        text = sentence.of(page.prose)
        if not any(map(str.isdigit, text)) or tables.meets(sentence):
            continue
        for typed in results_in(text, is_claim=claims.meets(sentence)):
            at = Range(sentence.start + typed.start, sentence.start + typed.end)
            message, hint = f"{typed.text} is tied to no run", "cite the value of a check"
            if found := matches.of(typed):
                message += f". It matches `{found.name}` of {found.check}"
                hint = f"write {(latex if is_latex else markdown).mark(found)}"
            yield NUMBER_WITHOUT_SOURCE.at(
                page.place(at), message, f"{hint}. If it is no result of yours: {plain}"
            )
    for table in page.tables:
        if cells := _results_of(page, table):
            at = Range(table.cells.start + cells[0].start, table.cells.start + cells[0].end)
            counted = f"the {len(cells)} results in this table are" if cells[1:] else f"{cells[0].text} is"
            message = f"{counted} tied to no run"
            for typed in cells:
                if found := matches.of(typed):
                    message += (
                        f". {typed.text if cells[1:] else 'It'} matches `{found.name}` of {found.check}"
                    )
                    break
            mark = r"\kbtable{VER-x}" if is_latex else "<!--kb VER-x--><!--/kb-->"
            hint = (
                f"let kb write it with {mark}, or cite each value. If they are no results of yours: {plain}"
            )
            yield NUMBER_WITHOUT_SOURCE.at(page.place(at), message, hint)


def _results_of(page: Page, table: TypedTable) -> list[Typed]:
    text = table.cells.of(page.prose)
    cells = [
        each
        for each in numbers_in(text)
        if (each.percent or "." in each.text or text[each.end : each.end + 9].lstrip().startswith("±"))
        and not text[max(0, each.start - 9) : each.start].rstrip().endswith("=")
    ]
    if len(cells) + text.count(CITED) < _FEWEST_CELLS:
        return []
    context = table.context.of(page.prose)
    about_settings = cues.TABLE_OF_SETTINGS.search(context) and not cues.METRIC.search(context)
    has_results = cues.RESULT.search(context) or cues.TABLE_OF_RESULTS.search(context)
    return cells if has_results and not about_settings else []


class Matches:
    """The current values, by the digits that a format gives them."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._by_format: dict[str, dict[Decimal, Citation]] = {}

    def of(self, typed: Typed) -> Citation | None:
        """A citation that shows the typed digits."""
        _, digits, exponent = typed.value.as_tuple()
        decimals = max(0, -int(exponent))
        if len(digits) < _FEWEST_DIGITS or decimals > _MOST_DECIMALS:
            return None
        forms = (f".{decimals}{style}" for style in ("%f" if typed.percent else "f%"))
        return next(filter(None, (self._shown_as(form).get(typed.value) for form in forms)), None)

    def _shown_as(self, form: str) -> dict[Decimal, Citation]:
        if form not in self._by_format:
            library, shown = self._library, self._by_format.setdefault(form, {})
            for check in (node.id for node, _ in library.graph.each(Check)):
                for name, value in (
                    library.values.of(check).items() if library.histories.of(check).result else ()
                ):
                    if isinstance(value, float) or (type(value) is int and form == ".0f"):
                        shown.setdefault(
                            Decimal(written(value, form).rstrip("%")), Citation(check, name, form)
                        )
        return self._by_format[form]
