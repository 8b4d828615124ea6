"""The one Markdown parser: CommonMark and tables, with rules for math, `[[ID]]` and Chinese emphasis.

A formula, a link or a code span is a token whose `meta["span"]` places it in the content of its block.
"""

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt, rules_block, rules_core, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from kb.model.prose import marks
from kb.model.prose.marks import Span

InlineRule = Callable[[StateInline, bool], bool]

_CJK = re.compile(
    "[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7ff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff]"
)
_UNDERLINE = re.compile(r"(?:=+|-+)\s*")
_TABLE_RULE = re.compile(r"[\s>]*+\|?(?>(?:\s*+:?-++:?\s*+(?:\||$))+)\s*+")
_PIPE = re.compile(r"(?<!\\)\|")
_HELD_PIPE = "\0"
"""Markdown lets no text contain this character."""


def is_web_address(url: str) -> bool:
    return url.lower().startswith(("https://", "http://", "mailto:"))


class _CardParser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return is_web_address(url)


@cache
def parser(*, page: bool = False) -> MarkdownIt:
    """For cards, or for the owner's pages, which may hold HTML and links of any kind."""
    markdown = (MarkdownIt if page else _CardParser)("commonmark", {"html": page})
    # A link's definition would be text that the page hides, and each use would repeat it in full.
    markdown.enable(["strikethrough", "table"]).disable(["reference", "html_block"])
    markdown.core.ruler.at("block", _blocks)
    markdown.core.ruler.at("inline", _inlines)
    markdown.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    markdown.block.ruler.before("lheading", "paragraph_with_math", _paragraph_with_math)
    inline = markdown.inline.ruler
    inline.before("escape", "span", _span)
    inline.at("backticks", _code)
    inline.at("image", _image_as_link)
    inline.at("emphasis", _beside_chinese(rules_inline.emphasis.tokenize))
    inline.at("strikethrough", _beside_chinese(rules_inline.strikethrough.tokenize))
    return markdown


def fenced_math(token: Token) -> str:
    """The formula of a block fenced as `math`, as GitHub has it."""
    return token.content.strip() if token.type == "fence" and token.info.strip() == "math" else ""


def _span(state: StateInline, silent: bool) -> bool:
    span = marks.span_at(state.src, state.pos, state.posMax) if state.src[state.pos] in "$\\[" else None
    if span is None:
        return False
    if not silent:
        token = state.push("span", "", 0)
        token.content, token.meta["span"] = state.src[span.start : span.end], span
        if span.body == "\\[":
            token.content = "["
    state.pos = span.end
    return True


def _code(state: StateInline, silent: bool) -> bool:
    start, count = state.pos, len(state.tokens)
    found = rules_inline.backtick(state, silent)
    if len(state.tokens) > count:
        token = state.tokens[-1]
        body = state.src[start + len(token.markup) : state.pos - len(token.markup)]
        token.meta["span"] = Span("code", body, start, state.pos)
    return found


def _image_as_link(state: StateInline, silent: bool) -> bool:
    """A card makes a browser fetch nothing."""
    if not state.src.startswith("![", state.pos, state.posMax):
        return False
    start, state.pos = state.pos, state.pos + 1
    if not (found := rules_inline.link(state, silent)):
        state.pos = start
    return found


def _beside_chinese(rule: InlineRule) -> InlineRule:
    """CommonMark wants a space beside `**结论：**`, and Chinese has none. A formula counts as a word."""

    def relaxed(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.delimiters)
        if not rule(state, silent):
            return False
        before, after = state.src[start - 1 : start] or " ", state.src[state.pos : state.pos + 1] or " "
        if state.src[start] != "_":
            for delimiter in state.delimiters[count:]:
                delimiter.open |= after == "$" or (not after.isspace() and _has_no_spaces(before, after))
                delimiter.close |= before == "$" or (not before.isspace() and _has_no_spaces(after, before))
        return True

    return relaxed


def _has_no_spaces(outside: str, inside: str) -> bool:
    return outside.isalnum() and bool(_CJK.search(outside + inside))


