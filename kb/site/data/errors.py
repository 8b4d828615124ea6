"""The errors that lint finds, as pages show them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from kb.model.findings import Finding
from kb.review.quotes.versions import pieces_of_difference
from kb.review.worddiff import Edit
from kb.site.data.site import Site
from kb.site.phrases import with_code

Pieces = Sequence[tuple[Edit, Markup]]
"""A sentence, cut at the words that it marks as removed or added."""


class LintError(NamedTuple):
    place: str
    rule: str
    message: Pieces
    hint: Pieces
    """Empty in a built site, as a hint may hold words of a source that nobody quoted."""


def errors_of(site: Site, findings: Iterable[Finding]) -> list[LintError]:
    return [
        LintError(
            str(each.place),
            each.rule.name,
            _pieces(each.message),
            _pieces(each.hint if site.is_preview else ""),
        )
        for each in findings
    ]


def _pieces(sentence: str) -> Pieces:
    return [(edit, with_code(text)) for edit, text in pieces_of_difference(sentence)]
