"""One reading of a knowledge base, and all that is derived from it."""

from kb.library.library import Contents, Library
from kb.library.states import CardState

__all__ = ["CardState", "Contents", "Library"]
