"""The errors that lint finds, as pages show them."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from kb.model.findings import Finding
from kb.site.data.site import Site


class LintError(NamedTuple):
    place: str
    rule: str
    message: Markup
    hint: Markup
    """Empty in a built site, as a hint may hold words of a source that nobody quoted."""


def errors_of(site: Site, findings: Iterable[Finding]) -> list[LintError]:
    return [
        LintError(
            str(each.place), each.rule.name, _html(each.message), _html(each.hint if site.is_preview else "")
        )
        for each in findings
    ]


def _html(sentence: str) -> Markup:
    """What stands between backticks is code."""
    pieces = sentence.split("`") if sentence.count("`") % 2 == 0 else [sentence]
    return Markup().join(Markup("<code>{}</code>").format(p) if n % 2 else p for n, p in enumerate(pieces))
