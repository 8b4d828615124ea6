"""Undoing what editors and exporters add to a note. Code is not touched, and each line keeps its number."""

import re
from collections.abc import Iterator
from functools import partial
from urllib.parse import unquote

from kb.exchange.frm.references import ID

_FENCE = re.compile(r"(?P<bullet> *(?:[-*+] +)?)(?P<fence>`{3,}+|~{3,}+)[^`]*+")
_CODE = r"(?<!`)(?P<ticks>`{1,2})(?!`)(?>(?:[^`\n]++|(?!(?P=ticks)(?!`))`++)*)(?P=ticks)"
_DOLLARS = r"\$\$(?>(?:[^$\\]++|\\(?s:.))+)\$\$|\$(?!\s)(?>(?:[^$\\]++|\\(?s:.))+)(?<!\s)\$(?!\d)"
_BRACKETS = r"\\\[(?>(?:[^\\]++|\\[^\[\]])+)\\\]|\\\((?>(?:[^\\]++|\\[^()])+)\\\)"
_ESCAPES = re.compile(
    rf"""(?P<code>{_CODE})
    | \\\[\\\[ (?P<link>[^\[\]\n]+?) \\\]\\\]
    | (?P<dollars>{_DOLLARS}) | (?P<brackets>{_BRACKETS})
    | (?<=[^\W_])\\(?P<inner>_)(?=[^\W_])
    | \\(?P<needless>[-.+!=:,;()\[\]{{}}%/?"'@^]) | \\.
    """,
    re.VERBOSE,
)
_ANY_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_COMMAND = re.compile(r"(?<!\\)(?:\\\\)*\\[A-Za-z]")
_ADDITIONS = re.compile(
    rf"""\$`(?P<notion>[^`\n]+)`\$
    | {_CODE} | {_DOLLARS} | {_BRACKETS}
    | (?P<comment>%%(?s:.+?)%%|<!--(?>(?s:(?!<!--|-->).)*)-->)
    | \[(?P<label>[^\[\]\n]*+)\]\((?:\[\[(?P<page>[^\[\]\n]++)\]\]|(?P<file>[^()\s:]+)\.md)\)
    | !?\[\[(?P<target>[^\[\]\n|\\]++)(?:\\?\|(?P<alias>[^\[\]\n]*+))?\]\]
    | (?P<state>
        ^[ ]*+(?:(?:collapsed|heading|background-color|logseq\.[\w.-]+)::[ ]\S+|id::[ ][0-9a-f-]{{36}})$
      | [ ]\^(?=[a-z]*\d)[a-z0-9]{{6}}$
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
        match["needless"] in ("-", ".") and not stretch[: match.start()][-1:].isdigit()
        for stretch, is_code in stretches
        if not is_code
        for match in _ESCAPES.finditer(stretch)
    )
    pieces: list[str] = []
    comments: list[tuple[int, str]] = []
    line = 1
    for stretch, is_code in stretches:
        if not is_code:
            stretch = _ESCAPES.sub(partial(_unescaped, is_escaped), stretch)
            stretch = _ADDITIONS.sub(partial(_undone, line, comments), stretch)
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


def _unescaped(is_escaped: bool, match: re.Match[str]) -> str:
    typed = match[0]
    if match["link"]:
        return _ANY_ESCAPE.sub(r"\1", typed)
    if match["dollars"]:
        # `\\alpha` is a line break and a word only in a formula that has plain commands too.
        is_doubled = re.search(r"\\\\[A-Za-z]{2}", typed) and not typed.startswith("$$")
        if (is_doubled or (is_escaped and re.search(r"\\[-_+=().^*<>]", typed))) and not _is_latex(typed):
            return _ANY_ESCAPE.sub(r"\1", typed)
    if match["brackets"]:
        is_citation = re.fullmatch(r"\\\[\d+(?:(?:, ?|\\?-|–)\d+)*\\\]", typed)
        is_label = re.search(
            r"(?:AX|TH|OB|AR)\\?-\w+\** ?\Z", match.string[max(0, match.start() - 40) : match.start()]
        )
        if is_citation or ((is_escaped or is_label) and not _is_latex(typed)):
            return typed[1] + _ESCAPES.sub(partial(_unescaped, is_escaped), typed[2:-2]) + typed[-1]
    if match["needless"] and match["needless"] not in "-." and not is_escaped:
        return typed
    return match["inner"] or match["needless"] or typed


def _is_latex(formula: str) -> bool:
    """Whether it has a command or a subscript that no exporter has escaped."""
    return bool(_COMMAND.search(formula) or re.search(r"(?<!\\)_", formula))


def _undone(first_line: int, comments: list[tuple[int, str]], match: re.Match[str]) -> str:
    if match["notion"]:
        return f"${match['notion']}$"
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
