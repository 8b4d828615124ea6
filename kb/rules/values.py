"""The numbers in prose: those that cite a check, and those that were typed."""

from collections.abc import Iterator

from kb.graph import Node
from kb.library import Library
from kb.library.claims import bearing_on
from kb.library.numbers import unchecked_numbers
from kb.model import prose
from kb.model.cards import Claim, Theorem
from kb.model.citations import Citation
from kb.model.findings import Finding, Level, Place, Rule
from kb.model.links import MENTIONS
from kb.model.meanings import prose_of
from kb.rules.registry import applies
from kb.store.pages import own_pages

VALUE_UNKNOWN = Rule(
    "value-unknown", Level.ERROR, "A text cites a value that its check doesn't have, or gives a wrong format."
)
VALUE_AWAITS_RUN = Rule(
    "value-awaits-run", Level.WARNING, "A card or a page cites a value whose check is stale or hasn't run."
)
NUMBER_NOT_CHECKED = Rule(
    "number-not-checked",
    Level.WARNING,
    "A result in a checked claim's statement matches nothing that its checks measured or require.",
)


@applies(VALUE_UNKNOWN, VALUE_AWAITS_RUN)
def cited_values(library: Library) -> Iterator[Finding]:
    graph = library.graph
    for node in graph.nodes.values():
        mentions = MENTIONS in [link.name for link in node.links]
        for path, text in prose_of(node.item) if mentions else ():
            for span in _citations(text):
                # A check that isn't there is a dangling link.
                if graph.resolve(span.target, node.owner) in graph.nodes:
                    yield from _judged(library, span, node.place(*path, text=span.body), node.owner)
    for page in own_pages(library.tree):
        for span in _citations(page.text, page=True):
            yield from _judged(library, span, page.span(span.start + 2, span.end - 2), None)


def _citations(text: str, *, page: bool = False) -> Iterator[prose.Span]:
    return (span for span in prose.spans(text, page=page) if span.kind == "link" and span.target != span.body)


def _judged(library: Library, span: prose.Span, place: Place, card: str | None) -> Iterator[Finding]:
    cited = library.values.cite(Citation.parse(span.body))
    if cited.state != "current":
        yield (VALUE_AWAITS_RUN if cited.awaits_run else VALUE_UNKNOWN).at(place, cited.why, cited.hint, card)


@applies(NUMBER_NOT_CHECKED)
def typed_numbers(library: Library) -> Iterator[Finding]:
    for node in library.graph.nodes.values():
        claim = node.item
        # A projected claim's words are mended in its theorem.
        if not isinstance(claim, Claim | Theorem) or library.graph.targets(node.id, "from"):
            continue
        if library.projections.sources(node.id, "verifies"):
            yield from unchecked_in(library, node)


def unchecked_in(library: Library, claim: Node) -> Iterator[Finding]:
    statement, checks = getattr(claim.item, "statement", ""), bearing_on(library, claim).counted
    for typed in unchecked_numbers(statement, checks):
        names = ", ".join(history.check.id for history in checks)
        hint = f"correct it, or cite [[{checks[0].check.id}:NAME]]. If it is no result, put it in backticks"
        message = f"{typed.text} matches nothing that {names} measured or required"
        place = claim.place("statement", text=statement[typed.start : typed.end].rstrip(" %\\"))
        yield NUMBER_NOT_CHECKED.at(place, message, hint, claim.owner)
