"""IDs of cards (`FRM-x`) and of their inline parts (`FRM-x/AX-1`)."""

import re

SLUG = r"[A-Za-z0-9][A-Za-z0-9._-]*"
MAX_LENGTH = 120
"""An ID becomes a file name in the ledger and on the site."""

PROJECTED_KIND = {"TH": "CLM", "OB": "EVI"}


def order(node_id: str) -> tuple[str, str]:
    """A key that sorts AX-2 before AX-10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), node_id), node_id


def owner(node_id: str) -> str:
    """The card whose file holds a node."""
    return node_id.partition("/")[0]


def local(node_id: str) -> str:
    """A part's ID within its formalization, or a card's own ID."""
    return node_id.rpartition("/")[2]


def kind_of(node_id: str) -> str:
    return local(node_id).partition("-")[0]


def slug_of(card_id: str) -> str:
    return card_id.partition("-")[2]


def projected_id(part_id: str) -> str:
    """`FRM-x/TH-1` projects to `CLM-x-TH-1`, and `FRM-x/OB-1` to `EVI-x-OB-1`."""
    return f"{PROJECTED_KIND[kind_of(part_id)]}-{slug_of(owner(part_id))}-{local(part_id)}"
