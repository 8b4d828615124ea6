"""Writing a card that a model drafted. `limits.py` says what a draft may not do."""

import os
import re
from dataclasses import replace
from typing import Any, NamedTuple

from kb.app.drafting import limits
from kb.app.drafting.marks import marked
from kb.errors import KbError, Refusal
from kb.library import Library
from kb.model import ids
from kb.model.findings import Finding, Stopped
from kb.model.schema import Schema
from kb.rules import all_findings
from kb.store import atomic, yamlwrite
from kb.store.overlay import Overlay
from kb.store.scaffold import file_of
from kb.store.tree import WorkTree
from kb.store.yamlslips import LATEX_IN_QUOTES


class Drafted(NamedTuple):
    library: Library
    """With the draft in it."""
    card: str
    is_new: bool
    findings: list[Finding]
    """Those of lint on this card."""


def write_draft(tree: WorkTree, library: Library, fields: dict[str, Any], author: str) -> Drafted:
    """Writes a new card, or replaces this author's own draft. The caller reads `library` under the lock.

    Raises KbError and writes nothing if the card can't be read whole: that would stop everyone's commands.
    """
    if errors := library.structural_errors:
        raise Stopped(
            "a person must mend the structural errors first: an unread file may hold any card", errors
        )
    card_id = _valid_id(library.schema, fields.get("id"))
    limits.require_draftable_id(library, card_id)
    old = library.graph.cards.get(card_id)
    drafts = limits.drafts_affected(library, card_id, author) if old else {card_id}
    file, text = old.document.file if old else file_of(card_id), marked(fields, author)
    path = tree.root / file
    if path.is_symlink() or (not old and os.path.lexists(path)):
        raise Refusal(f"{file} is taken. Choose another ID")
    after = Library(Overlay(tree, {file: text}))
    if errors := after.structural_errors:
        raise Stopped(f"{card_id} was not written. Mend it and send it again", list(map(_for_json, errors)))
    if after.graph.nodes.keys() - library.graph.nodes.keys() - {*after.graph.with_parts(card_id)}:
        raise Refusal("the cards changed meanwhile, so nothing was written. Send the draft again")
    limits.require_modest(after, card_id, author)
    limits.require_same_states(library, after, drafts)
    findings = [finding for finding in all_findings(after) if finding.place.file == file]
    if old:
        yamlwrite.rewrite(tree, file, old.document.text, text)
    else:
        atomic.write_text(path, text, replace=False)
    return Drafted(after, card_id, not old, findings)


def _for_json(finding: Finding) -> Finding:
    """The model sent JSON, and has no say in how the YAML is quoted."""
    hint = r"in JSON, write each backslash of LaTeX twice: \\beta"
    return replace(finding, hint=hint) if finding.rule == LATEX_IN_QUOTES else finding


def _valid_id(schema: Schema, given: object) -> str:
    """It becomes the name of a file."""
    pattern = f"({'|'.join(schema.kinds)})-{ids.SLUG}"
    if not isinstance(given, str) or len(given) > ids.MAX_LENGTH or not re.fullmatch(pattern, given):
        raise KbError(
            f"`id` must be KIND-slug, of at most {ids.MAX_LENGTH} characters. The kinds are "
            f"{', '.join(schema.kinds)}. A slug holds ASCII letters, digits, `.`, `_` and `-`"
        )
    return given
