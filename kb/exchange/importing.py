"""Carrying out a plan: all of its new cards or none, and never a change to a file that exists."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kb.errors import KbError, Refusal
from kb.exchange.plan import Draft, Entry, Outcome, Plan
from kb.exchange.text import tidied
from kb.library import Library
from kb.model.cards import Card
from kb.model.findings import Finding, Level
from kb.review.quotes.versions import QuoteChange
from kb.store import atomic, yamlwrite
from kb.store.cards import CARDS_FOLDER, load_card
from kb.store.overlay import Overlay
from kb.store.tree import WorkTree

_MOST_FAULTS = 20


@dataclass(frozen=True)
class Result:
    entries: list[Entry]
    files: dict[str, str]
    """The text of each new card."""
    faults: list[str]
    """What had to be left out, and needs mending."""
    other_files: Sequence[str] = ()
    quotes: Sequence[QuoteChange] = ()
    """For a new version of a paper, what became of each quote."""


def cards_folder(tree: WorkTree, into: str) -> str:
    """The folder for new cards. `papers` and `cards/papers` name the same one."""
    folder = posixpath.normpath(into)
    if tree.contains(folder) and folder.partition("/")[0] != CARDS_FOLDER:
        folder = posixpath.normpath(f"{CARDS_FOLDER}/{folder}")
    path = tree.root / folder
    # Cards are not read from hidden folders, nor through symbolic links.
    if not tree.contains(folder) or "/." in folder or path.resolve() != path:
        raise KbError(f"--into {into}: name a folder under {CARDS_FOLDER}/ that is not hidden or a link")
    if any(each.exists() and not each.is_dir() for each in (path, *path.parents)):
        raise KbError(f"--into {into}: that is a file, not a folder")
    return folder


def carry_out(
    plan: Plan, before: Library, tree: WorkTree, *, folder: str, authors: Sequence[str], dry_run: bool
) -> Result:
    """Raises Refusal, and writes nothing, if the cards would bring a structural error."""
    result = _settle(plan, tree, folder, authors)
    if result.files:
        taken = {file.casefold() for file in tree.walk(CARDS_FOLDER)}
        for file in result.files:
            if file.casefold() in taken or (tree.root / file).exists():
                raise Refusal(f"{file} exists and holds another card. Rename it, or use --into")
        _refuse(_new_errors(before, Library(Overlay(tree, result.files))))
    if not dry_run:
        _write(tree, result.files)
    return result


def _settle(plan: Plan, tree: WorkTree, folder: str, authors: Sequence[str]) -> Result:
    entries: list[Entry] = []
    files: dict[str, str] = {}
    faults: list[Finding] = []
    fates: dict[str, Outcome] = {}
    names: dict[str, str] = {}

    def render(draft: Draft) -> tuple[str, str, Card | None]:
        fields = tidied(draft.fields)
        if not fields.get("stub"):
            fields = {"id": draft.id, "title": fields.get("title", ""), "authors": list(authors)} | fields
        file, text, found = f"{folder}/{draft.id}.yaml", yamlwrite.dump(fields), list[Finding]()
        loaded = load_card(Overlay(tree, {file: text}), plan.schema, file, found)
        faults.extend(finding for finding in found if finding.rule.level is Level.STRUCTURAL)
        return file, text, loaded.card if loaded else None

    for draft in plan.drafts:
        if (first := names.get(draft.id.casefold())) is not None:
            raise Refusal(f"{first} and {draft.name} would both become {draft.id}. Rename one of them")
        names[draft.id.casefold()] = draft.name
        file, text, card = render(draft)
        if not (existing := plan.existing(draft.id)):
            files[file] = text
            entry = Entry("item", draft.name, "created", draft.id)
        elif card and (reason := _difference(plan.graph.cards[existing].card, card)):
            entry = Entry("item", draft.name, "kept", existing, reason)
        else:
            entry = Entry("item", draft.name, "unchanged", existing)
        entries.append(entry)
        fates[draft.id] = entry.outcome
    stubs: dict[str, str] = {}
    for folded, draft in plan.stubs.items():
        named_by = [card for card in plan.wanted_by[draft.id] if fates.get(card) != "kept"]
        if named_by and folded not in names:
            file, text, _ = render(draft)
            stubs[file] = text
            entries.append(Entry("item", draft.name, "stubbed", draft.id, f"{named_by[0]} names it"))
    _refuse(faults)
    entries += (_following(entry, fates.get(entry.card, "created")) for entry in plan.entries)
    # Stubs first, so that an import that is killed leaves fewer links dangling. Repeating it completes it.
    return Result(entries, stubs | files, plan.faults)


def _difference(existing: Card, imported: Card) -> str:
    if existing.id.casefold() != imported.id.casefold():
        return f"it was renamed to {existing.id}"
    if existing.stub and not imported.stub:
        return "a stub has this ID; to replace it, delete its file and import again"
    old, new = (card.model_dump(by_alias=True, exclude_defaults=True) for card in (existing, imported))
    # A colleague who repeats an import brings nothing new.
    fields = [name for name in old | new if name != "authors" and old.get(name) != new.get(name)]
    return f"the card that exists differs in {', '.join(fields)}" if fields else ""


def _following(entry: Entry, fate: Outcome) -> Entry:
    """What a card would hold is not written unless the card is."""
    if fate == "created":
        return entry
    return replace(entry, outcome=fate, reason=f"{entry.card} was not touched" if fate == "kept" else "")


def _new_errors(before: Library, after: Library) -> list[Finding]:
    if not after.structural_errors:
        return []
    # Hints are left out of the comparison, since a new card can change what is suggested.
    known = {(error.rule.name, error.place, error.message) for error in before.structural_errors}
    return [e for e in after.structural_errors if (e.rule.name, e.place, e.message) not in known]


def _refuse(faults: list[Finding]) -> None:
    if faults:
        lines = [f"  {f.card or f.place.file}: {f.message} [{f.rule.name}]: {f.hint}" for f in faults]
        more = [f"  and {len(lines) - _MOST_FAULTS} more"] if len(lines) > _MOST_FAULTS else []
        heading = "nothing was imported, because the cards would have structural errors:"
        raise Refusal("\n".join([heading, *lines[:_MOST_FAULTS], *more]))


def _write(tree: WorkTree, files: dict[str, str]) -> None:
    written = []
    try:
        for file, text in files.items():
            atomic.write_text(tree.root / file, text, replace=False)
            written.append(file)
    except BaseException:
        for file in written:
            # A card that somebody has edited meanwhile is theirs.
            if atomic.holds(tree.root / file, files[file].encode()):
                (tree.root / file).unlink()
        raise
