"""Math and `[[ID]]` in the owner's pages, which Python-Markdown renders for MkDocs and for Zensical.

Two steps, as the engine knows nothing of the library:

1. List `extension(macros)` in the engine's `markdown_extensions`. It leaves a placeholder for each formula
   and link, and gives a Chinese heading its own words as its anchor.
2. Pass the finished HTML to `filled`, which draws them and says what is wrong with them.

The extension has no syntax of its own. It asks the parser of the cards, so the site reads a page exactly as
lint and rename do.
"""

import re
from collections.abc import Container
from html import unescape
from typing import Any

from markdown import Markdown
from markdown.extensions import Extension
from markdown.extensions.toc import TocTreeprocessor, slugify_unicode
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markupsafe import Markup, escape

from kb.model import prose
from kb.model.formulas.macros import NO_MACROS, Macros
from kb.model.formulas.plain import to_text
from kb.site import text

# Python-Markdown takes these two control characters out of every page, so no text can pass for a held span.
_HELD = re.compile("\x02kb([0-9]+)kb\x03")
_NO_PROSE = re.compile(r"(<code[^>]*>.*?</code>|<[A-Za-z][^<>]*>)", re.DOTALL)
_PLACEHOLDER = re.compile(
    r'<span data-kb-(inline|display|link)="([^"]*)" data-typed="([^"]*)">[^<]*</span>'
    f"([{text.CLOSING_MARKS}]?)"
)


def extension(macros: Macros) -> dict[str, Any]:
    """The entry for `markdown_extensions`. The macros serve only titles and tables of contents."""
    return {__name__: {"macros": dict(macros)}}


def filled(
    html: str, link: text.Linker, known: Container[str], macros: Macros = NO_MACROS
) -> tuple[str, list[str]]:
    """The HTML with each placeholder drawn, and a warning for each failed formula and unknown ID."""
    warnings = []

    def drawn(match: re.Match[str]) -> str:
        kind, body, typed, following = map(unescape, match.groups())
        if kind == "link":
            if (name := body.partition(":")[0]) not in known:
                warnings.append(f"no card {name}")
            return str(link(body)) + following
        markup, failure = text.formula(body, typed, macros, display=kind == "display", following=following)
        if failure:
            warnings.append(f"the formula {' '.join(typed.split())[:60]} can't be rendered: {failure}")
        return str(markup)

    return _PLACEHOLDER.sub(drawn, html), list(dict.fromkeys(warnings))


class _Hold(Preprocessor):
    def __init__(self, md: Markdown) -> None:
        super().__init__(md)
        self.held: list[tuple[prose.Span, str]] = []

    def run(self, lines: list[str]) -> list[str]:
        # The order of the extensions is the engine's, so `toc` may have come after this one.
        for step in self.md.treeprocessors:
            if isinstance(step, TocTreeprocessor):
                step.slugify = slugify_unicode
        # The engine has taken off the front matter, so a first `---` is a rule.
        page, self.held = "\n".join(["", *lines]), []

        def hold(span: prose.Span) -> str:
            self.held.append((span, page[span.start : span.end]))
            return f"\x02kb{len(self.held) - 1}kb\x03"

        return prose.replaced(page, prose.spans(page, page=True), hold).split("\n")[1:]


class _Release(Postprocessor):
    def __init__(self, hold: _Hold, macros: Macros) -> None:
        super().__init__(hold.md)
        self._hold, self._macros = hold, macros

    def run(self, html: str) -> str:
        """What Python-Markdown put in code or in an attribute goes back as it was typed."""
        pieces = enumerate(_NO_PROSE.split(html))
        return "".join(
            _HELD.sub(self._typed if index % 2 else self._placeholder, each) for index, each in pieces
        )

    def _typed(self, match: re.Match[str]) -> str:
        return str(escape(self._hold.held[int(match[1])][1]))

    def _placeholder(self, match: re.Match[str]) -> str:
        span, typed = self._hold.held[int(match[1])]
        shown = to_text(span.latex, self._macros) if span.latex else span.body
        html = Markup('<span data-kb-{}="{}" data-typed="{}">{}</span>')
        return str(html.format(span.kind, span.latex or span.body, typed, shown))


class Spans(Extension):
    def __init__(self, macros: Macros = NO_MACROS) -> None:
        super().__init__()
        self._macros = macros

    def extendMarkdown(self, md: Markdown) -> None:
        hold = _Hold(md)
        # After white space is made regular and before fences are taken out; then after raw HTML is put back.
        md.preprocessors.register(hold, "kb_spans", 27)
        md.postprocessors.register(_Release(hold, self._macros), "kb_spans", 10)


makeExtension = Spans
