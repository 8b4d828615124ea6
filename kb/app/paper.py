"""Writing today's values into the manuscripts."""

import os
import posixpath
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from kb.app.renaming.edits import Edit, applied
from kb.errors import KbError, Refusal
from kb.library import Library
from kb.model.findings import Finding, in_order
from kb.paper.check import unfilled
from kb.paper.filling import Filled, fill, values_files, values_text
from kb.paper.latex.writing import FIRST_LINE
from kb.paper.papers import Papers, Sentence, sentence_of
from kb.store import atomic, yamlread, yamlwrite
from kb.store.overlay import Overlay
from kb.store.tree import CONFIG_FILE, WorkTree

NO_PAPERS = f"{CONFIG_FILE} lists no manuscript. Name yours once: `kb paper sync paper/main.tex`"


class Change(NamedTuple):
    sentence: Sentence
    before: str
    after: str
    """Both are empty for a table."""


class Synced(NamedTuple):
    files: list[str]
    changes: list[Change]
    findings: list[Finding]


def add_manuscripts(tree: WorkTree, files: Iterable[Path]) -> list[str]:
    """Lists them under `papers` in kb.yaml. Returns those that weren't there."""
    listed = Library.sound(tree).own_config.papers
    given = (Path(os.path.relpath(file.parent.resolve() / file.name, tree.root)).as_posix() for file in files)
    added = [path for path in dict.fromkeys(given) if path not in map(posixpath.normpath, listed)]
    if added:
        document, _ = yamlread.read(tree, CONFIG_FILE, [])
        text = yamlwrite.with_fields(document, {"papers": [*listed, *added]})
        for manuscript in Papers(Library(Overlay(tree, {CONFIG_FILE: text}))).manuscripts:
            if manuscript.main in added and not manuscript.pages:
                raise KbError("; ".join(f"{fault.message}: {fault.hint}" for fault in manuscript.faults))
        yamlwrite.rewrite(tree, CONFIG_FILE, document.text, text)
    return added


def sync(tree: WorkTree) -> Synced:
    """A value that is stale or unknown is written with its mark, so that it can't pass for current."""
    library = Library.sound(tree)
    papers = Papers(library)
    if not papers.manuscripts:
        raise KbError(NO_PAPERS)
    filled, written = list(fill(library, papers)), []
    texts = {file: (values_text(tree, file), text) for file, text in values_files(filled, papers).items()}
    for file, (before, _) in texts.items():
        if before and not before.startswith(FIRST_LINE[:30]):
            raise Refusal(f"kb didn't write {file}, so it is left as it is. Move it away")
    for file, (before, after) in texts.items():
        if (before or "").split() != after.split():
            atomic.write_text(tree.root / file, after)
            written.append(file)
    for page in (page for each in papers.manuscripts if not each.values_file for page in each.pages):
        text = page.document.text
        line_end = "\r\n" if "\r\n" in text else "\n"
        own = (each for each in filled if each.page is page and not each.is_in_step)
        if edits := [Edit(*each.use.body, each.after.replace("\n", line_end)) for each in own]:
            yamlwrite.rewrite(tree, page.document.file, text, applied(text, edits))
            written.append(page.document.file)
    changes = dict.fromkeys(change for each in filled if (change := _change(each)))
    return Synced(written, list(changes), in_order(unfilled(papers, filled)))


def _change(each: Filled) -> Change | None:
    before, after = each.numbers
    if each.is_in_step or each.use.kind in ("claim", "appendix") or before in ("", "??", after):
        return None
    sentence = sentence_of(each.page, each.use, each.use.cites.check)
    return Change(sentence, before, after) if each.use.kind == "value" else Change(sentence, "", "")
