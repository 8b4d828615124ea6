"""Giving each block of a document its place. What has none is kept, with the reason."""

import re
from dataclasses import dataclass, field, replace

from kb.exchange.frm.blocks import Block, blocks_of
from kb.exchange.frm.labels import Part, labelled, part_of, term_of
from kb.exchange.frm.markup import plain_markdown
from kb.exchange.frm.properties import Properties, split_properties
from kb.exchange.frm.references import references
from kb.exchange.frm.sections import SECTION_OF_KIND, VOICES, Section, section_named
from kb.exchange.text import fenced
from kb.model import ids

TITLE_NAMES = ("title", "标题")

_LONGEST_TITLE = 200
_DEFINING = (Section.DEFINITIONS, Section.CONCEPTS, Section.CANDIDATES)
_COMMENTING = (Section.COMMENTARY, *VOICES)
_LOGGING = (Section.TRACEABILITY, Section.REVIEW_LOG)
_METADATA = re.compile(r"[*\s]*(?:id|title|source|version|source[ _]version|标题|来源|版本)[*\s]*[:：]", re.I)
_NO_FIELD = "no field takes this text"


@dataclass
class Passage:
    """A heading and the blocks under it."""

    section: Section
    heading: Block | None
    says_more: bool = False
    blocks: list[Block] = field(default_factory=list)


@dataclass(frozen=True)
class Note:
    passage: Passage
    block: Block
    reason: str


@dataclass
class Outline:
    properties: Properties = field(default_factory=Properties)
    title: Block | None = None
    preamble: list[Block] = field(default_factory=list)
    overview: list[Block] = field(default_factory=list)
    concepts: list[tuple[Block, str, str]] = field(default_factory=list)
    """Each with the document's name for it, and its ID."""
    definitions: list[tuple[Block, str, str]] = field(default_factory=list)
    parts: dict[str, tuple[Passage, Block, Part]] = field(default_factory=dict)
    """By ID in lower case."""
    remarks: list[tuple[Block, Section, str]] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    has_sections: bool = False


def _passages(blocks: list[Block]) -> list[Passage]:
    passages = [Passage(Section.PREAMBLE, None)]
    section, level, part = Section.PREAMBLE, 0, None
    for block in blocks:
        is_heading = block.kind == "heading"
        if is_heading and part_of(block.text, marked=True):
            # What follows `### AX-1 (title)` is its statement.
            part = replace(block, kind="bullet", pieces=[block.text], marker="- ")
            part.pieces.append("\n" if labelled(block.text) else "：")
            passages[-1].blocks.append(part)
        elif part and not is_heading and not block.is_part:
            part.pieces += [block.markdown if part.item_indent is None else block.text, "\n\n"]
        elif not is_heading or (block is blocks[0] and not section_named(block.text)[0]):
            part = None
            passages[-1].blocks.append(block)
        else:
            named, says_more = section_named(block.text)
            part = None
            # Nothing under a review log is the source's, whatever its heading.
            if named and not (section is Section.REVIEW_LOG and block.level > level):
                section, level = named, block.level
            elif section in (Section.PREAMBLE, Section.OTHER) or block.level <= level:
                section, level = Section.OTHER, block.level
            else:
                says_more = True
            passages.append(Passage(section, block, says_more or section is Section.OTHER))
    return passages


