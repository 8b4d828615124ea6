"""arXiv identifiers and DOIs, in the forms in which people paste them."""

import re
from urllib.parse import unquote

ARXIV = r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Za-z-]+)?/\d{7})(v[1-9]\d*)?"
DOI = r"10\.\d{4,9}(?:\.\d+)*/\S+"

_ARXIV_PREFIX = r"(?i:arxiv: ?|10\.48550/arxiv\.|(?:https?://)?(?:www\.|export\.)?arxiv\.org/(?:abs|pdf)/)"
_DOI_ADDRESS = re.compile(r"(?i)(?:https?://)?(?:dx\.|www\.)?doi\.org/(.*)")


def arxiv_of(text: str) -> tuple[str, str]:
    """The identifier and its version, each empty if the text doesn't give it."""
    match = re.fullmatch(rf"{_ARXIV_PREFIX}?{ARXIV}(?:\.pdf|/)?(?:[?#].*)?", doi_of(text) or text.strip())
    if not match:
        return "", ""
    # The API knows math.GT/0309136 only as math/0309136.
    return re.sub(r"\.[A-Za-z-]+/", "/", match[1]), match[2] or ""


def doi_of(text: str) -> str:
    """The bare DOI, or nothing if the text is not one."""
    address = _DOI_ADDRESS.fullmatch(text.strip())
    bare = unquote(address[1]) if address else re.sub(r"(?i)^doi: ?", "", text.strip())
    return bare if re.fullmatch(DOI, bare) else ""
