"""Finding a quote in the text of its source.

    text = SourceText(file.read_text())
    found = text.find("we drop half […] of the vocabulary")

Matching forgives what extraction from a PDF does to a text, and never a changed number, sign or negation.
"""

from kb.review.quotes.finding import Found, SourceText, Span
from kb.review.quotes.nearest import Nearest, nearest

__all__ = ["Found", "Nearest", "SourceText", "Span", "nearest"]
