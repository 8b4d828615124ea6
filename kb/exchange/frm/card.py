"""Making a formalization's card of a document, and accounting for each of its blocks."""

from itertools import islice
from pathlib import Path
from typing import Any

from kb.errors import KbError
from kb.exchange.frm.blocks import Block
from kb.exchange.frm.identity import Given, identify
from kb.exchange.frm.linking import Linker
from kb.exchange.frm.markup import page_name, plain_markdown
from kb.exchange.frm.outline import Note, Outline, outline_of
from kb.exchange.frm.parts import Parts
from kb.exchange.frm.references import references
from kb.exchange.frm.sections import VOICES
from kb.exchange.plan import Plan
from kb.exchange.text import printable, read_text, tidied
from kb.model import ids
from kb.model.schema import PART_KINDS

MAX_BYTES = 256 << 10
"""A card holds 1 MiB, and indentation and links make it longer than its document."""
MOST_IDS = 5000

_EXCERPT = 24


def plan_document(plan: Plan, path: Path, given: Given) -> None:
    # Text that is copied from a page has no-break spaces after the marks of its headings and lists.
    text = printable(read_text(path, MAX_BYTES)).replace("\xa0", " ")
    # Ranges multiply, so a short document could ask for a million stubs.
    named = [
        ids.local(reference.id) for reference in islice(references(plain_markdown(text)[0]), MOST_IDS + 1)
    ]
    if len(named) > MOST_IDS:
        raise KbError(f"{path} names IDs over {MOST_IDS} times, ranges spelt out. Split it")
    outline = outline_of(text)
    if not outline.has_sections and not outline.parts:
        raise KbError(
            f"{path} doesn't read as a formalization: it has no heading such as `Overview` or `公理`, "
            "and no entry such as `AX-1: text`"
        )
    identity = identify(outline, page_name(path.stem), given, plan)
    card_id = identity.id
    linker = Linker(plan, card_id, (part.id for _, _, part in outline.parts.values()))
    source = linker.link(card_id, "source", identity.source, identity.source_basis, arxiv=identity.arxiv)
    concepts = [
        link
        for _, name, each in outline.concepts
        for link in linker.link(card_id, "concepts", each, title=name)
    ]
    overview = _markdown(outline.overview)
    if not overview:
        plan.leave_out("item", "overview", "the document has none, and the card says so")
    if not identity.version:
        plan.leave_out("item", "source_version", "none is stated, so it is `unknown`; give --source-version")
    placed = [(block, "overview") for block in outline.overview]
    placed += [(block, f"term {term}") for block, term, _ in outline.definitions]
    placed += [(block, f"{voice.name.lower()} commentary") for block, voice, _ in outline.remarks]
    loose = [block for block, _ in placed] + ([outline.title] if outline.title else [])
    parts = _parts(outline, Parts(linker, set(named)), placed)
    notes = sorted(outline.notes, key=lambda note: note.block.line)
    fields = {
        "id": card_id,
        "title": identity.title,
        "source": source[0],
        "source_version": identity.version or "unknown",
        "overview": overview or "The imported document has no overview.",
        "covers": identity.covers,
        "concepts": list(dict.fromkeys(concepts)),
        "about": linker.about(card_id, (block.text for block in loose + [note.block for note in notes])),
        "definitions": [{"term": term, "text": meaning} for _, term, meaning in outline.definitions],
        **parts,
        "commentary": {
            voice.name.lower(): [remark for _, whose, remark in outline.remarks if whose is voice]
            for voice in VOICES
        },
        "notes": _notes(notes),
    }
    plan.add(path.name, linker.checked(tidied(fields)))
    for block, what in sorted(placed, key=lambda pair: pair[0].line):
        plan.part(f"line {block.line}, {what}", card_id)
    for note in notes:
        start = " ".join(note.block.text.split())
        excerpt = start[:_EXCERPT] + "…" if len(start) > _EXCERPT else start
        plan.note("item", f"line {note.block.line}, “{excerpt}”", card_id, note.reason)


def _parts(outline: Outline, parts: Parts, placed: list[tuple[Block, str]]) -> dict[str, Any]:
    """The card's lists of parts. Adds each block to `placed`, or else to the outline's notes."""
    for passage, block, part in outline.parts.values():
        if not parts.add(part):
            reason = f"{part.id} names no premise that exists, and an argument needs one"
            outline.notes.append(Note(passage, block, reason))
            continue
        placed.append((block, part.id))
        if observation := parts.observed.get(part.id):
            placed.append((block, f"{observation}, the premise of {part.id}"))
    # Only now is it known which arguments there are to mention.
    for _, block, part in outline.parts.values():
        if part.id in parts.made:
            parts.made[part.id]["about"] = parts.linker.about(part.id, [block.text])
    return {
        section: [fields for name, fields in parts.made.items() if ids.kind_of(name) == kind]
        for section, kind in PART_KINDS.items()
    }


def _markdown(blocks: list[Block]) -> str:
    return "\n\n".join(block.markdown for block in blocks)


def _notes(notes: list[Note]) -> str:
    """The unplaced text in the document's order, under the headings that it had."""
    texts, heading = [], None
    for note in notes:
        if note.passage.heading and note.passage.heading is not heading:
            heading = note.passage.heading
            texts.append(f"### {heading.text}")
        if note.block is not heading:
            texts.append(note.block.markdown)
    return "\n\n".join(texts)
