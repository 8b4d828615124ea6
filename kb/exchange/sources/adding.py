"""Adding one paper: its card, and its text and PDF as files beside the cards."""

import json
import posixpath
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from kb.errors import KbError, Refusal
from kb.exchange.importing import Result, carry_out
from kb.exchange.plan import Entry, Outcome, Plan
from kb.exchange.sources.identifiers import arxiv_of
from kb.exchange.sources.keeping import plan_copy
from kb.exchange.sources.paper import Paper
from kb.exchange.text import tidied
from kb.exchange.tools.items import Item, slugs
from kb.exchange.tools.known import Known, origin_line
from kb.library import Library
from kb.model import ids
from kb.model.cards import Source
from kb.review.quotes import SourceText
from kb.review.quotes.versions import QuoteChange, compare, quotes_from
from kb.store import atomic, yamlwrite
from kb.store.tree import WorkTree

if TYPE_CHECKING:
    from kb.exchange.sources.pdf import Pdf

TEXTS_FOLDER = "sources"


def add_paper(
    paper: Paper, card_id: str | None, tree: WorkTree, *, folder: str, authors: Sequence[str], dry_run: bool
) -> Result:
    """Writes the card, the text and the PDF, or none. A card that exists is never changed."""
    if card_id is not None and not re.fullmatch(r"PPR-[A-Za-z0-9][A-Za-z0-9._-]*", card_id):
        raise KbError(f"--id {card_id}: give a source's ID, such as PPR-attention")
    library = Library(tree)
    plan = Plan(library.graph, library.schema)
    wanted = card_id or f"PPR-{slugs([paper.name])[paper.name]}"
    if source := _existing(plan, paper, wanted, is_named=card_id is not None):
        file = _plan_for_existing(plan, paper, source, tree)
    else:
        file = _plan_new(plan, paper, wanted)
    files: dict[str, bytes] = {}
    quotes: list[QuoteChange] = []
    if file and paper.pdf:
        _account_for_losses(plan, paper.pdf)
        # The same text is there if an earlier import was killed before it wrote the card.
        if _text_in(tree, file) != paper.pdf.text.encode():
            files[file] = paper.pdf.text.encode()
            _require_free(tree, file)
        if source and source.file != file and (old := _text_in(tree, source.file)):
            cards = sorted(library.graph.sources(source.id, "source"), key=ids.order)
            before, after = SourceText(old.decode("utf-8-sig", "replace")), SourceText(paper.pdf.text)
            quotes = compare(quotes_from(library.graph, source.id, cards), before, after)
    if paper.pdf and (beside := file or (source and _text_of_this_pdf(paper, paper.pdf, source, tree))):
        files |= plan_copy(plan, tree, source.id if source else wanted, beside, paper.pdf.content)
    written = []
    try:
        for file, content in ({} if dry_run else files).items():
            atomic.write_bytes(tree.root / file, content, replace=False)
            written.append(file)
        result = carry_out(plan, library, tree, folder=folder, authors=authors, dry_run=dry_run)
    except BaseException:
        for file in written:
            (tree.root / file).unlink(missing_ok=True)
        raise
    return Result(result.entries, result.files, result.faults, list(files), quotes)


def _text_of_this_pdf(paper: Paper, pdf: "Pdf", source: Source, tree: WorkTree) -> str:
    """The card's text file, if this PDF belongs beside it. A fresh clone has the text without the PDF."""
    current = _text_in(tree, source.file)
    if not current or posixpath.dirname(posixpath.normpath(source.file)) != TEXTS_FOLDER:
        return ""
    # The card's notes name its first PDF, even after `file` has moved on to another version.
    is_first = (
        origin_line(paper.tool, paper.origin) in source.notes
        and source.file == f"{TEXTS_FOLDER}/{source.id}.txt"
        and current.count(b"\f") == len(pdf.pages)
    )
    return source.file if is_first or current == pdf.text.encode() or _has_stamp(current, paper) else ""


def _has_stamp(text: bytes, paper: Paper) -> bool:
    """The card's `version` is the latest one known, so only arXiv's stamp says which one the text is."""
    version = paper.fields.get("version", "")
    return bool(version) and f"arXiv:{paper.fields['arxiv']}{version} ".encode() in text.partition(b"\f")[0]


def _existing(plan: Plan, paper: Paper, wanted: str, *, is_named: bool) -> Source | None:
    sources = {source.id: source for _, source in plan.graph.each(Source)}
    known = Known(plan.graph, paper.tool).card_of(Item(paper.origin, "", fields=paper.fields), "")
    if known and known in sources:
        return sources[known]
    if not (taken := plan.existing(wanted)):
        return None
    if source := sources.get(taken):
        ours = (paper.fields.get("arxiv", ""), paper.fields.get("doi", ""))
        theirs = (arxiv_of(source.arxiv)[0], source.doi)
        differs = any(a and b and a.casefold() != b.casefold() for a, b in zip(ours, theirs, strict=True))
        is_same = source.title.casefold() == paper.fields["title"].casefold() != paper.name.casefold()
        if not differs and (is_named or is_same or source.stub):
            return source
    hint = "" if is_named else f". If it is the same paper, give --id {taken}"
    raise Refusal(f"{taken} is another paper. Name this one with --id PPR-NAME{hint}")


