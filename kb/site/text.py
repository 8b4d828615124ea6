"""Card prose as HTML or plain text. What an author types stays text, and makes a browser fetch nothing."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType
from markupsafe import Markup, escape

from kb.model import prose
from kb.model.formulas import to_mathml
from kb.model.formulas.macros import NO_MACROS, Macros
from kb.model.formulas.plain import to_text
from kb.model.prose.parser import fenced_math, is_web_address, parser

__all__ = ["Linker", "formula", "is_web_address", "opening", "plain", "render", "without_links"]

Linker = Callable[[str], Markup]
"""From an ID as typed to its link."""

CLOSING_MARKS = ".,;:)，。；：、）"
_ANCHOR = re.compile(r"</?a\b[^>]*>")
_PLAIN = re.compile(r"(?=[^\W\d_])(?>(?:[^\W_]|[ ,.;:?%/()，。；：、（）-])+)(?<! )")
"""One line that starts with a letter and has no mark of Markdown's. Most titles and many texts are such."""


def render(text: str, link: Linker, macros: Macros = NO_MACROS, *, inline: bool = False) -> Markup:
    """Markdown with math and `[[ID]]` links, as HTML on one line."""
    if _PLAIN.fullmatch(text):
        return Markup(text if inline else f"<p>{text}</p>")
    tokens = parser().parseInline(text) if inline else parser().parse(text)
    html = _RENDERER.render(tokens, parser().options, {"link": link, "macros": macros})
    return Markup(html.strip().replace("\n", "&#10;"))


def formula(
    latex: str, typed: str, macros: Macros, *, display: bool, following: str = ""
) -> tuple[Markup, str]:
    """Its HTML, with the punctuation that follows it, and why it shows as typed if it does."""
    try:
        mathml = Markup(to_mathml(latex, display=display, macros=macros))
    except ValueError as error:
        return Markup('<code class="kb-unread" title="{}">{}</code>{}').format(error, typed, following), str(
            error
        )
    html = Markup('<span class="kb-math-{}">{}</span>{}').format(
        "display" if display else "inline", mathml, following
    )
    # A browser would start a line with the full stop that follows a formula.
    return Markup('<span class="kb-math-held">{}</span>').format(
        html
    ) if following and not display else html, ""


class _Renderer(RendererHTML):
    """Each public method draws the tokens of its name."""

    def span(self, tokens: Sequence[Token], index: int, _options: Any, env: EnvType) -> str:
        token, following = tokens[index], ""
        span: prose.Span = token.meta["span"]
        if span.kind == "link":
            return str(env["link"](span.body))
        if span.kind == "unclosed":
            return str(escape(token.content))
        for after in tokens[index + 1 : index + 2]:
            if after.type == "text" and after.content[:1] in CLOSING_MARKS:
                following, after.content = after.content[:1], after.content[1:]
        display = span.kind == "display"
        return str(formula(span.latex, token.content, env["macros"], display=display, following=following)[0])

    def fence(self, tokens: Sequence[Token], idx: int, options: Any, env: EnvType) -> str:
        if latex := fenced_math(tokens[idx]):
            return f"<p>{formula(latex, latex, env['macros'], display=True)[0]}</p>\n"
        return super().fence(tokens, idx, options, env)

    def link_open(self, tokens: Sequence[Token], index: int, options: Any, env: EnvType) -> str:
        """A link with no text, as an image may be, shows its address."""
        shown = escape(tokens[index].attrs["href"]) if tokens[index + 1].type == "link_close" else ""
        return f"{self.renderToken(tokens, index, options, env)}{shown}"

    def heading_open(self, *_: Any) -> str:
        """An author's heading must not pass for one of the page's derived sections."""
        return "<h4>"

    def heading_close(self, *_: Any) -> str:
        return "</h4>"


_RENDERER = _Renderer()


def plain(
    text: str, macros: Macros = NO_MACROS, link: Callable[[str], str] = str, *, inline: bool = False
) -> str:
    r"""One line with no mark of Markdown's, for a tab's title, a tooltip or a search excerpt. It isn't HTML.

    `**Mean** $\hat p \ge 0.9$ in [[CPT-x]]` gives `Mean p̂ ≥ 0.9 in CPT-x`. `link` says how an ID reads.
    A title is `inline`: its `1.` starts no list.
    """
    if _PLAIN.fullmatch(text):
        return text
    tokens = parser().parseInline(text) if inline else parser().parse(text)
    return " ".join("".join(_words(tokens, macros, link)).split())


def _words(tokens: Sequence[Token], macros: Macros, link: Callable[[str], str]) -> Iterator[str]:
    for token in tokens:
        span = token.meta["span"] if token.type == "span" else None
        if token.children:
            yield from _words(token.children, macros, link)
        elif span and span.kind == "link":
            yield link(span.body)
        elif latex := span.latex if span else fenced_math(token):
            yield to_text(latex, macros) if span and span.kind == "inline" else f" {to_text(latex, macros)} "
        elif token.type.endswith("break"):
            yield " "
        else:
            yield token.content + " " if token.block else token.content


def without_links(html: Markup) -> Markup:
    """For text that goes inside a link."""
    return Markup(_ANCHOR.sub("", html))


def opening(text: str, length: int = 90) -> str:
    """The start of a text, cut outside any formula or link."""
    first = text.partition("\n\n")[0]
    for span in prose.spans(text):
        if span.kind == "display" and span.start < length:
            length = span.start
        elif span.start < length < span.end:
            length = span.end
    return f"{first[:length].rstrip()}…" if first[length:].strip() else first
