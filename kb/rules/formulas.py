"""Formulas that the site couldn't render."""

from collections.abc import Iterator

from kb.library import Library
from kb.model import prose
from kb.model.findings import Finding, Level, Rule
from kb.model.formulas import to_mathml
from kb.model.meanings import prose_of
from kb.rules.registry import applies

INVALID_MATH = Rule("invalid-math", Level.WARNING, "A formula is not LaTeX that the site can render.")


@applies(INVALID_MATH)
def invalid_math(library: Library) -> Iterator[Finding]:
    for node in library.graph.nodes.values():
        if not (node.file.document.may_hold("$") or node.file.document.may_hold("\\")):
            continue
        for path, text in prose_of(node.item):
            for span in prose.spans(text):
                try:
                    if span.kind != "link":
                        to_mathml(span.body, display=span.kind == "display")
                except ValueError as error:
                    hint = "mend the formula, or write `\\$` for a plain dollar sign"
                    place = node.place(*path, text=span.body)
                    yield INVALID_MATH.at(place, f"the formula can't be rendered: {error}", hint, node.owner)