def _plan_new(plan: Plan, paper: Paper, card: str) -> str:
    file = f"{TEXTS_FOLDER}/{card}.txt" if paper.pdf else ""
    plan.add(paper.name, {"id": card} | paper.fields | {"file": file, "notes": _notes(paper)})
    if paper.pdf:
        plan.part("text", card, f"{_pages(len(paper.pdf.pages))} in {file}")
    for name, reason in paper.remarks.items():
        if name in paper.fields:
            plan.part(name, card, reason)
        else:
            plan.leave_out("item", name, reason)
    if not paper.fields["creators"]:
        plan.leave_out(
            "item", "creators", f"the {paper.tool} metadata doesn't give them. Add them to the card"
        )
    return file


def _plan_for_existing(plan: Plan, paper: Paper, source: Source, tree: WorkTree) -> str:
    """The file for the text, if the card lacks this text. Its own text stays, since reviews rest on it."""
    is_repeated = origin_line(paper.tool, paper.origin) in source.notes
    outcome: Outcome = "unchanged" if is_repeated else "left-out"
    reason = "" if is_repeated else f"it is here already, as {source.id}"
    plan.entries.append(Entry("item", paper.name, outcome, source.id, reason))
    for name in ("creators", "year", "arxiv", "doi"):
        if (value := paper.fields.get(name)) and not getattr(source, name):
            line = f"{name}: {json.dumps(value, ensure_ascii=False)}"
            plan.leave_out("item", name, f"{source.id} lacks it. You can add `{line}`")
    if not paper.pdf:
        return ""
    text, version = paper.pdf.text, paper.fields.get("version", "")
    file = f"{TEXTS_FOLDER}/{source.id}.txt"
    if current := _text_in(tree, source.file):
        if is_repeated or current == text.encode() or _has_stamp(current, paper):
            return ""
    elif is_repeated and source.file == file:
        plan.part("text", source.id, f"{file} was missing")
        return file
    if source.file or _text_in(tree, file) not in (None, text.encode()):
        file = f"{TEXTS_FOLDER}/{source.id}.{version or paper.pdf.digest[:6]}.txt"
    edits = f"`file: {file}`"
    if version and version != source.version:
        edits += f" and `version: {version}`"
    outcome = "unchanged" if _text_in(tree, file) == text.encode() else "created"
    advice = f"to check quotes against it, set {edits} in {source.id}"
    plan.entries.append(Entry("item", "text", outcome, source.id, advice))
    return file


def _account_for_losses(plan: Plan, pdf: "Pdf") -> None:
    if pdf.scanned:
        plan.leave_out("item", _numbered(pdf.scanned), "a scan or a picture, with no text to quote")
    if pages := [number for number, page in enumerate(pdf.pages, 1) if "\ufffd" in page]:
        reason = "the font doesn't say which characters they are, so the text has \ufffd for them"
        plan.leave_out("item", f"some signs on {_numbered(pages)}", reason)


def _pages(count: int) -> str:
    return "1 page" if count == 1 else f"{count} pages"


def _numbered(pages: list[int]) -> str:
    return f"{'page' if len(pages) == 1 else 'pages'} {', '.join(map(str, pages))}"


def _notes(paper: Paper) -> str:
    notes = [origin_line(paper.tool, paper.origin)]
    if rest := tidied(paper.rest):
        # In a code block, nothing is read as math or as a link.
        listing = yamlwrite.dump(rest)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", listing))])
        notes += ["Its other fields.", f"{fence}yaml\n{listing}{fence}"]
    return "\n\n".join(notes)


def _text_in(tree: WorkTree, file: str) -> bytes | None:
    if not (file and tree.in_repository(file) and tree.exists(file)):
        return None
    # git may have changed the line ends.
    return tree.read(file).replace(b"\r\n", b"\n")


def _require_free(tree: WorkTree, file: str) -> None:
    folder = tree.root / TEXTS_FOLDER
    if not tree.in_repository(file) or (folder.exists() and not folder.is_dir()):
        raise KbError(f"{TEXTS_FOLDER} must be a folder inside the repository, to hold the paper's text")
    if file.casefold() in (f"{TEXTS_FOLDER}/{name}".casefold() for name in tree.names_in(TEXTS_FOLDER)):
        raise Refusal(f"{file} exists and holds another text. Move it away, or give another --id")
