"""Card prose as HTML. Whatever an author types stays text, and makes a browser fetch nothing."""

import hashlib
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from kb.model import prose
from kb.model.formulas import to_mathml

Linker = Callable[[str], Markup]
"""From an ID as typed to its link."""

_ANCHOR = re.compile(r"</?a\b[^>]*>")
_PLAIN = re.compile(r"(?=[^\W\d_])(?>(?:[^\W_]|[ ,.;:?%/()，。；：、（）-])+)(?<! )")
"""One line that starts with a letter and has no mark of Markdown's. Most titles and many texts are such."""
_MASK = re.compile(r"(k[0-9a-f]{20}x)(\d+)k([.,;:)，。；：、）]?)")
_MARKDOWN_MARKS = {ord(mark): f"&#{ord(mark)};" for mark in "*_[]{}\\`|~^+\n"}


def is_web_address(url: str) -> bool:
    return url.lower().startswith(("https://", "http://", "mailto:"))


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return is_web_address(url)


def _image_as_link(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    address = tokens[index].attrs["src"]
    return f'<a href="{escape(address)}">{escape(tokens[index].content or address)}</a>'


def _minor_heading(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """An author's heading must not pass for one of the page's derived sections."""
    return "<h4>" if tokens[index].nesting > 0 else "</h4>"


def _markdown(*extras: str) -> MarkdownIt:
    # A link's definition would be text that the page hides, and each use would repeat it in full.
    markdown = _Markdown("commonmark", {"html": False}).enable(list(extras)).disable("reference")
    markdown.add_render_rule("image", _image_as_link)
    markdown.add_render_rule("heading_open", _minor_heading)
    markdown.add_render_rule("heading_close", _minor_heading)
    return markdown


_MARKDOWN = _markdown("strikethrough", "table")
_WITHOUT_TABLES = _markdown("strikethrough")


def render(text: str, link: Linker, *, inline: bool = False) -> Markup:
    """Markdown with math and `[[ID]]` links, as HTML on one line."""
    convert = partial(_convert, inline=inline)
    if spans := list(prose.spans(text)):
        # Markdown sees a plain word in place of each span. No text can hold its own digest.
        mark = "k" + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20] + "x"
        masked = _replace(text, spans, lambda index, _: f"{mark}{index}k")
        html = _unmask(convert(masked), mark, text, spans, link)
    else:
        html = convert(text)
    return Markup(html.strip().replace("\n", "&#10;"))


def _convert(text: str, *, inline: bool) -> str:
    if _PLAIN.fullmatch(text):
        return text if inline else f"<p>{text}</p>"
    if inline:
        return str(_MARKDOWN.renderInline(text))
    # Short rows are filled up to the header's width, so a small text could ask for millions of cells.
    lines = text.splitlines()
    cells = len(lines) * max((line.count("|") for line in lines), default=0)
    return str((_WITHOUT_TABLES if cells > 4 * len(text) else _MARKDOWN).render(text))


def without_links(html: Markup) -> Markup:
    """For text that goes inside a link."""
    return Markup(_ANCHOR.sub("", html))


def opening(text: str, length: int = 90) -> str:
    """The start of a text, cut outside any formula or link."""
    first = text.partition("\n\n")[0]
    for span in prose.spans(first):
        if span.kind == "display" and span.start < length:
            length = span.start
        elif span.start < length < span.end:
            length = span.end
    return f"{first[:length].rstrip()}…" if first[length:].strip() else first


def links(markdown: str) -> list[str]:
    return [span.target for span in prose.spans(markdown) if span.kind == "link"]


def expand(markdown: str, link: Linker) -> str:
    """An owner's page, still Markdown, with its math and `[[ID]]` links made HTML."""
    return _replace(
        markdown,
        list(prose.spans(markdown)),
        lambda _, span: _span(markdown, span, link).translate(_MARKDOWN_MARKS),
    )


def _replace(text: str, spans: list[prose.Span], by: Callable[[int, prose.Span], str]) -> str:
    pieces, end = [], 0
    for index, span in enumerate(spans):
        pieces += [text[end : span.start], by(index, span)]
        end = span.end
    return "".join([*pieces, text[end:]])


def _unmask(html: str, mark: str, text: str, spans: list[prose.Span], link: Linker) -> str:
    """A span that Markdown put in an attribute or in code goes back as it was typed."""

    def restored(match: re.Match[str], *, as_typed: bool) -> str:
        if match[1] != mark:
            return match[0]
        span, punctuation = spans[int(match[2])], match[3]
        if as_typed:
            return str(escape(text[span.start : span.end])) + punctuation
        drawn = _span(text, span, link) + punctuation
        # A browser would start a line with the full stop that follows a formula.
        return (
            f'<span class="kb-math-held">{drawn}</span>' if span.kind == "inline" and punctuation else drawn
        )

    pieces = enumerate(re.split(r"(<code[^>]*>[^<]*|<[^>]*>)", html))
    return "".join(_MASK.sub(partial(restored, as_typed=index % 2 == 1), piece) for index, piece in pieces)


def _span(text: str, span: prose.Span, link: Linker) -> str:
    if span.kind == "link":
        return str(link(span.body))
    try:
        mathml = to_mathml(span.body, display=span.kind == "display")
    except ValueError as error:
        typed = text[span.start : span.end]
        return str(Markup('<code class="kb-unread" title="{}">{}</code>').format(error, typed))
    return f'<span class="kb-math-{span.kind}">{mathml}</span>'
