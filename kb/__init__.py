"""Typed cards, named reviews and executable checks for a research group's claims.

`kb.open(path)` reads a knowledge base. docs/api.md says what is public.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kb.api import Card, Finding, KbError, KnowledgeBase, State, open

__all__ = ["Card", "Finding", "KbError", "KnowledgeBase", "State", "open"]


def __getattr__(name: str) -> object:
    """The API is imported on first use, so that `kb --help` and `kb.methods` don't pay for it."""
    if name not in __all__:
        raise AttributeError(f"module 'kb' has no attribute {name!r}")
    from kb import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