def _paragraph_with_math(state: StateBlock, start: int, end: int, _silent: bool) -> bool:
    """A paragraph doesn't end within a displayed formula, whose lines may look like a list or a heading."""
    line, rest, has_math = start, _line(state, start), False
    outer, state.parentType = state.parentType, "paragraph"
    while True:
        if closed := _closed_below(state, line, end, rest):
            (line, rest), has_math = closed, True
        elif _ends_paragraph(state, line := line + 1, end):
            break
        else:
            rest = _line(state, line)
    state.parentType = outer
    if has_math:
        state.line = line
        state.push("paragraph_open", "p", 1).map = [start, line]
        token = state.push("inline", "", 0)
        token.content, token.map = state.getLines(start, line, state.blkIndent, False).strip(), [start, line]
        state.push("paragraph_close", "p", -1)
    return has_math


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _ends_paragraph(state: StateBlock, line: int, end: int) -> bool:
    if line >= state.lineMax or state.isEmpty(line):
        return True
    if state.sCount[line] < 0 or state.is_code_block(line):
        return False
    ending = state.md.block.ruler.getRules("paragraph")
    return bool(_UNDERLINE.fullmatch(_line(state, line))) or any(
        rule(state, line, end, True) for rule in ending
    )


def _closed_below(state: StateBlock, line: int, end: int, rest: str) -> tuple[int, str] | None:
    """Where a formula ends that `rest` leaves open: the line, and what follows on it.

    Only a formula whose two marks stand alone may hold a blank line.
    """
    spans = list(marks.scan(rest)) if marks.may_hold_spans(rest) else []
    opening = next((span for span in spans if span.kind == "unclosed"), None)
    if opening is None:
        return None
    lines = [rest[opening.start :].rstrip()]
    is_alone = lines[0] == _line(state, line).strip() == opening.body
    if opening.start and lines[0].startswith("$$ ") and not marks.is_latex(lines[0]):
        return None
    closing = "\\]" if opening.body == "\\[" else opening.body.replace("begin", "end")
    margin = min(state.blkIndent, state.sCount[line])
    for below in range(line + 1, end):
        lines.append(_line(state, below))
        if not is_alone if state.isEmpty(below) else 0 <= state.sCount[below] < margin:
            break
        if closing in lines[-1] or opening.body in lines[-1]:
            text = "\n".join(lines)
            span = marks.span_at(text, 0, len(text))
            if span and span.kind == "display" and ("" not in lines or lines[-1].strip() == closing):
                return below, text[span.end :]
            break
    return None


def _blocks(state: StateCore) -> None:
    """Finds the blocks, while the table rule can't see the pipes that belong to a formula or a link."""
    source = state.src
    if "|" in source:
        state.src = _with_pipes_held(source)
        # Short rows are filled up to the header's width, so a small text could ask for millions of cells.
        lines = source.splitlines()
        state.env["no_tables"] = len(lines) * max(line.count("|") for line in lines) > 4 * len(source)
    rules_core.block(state)
    for token in state.tokens if state.src != source else ():
        token.content, token.info = (text.replace(_HELD_PIPE, "|") for text in (token.content, token.info))
    state.src = source


def _inlines(state: StateCore) -> None:
    if not state.env.get("blocks_only"):
        rules_core.inline(state)
    # In a table, code has `\|` for a pipe.
    for before, block in pairwise(state.tokens):
        for token in block.children or () if before.tag in ("th", "td") else ():
            if token.type == "code_inline":
                token.content = token.content.replace("\\|", "|")


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return not state.env.get("no_tables") and rules_block.table(state, start, end, silent)


def _with_pipes_held(source: str) -> str:
    lines, columns, rule = source.split("\n"), 0, 0
    for index, line in enumerate(lines):
        following = lines[index + 1] if index + 1 < len(lines) else ""
        if "|" in following and _TABLE_RULE.fullmatch(following):
            columns, rule = _cells(following), rule if columns else index + 1
        elif not line.strip():
            columns = 0
        if columns:
            # `|5$|6$|` is two prices if the table has two columns.
            pieces, position = [], 0
            for span in marks.scan(line) if _cells(line) > columns else ():
                if span.kind != "code":
                    pieces += [
                        line[position : span.start],
                        line[span.start : span.end].replace("|", _HELD_PIPE),
                    ]
                    position = span.end
            row = "".join([*pieces, line[position:]]).replace("\\|", "\\" + _HELD_PIPE)
            lines[index] = _with_surplus_held(row, columns) if index > rule else row
    return "\n".join(lines)


def _with_surplus_held(row: str, columns: int) -> str:
    """The table rule drops the cells that the header has no column for. They join the last one instead."""
    surplus = max(_cells(row) - columns, 0)
    body = row.rstrip().removesuffix("|")
    return _HELD_PIPE.join(body.rsplit("|", surplus)) + row[len(body) :]


def _cells(row: str) -> int:
    return len(_PIPE.findall(row.strip("> \t").removeprefix("|")[:-1])) + 1
