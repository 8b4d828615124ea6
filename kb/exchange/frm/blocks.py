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
from kb.model.prose.marks import scan

_BULLET = re.compile(r"[•●◦▪‣·] *|[-*+] +|(?P<number>\d{1,3}[.)] +|\d{1,3}、 *)")
_HASHES = re.compile(r"(#{1,6}) +(.*)")
_RULE = re.compile(r"(?>(?:[-*_=] *+){3,})")
_FENCE = re.compile(r"(`{3,}+|~{3,}+)[^`]*+")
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
    item_indent: int | None = None
    """The indentation of a heading that is an item of an outline."""

    @cached_property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    @property
    def markdown(self) -> str:
        return self.marker + self.text.replace("\n", "\n" + " " * len(self.marker))


def _verbatim(text: str, lines: list[str]) -> Iterator[int | None]:
    """For each line that continues a displayed formula or a fenced block, the margin of that block."""
    spans = [(span.start, span.end) for span in scan(text) if span.kind == "display"][::-1]
    start, fence, margin = 0, "", 0
    for line in lines:
        while spans and spans[-1][1] <= start:
            spans.pop()
        content = line.strip()
        in_formula = bool(spans) and spans[-1][0] < start
        if in_formula and (_HASHES.match(line) or part_of(_unmarked(content), marked=False)):
            # The formula was never closed, and the mark that seemed to close it opens the next.
            spans.pop()
            in_formula = False
        if not in_formula and not fence:
            margin = len(line) - len(_unmarked(line.lstrip()))
        yield margin if in_formula or fence else None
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
        self.section: Block | None = None
        """The last heading that named a section."""

    def start(self, block: Block) -> None:
        self.blocks.append(block)
        self.open = None if block.kind == "heading" else block
        if block.kind == "heading" and section_named(block.text)[0] not in (None, *SUBSECTIONS):
            self.section = block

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

    def item_heading(self, label: str, indent: int, has_children: bool) -> tuple[str, int] | None:
        """In an outline every line is a bullet, and a heading is one with `#` or with items under it."""
        if hashes := _HASHES.match(label):
            return hashes[2], len(hashes[1])
        if not has_children or part_of(label, marked=True):
            return None
        level = min(2 + indent, _MINOR - 1)
        if self.section:
            is_sibling = self.section.item_indent is not None and indent <= self.section.item_indent
            # Under `- ## Definitions`, terms may stand at the heading's own depth.
            is_name = self.section.level == level and len(label) <= 60 and not re.search("[:：.。]", label)
            named = section_named(label)[0]
            return (label, level) if is_sibling and (named or (is_name and self.is_nested)) else None
        if section_named(label)[0]:
            return label, level
        return (label, 1) if not self.blocks and label.lstrip("*[").startswith("FRM-") else None

    @property
    def is_nested(self) -> bool:
        """Whether the last entry stands deeper than the item that opens its section."""
        last, section = self.blocks[-1], self.section
        return bool(section and last is not section and last.level > (section.item_indent or 0))

    def read(self, number: int, line: str, following: str, next_indent: int) -> None:
        content = line.strip()
        indent, block = len(line) - len(line.lstrip()), self.open
        bullet = _BULLET.match(content)
        is_part = part_of(_unmarked(content), marked=bool(bullet)) is not None
        nested = block is not None and block.kind == "bullet" and indent > block.level
        displayed = content.startswith(("$$", "\\[", "```", "~~~"))
        is_item = bool(bullet and not bullet["number"])
        if _RULE.fullmatch(content):
            self.open = None
        elif is_item and (found := self.item_heading(_unmarked(content), indent, next_indent > indent + 1)):
            self.start(Block("heading", number, [found[0]], found[1], item_indent=indent))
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
    next_indents = [0] * (len(lines) + 1)
    for index, line in reversed(list(enumerate(lines))):
        next_indents[index] = len(line) - len(line.lstrip()) if line.strip() else next_indents[index + 1]
    for index, (line, margin) in enumerate(zip(lines, _verbatim(text, lines), strict=True)):
        if margin is not None:
            if not reader.open:
                reader.start(Block("paragraph", index + 1))
            block = reader.blocks[-1]
            block.pieces += ["\n", line[:margin].lstrip() + line[margin:]]
            reader.keep_break = True
        elif line.strip() == "-" and reader.section and reader.section.item_indent is not None:
            continue  # An outline's empty item.
        elif line.strip():
            following = lines[index + 1].strip() if index + 1 < len(lines) else ""
            reader.read(index + 1, line, following, next_indents[index + 1])
        reader.previous = line.strip()
    return [block for block in reader.blocks if block.text]
