"""Lines into headings, bullets and paragraphs.

A Markdown parser won't do: `•` is no bullet to it, `1. Definitions` is a list, and a line of a formula that
starts with `-` ends the formula.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from kb.exchange.frm.labels import part_of
from kb.exchange.frm.sections import NUMBER, SUBSECTIONS, section_named
from kb.model import prose

_BULLET = re.compile(r"[•●◦▪‣·] *|[-*+] +|(?P<number>\d{1,3}[.)] +|\d{1,3}、 *)")
_HASHES = re.compile(r"(#{1,6}) +(.*)")
_RULE = re.compile(r"(?>(?:[-*_=] *+){3,})")
_FENCE = re.compile(r"(`{3,}+|~{3,}+)[^`]*+")
_FRONT_MATTER = re.compile(r"---\n(?>(?:[\w-]+:.*\n(?>(?:[ -] .*\n)*))+)---$", re.MULTILINE)
_LEAD_IN = re.compile(r"[^:：。.]{1,80}[:：]")
_WIDE = re.compile(r"[⺀-鿿＀-￯]")
_WIDE_MARKS = "，。、；：！？（）【】"
_MINOR = 9
"""The level of a heading that has neither `#` nor a number."""


@dataclass
class Block:
    kind: Literal["heading", "bullet", "paragraph"]
    line: int
    pieces: list[str] = field(default_factory=list)
    level: int = 0
    """A heading's depth, or a bullet's indentation."""
    marker: str = ""
    is_part: bool = False

    @cached_property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    @property
    def markdown(self) -> str:
        return self.marker + self.text.replace("\n", "\n" + " " * len(self.marker))


def _verbatim(text: str, lines: list[str]) -> Iterator[bool]:
    """For each line, whether it continues a displayed formula, a fenced block or front matter."""
    spans = [(span.start, span.end) for span in prose.spans(text) if span.kind == "display"][::-1]
    front = _FRONT_MATTER.match(text)
    start, fence = 0, ""
    for line in lines:
        while spans and spans[-1][1] <= start:
            spans.pop()
        content = line.strip()
        in_formula = bool(spans) and spans[-1][0] < start
        if in_formula and (_HASHES.match(line) or part_of(_unmarked(content), marked=False)):
            # The formula was never closed, and the mark that seemed to close it opens the next.
            spans.pop()
            in_formula = False
        yield in_formula or bool(fence) or bool(front and start < front.end())
        if fence:
            fence = "" if content.startswith(fence) else fence
        elif opening := _FENCE.fullmatch(content):
            fence = opening[1]
        start += len(line) + 1


def _unmarked(content: str) -> str:
    return content[bullet.end() :] if (bullet := _BULLET.match(content)) else content


class _Reader:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.open: Block | None = None
        self.previous = ""
        self.keep_break = False
        self.section_number: int | None = None

    def start(self, block: Block) -> None:
        self.blocks.append(block)
        self.open = None if block.kind == "heading" else block

    def heading(self, content: str, indent: int, following: str) -> tuple[str, int] | None:
        if hashes := _HASHES.match(content):
            return re.sub(r" #++\Z", "", hashes[2]), len(hashes[1])
        bullet = _BULLET.match(content)
        if bullet and not bullet["number"]:
            label = content[bullet.end() :]
            return (label, _MINOR) if section_named(label)[0] in SUBSECTIONS else None
        stands_apart = not self.previous or not self.open
        number = NUMBER.match(content.lstrip("*"))
        may_be_wrapped = content[0].islower() or self.previous[-1:] not in ".。:：)）!！?？"
        if not stands_apart and (indent or (may_be_wrapped and not number)):
            return None
        level = 2 + (number["number"] or "").count(".") if number else _MINOR
        is_underlined = stands_apart and re.fullmatch(r"={3,}|-{3,}", following)
        if is_underlined and not part_of(_unmarked(content), marked=False):
            return content, 1 if following[0] == "=" else 2
        if section_named(content)[0]:
            return content, level
        if following or len(content) > 60 or re.search(r"[.。;；]\Z|[:：]|(?:AX|TH|OB|AR)-", content):
            return None
        if number and number["number"] and self.section_number is not None:
            top = int(number["number"].partition(".")[0])
            return (content, level) if top == self.section_number + (level == 2) else None
        return (content, level) if number or re.fullmatch(r"\*\*[^*]+\*\*", content) else None

    def read(self, number: int, line: str, following: str) -> None:
        content = line.strip()
        indent, block = len(line) - len(line.lstrip()), self.open
        bullet = _BULLET.match(content)
        is_part = part_of(_unmarked(content), marked=bool(bullet)) is not None
        nested = block is not None and block.kind == "bullet" and indent > block.level
        displayed = content.startswith(("$$", "\\[", "```", "~~~"))
        if _RULE.fullmatch(content):
            self.open = None
        elif block and nested and (block.is_part or not is_part) and not _HASHES.match(content):
            inner = " " * max(0, indent - block.level - 2)
            if bullet:
                self.append(block, f"{inner}{bullet['number'] or '- '}{_unmarked(content)}", own_line=True)
            else:
                self.append(block, content, own_line=displayed or content[0] in "|>")
        elif found := self.heading(content, indent, following):
            self.start(Block("heading", number, [found[0]], found[1]))
            if (counted := NUMBER.match(found[0].lstrip("*"))) and counted["number"]:
                self.section_number = int(counted["number"].partition(".")[0])
        elif bullet:
            marker = f"{bullet['number'].strip()} " if bullet["number"] else "- "
            self.start(Block("bullet", number, [_unmarked(content)], indent, marker, is_part))
        elif block and (displayed or (self.previous and not self.begins_entry(block, content, is_part))):
            self.append(block, content, own_line=displayed or content[0] in "|>")
        else:
            self.start(Block("paragraph", number, [content], is_part=is_part))
        self.keep_break = content.endswith(("$$", "\\]", "|"))

    def begins_entry(self, block: Block, content: str, is_part: bool) -> bool:
        """Whether a line starts something new, though no blank line comes before it."""
        finished = self.previous[-1] in ".。:：" or self.keep_break
        if is_part:
            return finished or (block.kind == "paragraph" and bool(re.search("[:：]", content)))
        if block.kind == "bullet":
            return finished and content.rstrip("*")[-1:] in (":", "：")
        return finished and bool(_LEAD_IN.match(content))

    def append(self, block: Block, content: str, *, own_line: bool) -> None:
        if not self.previous:
            joint = "\n\n"
        elif own_line or self.keep_break:
            joint = "\n"
        else:
            # Chinese is wrapped anywhere, and has no space to give back.
            ends = self.previous[-1], content[0]
            joint = "" if all(map(_WIDE.match, ends)) or any(end in _WIDE_MARKS for end in ends) else " "
        block.pieces += [joint, content]


def blocks_of(text: str) -> list[Block]:
    reader, lines = _Reader(), text.split("\n")
    for index, (line, verbatim) in enumerate(zip(lines, _verbatim(text, lines), strict=True)):
        if verbatim:
            if not reader.open:
                reader.start(Block("paragraph", index + 1))
            block = reader.blocks[-1]
            margin = block.level + len(block.marker)
            block.pieces += ["\n", line[:margin].lstrip() + line[margin:]]
            reader.keep_break = True
        elif line.strip():
            reader.read(index + 1, line, lines[index + 1].strip() if index + 1 < len(lines) else "")
        reader.previous = line.strip()
    return [block for block in reader.blocks if block.text]
