"""Where the page of a card or part is."""

from kb.model import ids

UP = "../"
"""The way to the site's root. All but the home page lie one folder deep, so a link is the same on each."""


def page_of(node_id: str) -> str:
    """The page of a card or part, without its ending. A theorem has its own; no ID holds a tilde."""
    return f"cards/{node_id.replace('/', '~') if ids.kind_of(node_id) == 'TH' else ids.owner(node_id)}"


def address_of(node_id: str) -> str:
    """From the site's root."""
    anchored = "/" in node_id and ids.kind_of(node_id) != "TH"
    return f"{page_of(node_id)}.html" + (f"#{ids.local(node_id)}" if anchored else "")


def beside_page_of(card_id: str) -> str:
    """The preview's page of a formalization beside its source, without its ending."""
    return f"cards/{card_id}~source"


def is_beside_page(name: str) -> bool:
    return name.endswith("~source")


def pdf_address(source_id: str) -> str:
    """Where the preview serves a source's PDF. No site has a file there."""
    return f"cards/{source_id}.pdf"