def outline_of(text: str) -> Outline:
    properties, text = split_properties(text)
    text, comments = plain_markdown(text)
    outline, passages = Outline(properties), _passages(blocks_of(text))
    if properties.typed:
        block = Block("paragraph", 1, [fenced(properties.typed, "yaml")])
        outline.notes.append(Note(passages[0], block, "the note's properties"))
    for line, comment in comments:
        block = Block("paragraph", line, [fenced(comment)])
        outline.notes.append(Note(passages[0], block, "it is commented out"))
    present = {passage.section for passage in passages}
    outline.has_sections = bool(present - {Section.PREAMBLE, Section.OTHER})
    outline.preamble = list(passages[0].blocks)
    title = next(filter(_is_title, outline.preamble[:2]), None)
    if title and (title.kind == "heading" or not properties.first(*TITLE_NAMES)):
        outline.title = title
        passages[0].blocks.remove(title)
    for passage in passages:
        if passage.heading and passage.says_more:
            reason = "an unknown heading" if passage.section is Section.OTHER else "the heading's own words"
            outline.notes.append(Note(passage, passage.heading, reason))
        has_bullets = any(block.kind == "bullet" for block in passage.blocks)
        for block in passage.blocks:
            if passage.section in _DEFINING:
                reason = _define(outline, passage, block, has_bullets)
            elif passage.section in _COMMENTING:
                reason = _comment(outline, passage, block)
            elif passage.section in _LOGGING:
                reason = "a review log is text, and signs nothing"
            else:
                reason = _state(outline, passage, block, present)
            if reason:
                outline.notes.append(Note(passage, block, reason))
    return outline


def _is_title(block: Block) -> bool:
    text = block.text
    if block.kind == "bullet" or block.is_part or "\n" in text or len(text) > _LONGEST_TITLE:
        return False
    return block.kind == "heading" or not (_METADATA.match(text) or text.endswith((".", "。")))


def _state(outline: Outline, passage: Passage, block: Block, present: set[Section]) -> str:
    """Places a block of the overview, or one that defines a part. Returns why not, if not."""
    section = passage.section
    part = part_of(block.text, marked=block.kind == "bullet")
    if part and (section in SECTION_OF_KIND.values() or SECTION_OF_KIND[ids.kind_of(part.id)] not in present):
        if first := outline.parts.get(part.id.casefold()):
            return f"{part.id} is already defined on line {first[1].line}"
        if not (part.statement or part.title):
            return f"{part.id} states nothing"
        outline.parts[part.id.casefold()] = passage, block, part
        return ""
    stands_in = section is Section.PREAMBLE and Section.OVERVIEW not in present
    if section is Section.OVERVIEW or (stands_in and not _METADATA.match(block.text)):
        # An outline's bullets are its paragraphs.
        is_outline = passage.heading is not None and passage.heading.item_indent is not None
        outline.overview.append(replace(block, marker="") if is_outline and block.marker == "- " else block)
        return ""
    if section in SECTION_OF_KIND.values() and block.kind == "bullet":
        return "it has no label such as `AX-1:`"
    return _NO_FIELD


def _define(outline: Outline, passage: Passage, block: Block, has_bullets: bool) -> str:
    label = labelled(block.text)
    label_end = block.text.find(label[0]) + len(label[0]) + 6 if label else len(block.text)
    named = [
        reference
        for reference in references(block.text)
        if ids.kind_of(reference.id) in ("CPT", "BMK")
        and (
            passage.section is Section.CONCEPTS
            or block.text[max(0, reference.start - 9) : reference.start].rstrip("[`* ").endswith(("→", "->"))
            or (passage.section is Section.DEFINITIONS and reference.start < label_end)
        )
    ]
    if named and (block.kind == "bullet" or not has_bullets or passage.section is Section.CONCEPTS):
        name = block.text[: named[0].start].strip("*`[(（→->:： ") if len(named) == 1 else ""
        outline.concepts += [(block, name, reference.id) for reference in named]
        return "`concepts` takes only the ID"
    if (block.kind == "bullet" or not has_bullets) and (term := term_of(block.text)):
        outline.definitions.append((block, *term))
        return ""
    return "it doesn't read `term: text`" if block.kind == "bullet" else _NO_FIELD


def _comment(outline: Outline, passage: Passage, block: Block) -> str:
    voice, text = passage.section, block.text
    if (label := labelled(text)) and label[1]:
        named, says_more = section_named(label[0])
        if named and named in VOICES:
            voice, text = named, text if says_more else label[1]
    if voice not in VOICES:
        return "it doesn't say whether the remark is the author's or the library's"
    outline.remarks.append((block, voice, text))
    return ""
