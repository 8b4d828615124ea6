"""What stands after a card's title."""

from kb.cli.output import Piece
from kb.library import Library
from kb.library.drafts import is_model_drafted


def drafted(library: Library, node_id: str) -> Piece:
    return ("  [model-drafted]", "yellow") if is_model_drafted(library, node_id) else ""
