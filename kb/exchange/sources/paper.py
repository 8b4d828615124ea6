"""One paper on its way in."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kb.exchange.sources.pdf import Pdf


@dataclass
class Paper:
    tool: str
    origin: str
    """With `tool`, what a later import knows it by."""
    name: str
    """What its ID is made of."""
    fields: dict[str, Any]
    rest: dict[str, Any]
    """What no field takes, for the notes."""
    pdf: "Pdf | None" = None
    remarks: dict[str, str] = field(default_factory=dict)
    """For a field that the user should look at, the reason."""
