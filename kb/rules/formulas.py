"""Formulas that the site couldn't render whole."""

from collections.abc import Iterator

from kb.library import Library
from kb.model import prose
from kb.model.findings import Finding, Level, Rule
from kb.model.formulas import to_mathml
from kb.model.formulas.macros import Macros
from kb.model.meanings import prose_of
from kb.model.prose.marks import may_hold_spans
from kb.rules.registry import applies
from kb.store.pages import own_pages

INVALID_MATH = Rule("invalid-math", Level.WARNING, "A formula is not LaTeX that the site can render.")


@applies(INVALID_MATH)
def invalid_math(library: Library) -> Iterator[Finding]:
    macros = library.config.macros
    for node in library.graph.nodes.values():
        if any(map(node.file.document.may_hold, ("$", "\\", "`", "~"))):
            for path, text in prose_of(node.item):
                for span, message, hint in _faults(text, macros):
                    yield INVALID_MATH.at(node.place(*path, text=span.body), message, hint, node.owner)
    for page in own_pages(library.tree):
        for span, message, hint in _faults(page.text, macros, page=True):
            yield INVALID_MATH.at(page.span(span.start, span.end), message, hint, None)


def _faults(text: str, macros: Macros, *, page: bool = False) -> Iterator[tuple[prose.Span, str, str]]:
    for span in prose.read(text, page=page) if may_hold_spans(text) else ():
        # Alone, `\[` is Markdown's way to write a bracket.
        if span.kind == "unclosed" and span.body != "\\[":
            hint = "close it in the same paragraph, or write `\\$` for a plain dollar sign"
            yield span, f"the formula that {span.body} opens has no end", hint
        elif span.latex:
            try:
                to_mathml(span.latex, display=span.kind == "display", macros=macros)
            except ValueError as error:
                hint = "mend the formula, or write `\\$` for a plain dollar sign"
                if str(error).startswith("Unknown command"):
                    hint = "correct the command, or define it under `macros` in kb.yaml"
                yield span, f"the formula can't be rendered: {error}", hint
