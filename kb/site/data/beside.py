"""Each part of a formalization beside its passage. Only the preview has this page: it shows the source."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from kb.graph import Node
from kb.review.quotes.versions import pieces_of_difference
from kb.site.addresses import pdf_address
from kb.site.data.fields import Field, fields_of
from kb.site.data.site import Ref, Site
from kb.store.pdfs import has_pdf, pdf_beside
from kb.views import anchors

_LONGEST_OMISSION = 1200


class Passage(NamedTuple):
    stretches: Sequence[tuple[str, Sequence[str]]]
    """Each text after `context`, `quoted` or `omitted`, cut where a page ends."""
    page: int | None
    last_page: int | None
    line: int


class Pair(NamedTuple):
    anchor: str
    heading: Markup
    kind: str
    """The key of a word."""
    statement: Markup
    fields: Sequence[Field]
    state: str
    quote: str
    passage: Passage | None
    """The nearest one, if the quote is not found."""
    difference: Sequence[tuple[str, str]]


class BesidePage(NamedTuple):
    card: Ref
    source: Ref | None
    pdf: str
    """Its address from the site's root. Empty when the PDF is missing."""
    pdf_file: str
    """Where the PDF belongs. Empty when the source has no `file`."""
    pairs: Sequence[Pair]
    found: int


def beside_page(site: Site, node: Node) -> BesidePage:
    source = anchors.source_card(site.library, node.id)
    file = source.file if source else ""
    pairs = [_pair(site, node, part) for part in anchors.anchored_parts(site.library, node.id)]
    return BesidePage(
        card=site.ref(node.id),
        source=site.ref(source.id) if source else None,
        pdf=pdf_address(source.id) if source and has_pdf(site.library.tree, file) else "",
        pdf_file=pdf_beside(file) if file else "",
        pairs=pairs,
        found=sum(pair.state == "found" for pair in pairs),
    )


def _pair(site: Site, card: Node, part: anchors.AnchoredPart) -> Pair:
    if part.kind == "definition":
        node, index = card, part.path[1]
        anchor, kind = f"term-{index + 1}", "beside.definition"
        heading = site.prose.line(vars(card.item)["definitions"][index].term, card)
        fields = [Field("locator", part.locator)] if part.locator else []
    else:
        node = site.graph.nodes[f"{card.id}/{part.name}"]
        anchor, kind = part.name, f"kind.{node.kind}"
        heading = Markup("{} {}").format(part.name, site.ref(node.id).heading if node.item.title else "")
        fields = fields_of(site, node)
    passage = part.passage or part.nearest
    return Pair(
        anchor=anchor,
        heading=heading,
        kind=kind,
        statement=site.prose.block(part.statement, node),
        fields=fields,
        state=part.state,
        quote=part.quote,
        passage=_passage(passage) if passage else None,
        difference=list(pieces_of_difference(part.difference)),
    )


def _passage(passage: anchors.Passage) -> Passage:
    stretches = [("context", passage.before)]
    for text, is_quoted in passage.stretches:
        if not is_quoted and len(text) > _LONGEST_OMISSION:
            text = f"{text[: anchors.CONTEXT]} […] {text[-anchors.CONTEXT :]}"
        stretches.append(("quoted" if is_quoted else "omitted", text))
    stretches.append(("context", passage.after.rstrip()))
    pages = [(role, anchors.unwrapped(text).split("\f")) for role, text in stretches]
    return Passage(pages, passage.page, passage.last_page, passage.line)
