"""Asking for a DOI's metadata by content negotiation: https://citation.doi.org/docs.html."""

from urllib.parse import quote

from kb.errors import KbError
from kb.exchange.sources import csl
from kb.exchange.sources.identifiers import doi_of
from kb.exchange.sources.paper import Paper
from kb.exchange.sources.web import Service

RESOLVER = Service("the DOI resolver", "KB_DOI_URL", "https://doi.org")
MAX_BYTES = 16 << 20

_CSL = "application/vnd.citationstyles.csl+json"
# Crossref adds its own bookkeeping, and the paper's whole list of references.
_BOOKKEEPING = (
    *("indexed", "deposited", "created", "score", "member", "prefix", "source", "content-domain"),
    *("reference", "reference-count", "references-count", "is-referenced-by-count", "link", "resource"),
)


def fetch(given: str) -> Paper:
    if not (doi := doi_of(given)):
        raise KbError(f"{given} is not a DOI. One looks like 10.1126/science.169.3946.635")
    status, body = RESOLVER.get(quote(doi), accept=_CSL, limit=MAX_BYTES, expected=(404, 406))
    if status == 404:
        raise KbError(f"the DOI {doi} does not exist. Check its spelling")
    # An agency without content negotiation sends the paper's web page.
    if status in (204, 406) or not body.lstrip().startswith(b"{"):
        raise KbError(f"{doi} has no metadata as CSL-JSON. Import the paper's PDF or BibTeX entry instead")
    where = f"the answer for {doi}"
    item = csl.item_of(csl.parse(body, where), where)
    fields = {"title": item.title or doi} | item.fields | {"doi": item.fields["doi"] or doi}
    rest = {name: value for name, value in item.rest.items() if name not in _BOOKKEEPING}
    return Paper("DOI", doi.lower(), item.fields["arxiv"] or doi.lower(), fields, rest)
