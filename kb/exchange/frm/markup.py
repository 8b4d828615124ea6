"""Undoing what editors and exporters add to a note. Code is not touched, and each line keeps its number."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from urllib.parse import unquote

from kb.exchange.frm.references import ID
from kb.model.prose.marks import Span, scan

_FENCE = re.compile(r"(?P<bullet> *(?:[-*+] +)?)(?P<fence>`{3,}+|~{3,}+)[^`]*+")
_ESCAPES = re.compile(
    r"""\\\[\\\[ (?P<link>[^\[\]\n]+?) \\\]\\\]
    | (?<=[^\W_])\\(?P<inner>_)(?=[^\W_])
    | \\(?P<needless>[-.+!=:,;()\[\]{}%/?"'@^]) | \\.
    """,
    re.VERBOSE,
)
_ANY_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_COMMAND = re.compile(r"(?<!\\)(?:\\\\)*\\[A-Za-z]")
_ADDITIONS = re.compile(
    r"""(?P<comment>%%(?s:.+?)%%|<!--(?>(?s:(?!<!--|-->).)*)-->)
    | \[(?P<label>[^\[\]\n]*+)\]\((?:\[\[(?P<page>[^\[\]\n]++)\]\]|(?P<file>[^()\s:]+)\.md)\)
    | !?\[\[(?P<target>[^\[\]\n|\\]++)(?:\\?\|(?P<alias>[^\[\]\n]*+))?\]\]
    | (?P<state>
        ^[ ]*+(?:(?:collapsed|heading|background-color|logseq\.[\w.-]+)::[ ]\S+|id::[ ][0-9a-f-]{36})$
      | [ ]\^(?=[a-z]*\d)[a-z0-9]{6}$
      | (?<=[-*+][ ])\[[ xX]\][ ](?=[*\[]*(?:AX|TH|OB|AR)-)
      )
    """,
    re.VERBOSE | re.MULTILINE,
)
_NOTION_SUFFIX = re.compile(r" [0-9a-f]{32}$")


def page_name(stem: str) -> str:
    """Notion adds the page's own identifier to the name of its file."""
    return _NOTION_SUFFIX.sub("", stem)


def plain_markdown(text: str) -> tuple[str, list[tuple[int, str]]]:
    """The text, and the comments taken out of it, each with its line."""
    stretches = list(_stretches(text))
    # Nobody types `AX\-1` or `end\.`, so an exporter has escaped every mark of such a document.
    is_escaped = any(
        match["needless"] in ("-", ".") and not stretch[match.start() - 1 : match.start()].isdigit()
        for stretch, is_code in stretches
        if not is_code
        for match in _found(_ESCAPES, stretch)
        if not isinstance(match, Span)
    )
    pieces: list[str] = []
    comments: list[tuple[int, str]] = []
    line = 1
    for stretch, is_code in stretches:
        if not is_code:
            stretch = _without_escapes(is_escaped, stretch)
            stretch = _rewritten(_ADDITIONS, stretch, partial(_undone, line, comments), _without_backticks)
        pieces.append(stretch)
        line += stretch.count("\n") + 1
    return "\n".join(pieces), comments


def _stretches(text: str) -> Iterator[tuple[str, bool]]:
    """Runs of whole lines, and whether each is a fenced block. A bullet before a fence is blanked."""
    lines, fence = list[str](), ""
    for line in text.split("\n"):
        if not fence and (opening := _FENCE.fullmatch(line)):
            if lines:
                yield "\n".join(lines), False
            margin = opening.end("bullet")
            lines, fence = [" " * margin + line[margin:]], opening["fence"]
            continue
        lines.append(line)
        if fence and line.strip().startswith(fence):
            yield "\n".join(lines), True
            lines, fence = [], ""
    if lines:
        yield "\n".join(lines), bool(fence)


def _found(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str] | Span]:
    """The matches, the formulas and the code, in order. What starts within one of them is left out."""
    position, match = 0, pattern.search(text)
    kept = (span for span in scan(text) if span.latex or (span.kind == "code" and "\n" not in span.body))
    for span in (*kept, None):
        while match and (span is None or match.start() < span.start):
            yield match
            match = pattern.search(text, position := match.end())
        if span and span.start >= position:
            yield span
            if match and match.start() < span.end:
                match = pattern.search(text, span.end)


def _rewritten(
    pattern: re.Pattern[str],
    text: str,
    for_match: Callable[[re.Match[str]], str],
    for_span: Callable[[str, Span], str],
) -> str:
    pieces, cursor = [], 0
    for each in _found(pattern, text):
        start, end = (each.start, each.end) if isinstance(each, Span) else each.span()
        pieces += [text[cursor:start], for_span(text, each) if isinstance(each, Span) else for_match(each)]
        cursor = end
    return "".join([*pieces, text[cursor:]])


def _without_escapes(is_escaped: bool, text: str) -> str:
    return _rewritten(_ESCAPES, text, partial(_unescaped, is_escaped), partial(_unescaped_span, is_escaped))


def _unescaped(is_escaped: bool, match: re.Match[str]) -> str:
    if match["link"]:
        return _ANY_ESCAPE.sub(r"\1", match[0])
    if match["needless"] and match["needless"] not in "-." and not is_escaped:
        return match[0]
    return match["inner"] or match["needless"] or match[0]


def _unescaped_span(is_escaped: bool, text: str, span: Span) -> str:
    typed = text[span.start : span.end]
    if typed.startswith("$"):
        # `\\alpha` is a line break and a word only in a formula that has plain commands too.
        is_doubled = re.search(r"\\\\[A-Za-z]{2}", typed) and not typed.startswith("$$")
        if (is_doubled or (is_escaped and re.search(r"\\[-_+=().^*<>]", typed))) and not _is_latex(typed):
            return _ANY_ESCAPE.sub(r"\1", typed)
    if typed.startswith(("\\[", "\\(")):
        is_citation = re.fullmatch(r"\\\[\d+(?:(?:, ?|\\?-|–)\d+)*\\\]", typed)
        is_label = re.search(r"(?:AX|TH|OB|AR)\\?-\w+\** ?\Z", text[max(0, span.start - 40) : span.start])
        if is_citation or ((is_escaped or is_label) and not _is_latex(typed)):
            return typed[1] + _without_escapes(is_escaped, typed[2:-2]) + typed[-1]
    return typed


def _without_backticks(text: str, span: Span) -> str:
    """Notion puts them inside the dollars."""
    return f"${span.body}$" if text.startswith("$`", span.start) else text[span.start : span.end]


def _is_latex(formula: str) -> bool:
    """Whether it has a command or a subscript that no exporter has escaped."""
    return bool(_COMMAND.search(formula) or re.search(r"(?<!\\)_", formula))


def _undone(first_line: int, comments: list[tuple[int, str]], match: re.Match[str]) -> str:
    if match["comment"]:
        comments.append((first_line + match.string.count("\n", 0, match.start()), match[0]))
        return "\n" * match[0].count("\n")
    if match["state"]:
        return ""
    if page := match["target"] or match["page"] or unquote(match["file"] or ""):
        return _link(page, match["alias"] or match["label"] or "") or match[0]
    return match[0]


def _link(page: str, label: str) -> str:
    """A link to a page that is named after a card, as `[[ID]]` or `[[ID|text]]`."""
    path, _, place = page.strip().partition("#")
    path = page_name(path.removesuffix(".md"))
    name = next(filter(ID.fullmatch, (path or place, path.rpartition("/")[2])), None)
    if not name:
        return ""
    if path and ID.fullmatch(f"{name}/{place}"):
        name, place = f"{name}/{place}", ""
    label = label.strip() or (place if path and not place.startswith("^") else "")
    return f"[[{name}|{label}]]" if label and label != name else f"[[{name}]]"
