"""The reasons for a state, with what they quote from a run or a change in the site's language."""

from collections.abc import Iterable

from markupsafe import Markup

from kb.model.records import Run
from kb.site.data.conditions import Telling
from kb.site.data.language import Language, language_of
from kb.site.data.site import Site
from kb.site.phrases import with_code
from kb.status.reasons import Reason

_TOLD_WITH_THE_RESULT = ("fails", "fails-out-of-scope", "fails-synthetic", "inconclusive")


def told(site: Site, reasons: Iterable[Reason]) -> list[Markup]:
    language = language_of(site.library.config.language)
    return [
        with_code(site.words[f"reason.{reason.code}"]).format(
            **{name: _detail(site, language, reason, name, value) for name, value in reason.details}
        )
        for reason in reasons
    ]


def _detail(site: Site, language: Language, reason: Reason, name: str, value: str) -> str:
    if name in ("card", "check", "origin"):
        return site.prose.link(value)
    if name in ("state", "verdict", "basis"):
        return site.words.get(f"{'basis' if name == 'basis' else 'state'}.{value}", value)
    if name not in ("why", "change") and reason.code != "reading":
        return with_code(value)
    is_result = reason.code in _TOLD_WITH_THE_RESULT or reason.code.startswith("failed-")
    if is_result and language.code != "en" and (brief := _result(site, language, reason, value)):
        return brief
    parts = value.split("; ")
    parts[1:] = ["…"] if parts[1:] and reason.code in _TOLD_WITH_THE_RESULT else parts[1:]
    return Markup(site.words["semicolon"]).join(map(language.phrases.html, parts))


def _result(site: Site, language: Language, reason: Reason, why: str) -> Markup:
    """A run's reasons are English prose. Its conditions can be told in any language."""
    check = site.graph.current(dict(reason.details)["check"])
    for run in (entry.record for entry in reversed(site.library.ledger.of(Run, check))):
        if run.outcome in ("fails", "inconclusive") and why in ("; ".join(run.reasons), *run.reasons[:1]):
            telling = Telling(language, run, run)
            return telling.brief if telling.has_numbers else Markup()
    return Markup()
