"""The reasons for a state, with what they quote from a run or a change in the site's language."""

from collections.abc import Callable

from markupsafe import Markup

from kb.library import Library
from kb.model.records import Run
from kb.site.data.conditions import Telling
from kb.site.data.language import language_of
from kb.site.phrases import with_code
from kb.status.reasons import Reason

_TOLD_WITH_THE_RESULT = ("fails", "fails-out-of-scope", "fails-synthetic", "inconclusive")


class Reasons:
    def __init__(self, library: Library, link: Callable[[str], Markup]) -> None:
        self._library, self._link = library, link
        self._language = language_of(library.config.language)

    def told(self, reason: Reason) -> Markup:
        sentence = with_code(self._language.words[f"reason.{reason.code}"])
        return sentence.format(**{name: self._detail(reason, name, value) for name, value in reason.details})

    def _detail(self, reason: Reason, name: str, value: str) -> str:
        code, words, phrases = self._language
        if name in ("card", "check", "origin"):
            return self._link(value)
        if name in ("state", "verdict", "basis"):
            return words.get(f"{'basis' if name == 'basis' else 'state'}.{value}", value)
        if name not in ("why", "change") and reason.code != "reading":
            return with_code(value)
        is_result = reason.code in _TOLD_WITH_THE_RESULT or reason.code.startswith("failed-")
        if is_result and code != "en" and (brief := self._result(dict(reason.details)["check"], value)):
            return brief
        parts = value.split("; ")
        if parts[1:] and reason.code in _TOLD_WITH_THE_RESULT:
            parts[1:] = ["…"]
        return Markup(words["semicolon"]).join(map(phrases.html, parts))

    def _result(self, check: str, why: str) -> Markup:
        """A run's reasons are English prose. Its conditions can be told in any language."""
        for entry in reversed(self._library.ledger.of(Run, self._library.graph.current(check))):
            run = entry.record
            if run.outcome in ("fails", "inconclusive") and why in ("; ".join(run.reasons), *run.reasons[:1]):
                telling = Telling(self._language, run, run)
                return telling.brief if telling.has_numbers else Markup()
        return Markup()
