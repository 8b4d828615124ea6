"""The tools. A model reads each docstring and each description as its instructions."""

import json
from itertools import accumulate, takewhile
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from kb.app.drafting import write_draft
from kb.errors import KbError
from kb.graph import Node
from kb.library import Library
from kb.library.drafts import MODEL_PREFIX, is_model_drafted
from kb.library.rereading import Rereader
from kb.library.states import STATE_NAMES
from kb.model.findings import Finding, suggest
from kb.model.json_schemas import SCHEMAS_FOLDER, schema_files
from kb.model.meanings import fields_of, main_text
from kb.query import ask, tables_of
from kb.rules import all_findings
from kb.store.lock import locked
from kb.views import passages
from kb.views.cards import card_as_json
from kb.views.filters import matching

Answer = dict[str, Any]

MOST_FINDINGS = 100
_MOST_IN_ROWS = 40_000
"""Characters of JSON."""
_MOST_TEXT = 300


class Tools:
    def __init__(self, root: Path, model: str) -> None:
        self._reader = Rereader(root)
        self._author = MODEL_PREFIX + model
        self._last: Library | None = None

    def _library(self) -> Library:
        """As the files are now."""
        if self._last is None or self._reader.tree.has_changed():
            self._last = None  # If the reading fails, the next call must not get the one before it.
            self._last = self._reader.read()
        return self._last

    def search(
        self,
        text: Annotated[str, Field(description="Words that must all occur, in any field")] = "",
        kind: Annotated[str, Field(description="Such as PPR, FRM, CLM or TH. `schema` lists them")] = "",
        status: Annotated[str, Field(description="Such as pending, blocked or supported")] = "",
        tag: str = "",
        limit: Annotated[int, Field(ge=1, le=100)] = 20,
        offset: Annotated[int, Field(ge=0)] = 0,
    ) -> Answer:
        """Find the cards and inline parts that pass every filter given. With no filter, list the cards."""
        library = self._library()
        found = matching(
            library,
            kinds=[_among("kind", kind.upper(), list(library.schema.titles))] if kind else [],
            states=[_among("status", status.lower(), list(STATE_NAMES))] if status else [],
            tags=[tag] if tag else [],
            text=text,
        )
        cards = [_entry(library, state.node) for state in found[offset : offset + limit]]
        return _noting_errors(library, {"total": len(found), "cards": cards})

    def show(
        self, id: Annotated[str, Field(description="Such as FRM-x, or FRM-x/TH-1 for a part")]
    ) -> Answer:
        """Get a card's fields, its derived state with the reasons, and what links to it."""
        library = self._library()
        return _noting_errors(library, card_as_json(library, library.graph.find(id)))

    def query(self, sql: Annotated[str, Field(description="One SELECT, or a query's name")] = "") -> Answer:
        """Ask across cards, links, runs and reviews, in DuckDB's SQL. With no `sql`, list the tables."""
        library = self._library()
        if not sql.strip():
            tables = {name: {"about": t.about, "columns": t.types} for name, t in tables_of(library).items()}
            named = {name: each.description for name, each in library.config.queries.items()}
            return {"tables": tables, "queries": named}
        rows = ask(library, sql).as_json()
        sizes = accumulate(len(json.dumps(row, ensure_ascii=False)) for row in rows)
        shown = sum(1 for _ in takewhile(lambda size: size <= _MOST_IN_ROWS, sizes))
        return _noting_errors(
            library, {"total": len(rows), "left_out": len(rows) - shown, "rows": rows[:shown]}
        )

    def lint(self, id: Annotated[str, Field(description="Keep to this card's file")] = "") -> Answer:
        """Apply every rule. Each finding has a hint on how to mend it."""
        library = self._library()
        file = library.graph.find(id).file.document.file if id else None
        findings = [each for each in all_findings(library) if file in (None, each.place.file)]
        return _noting_errors(library, findings_as_json(findings))

    def schema(self, kind: Annotated[str, Field(description="Such as FRM")] = "") -> Answer:
        """List this knowledge base's kinds of card. With `kind`, get its JSON Schema and its links."""
        library = self._library()
        schema, gates = library.schema, library.config.all_gates
        if not kind:
            kinds = [
                {
                    "kind": name,
                    "title": schema.titles[name].en,
                    "fields": list(fields_of(model)),
                    "gates": [gate for gate in gates if gates[gate].kind == name],
                }
                for name, model in schema.kinds.items()
            ]
            return {"language": library.config.language, "kinds": kinds}
        kind = _among("kind", kind.upper(), list(schema.kinds))
        fields = fields_of(schema.kinds[kind]).values()
        links = {f.name: f.meaning.link.allowed_from(kind) or "any" for f in fields if f.meaning.link}
        checklists = {name: gate.checklist for name, gate in gates.items() if gate.kind == kind}
        described = json.loads(schema_files(schema)[f"{SCHEMAS_FOLDER}/{kind}.schema.json"])
        return {"schema": described, "links": links, "reviewers_confirm": checklists}

    def passages(
        self,
        source: Annotated[str, Field(description="A PPR card, or a card that has a `source`")],
        words: Annotated[str, Field(max_length=400, description="Find passages that hold them all")] = "",
        page: Annotated[int | None, Field(description="Read this page, counted from 1")] = None,
        start: Annotated[
            int | None, Field(description="Read on from a `start` or `next` of an answer")
        ] = None,
    ) -> Answer:
        """Read a source's own text: by `words`, by `page` or from `start`. With none, from its beginning.

        Copy each `quote` from here. Line breaks may become spaces, and […] stands for words left out.
        """
        if bool(words) + (page is not None) + (start is not None) > 1:
            raise KbError("give only one of `words`, `page` and `start`")
        card, text = passages.text_of(self._library(), source)
        about = {"source": card.id, "version": card.version or None, "pages": passages.page_count(text)}
        if words:
            found, more = passages.passages_with(text, words)
            return about | {"passages": [each._asdict() for each in found], "more": more}
        at = (start or 0) if page is None else passages.start_of_page(text, page)
        passage = passages.passage_at(text, at)
        following = passage.end if text.text[passage.end :].strip() else None
        return about | {"passages": [passage._asdict()], "next": following}

    def draft(
        self, card: Annotated[dict[str, Any], Field(description="The whole card, with `id` and no `authors`")]
    ) -> Answer:
        """Write a card, marked as model-drafted, and get lint's findings on it. To mend it, send it again.

        You can replace only your own draft, until a person edits, reviews or relies on it.
        A draft can't change the state of another card. So it can't be a check (VER) or a conflict (CFL), its
        `contradicts` and `concludes` stay within the card, and it has no `from`, `amends`, `reason`,
        `superseded_by`, `formerly` or `file`. Write evidence as an observation of a formalization.
        """
        with locked(self._reader.tree.root, on_wait=lambda: None):
            before = self._library()
            library, card_id, is_new, findings = write_draft(self._reader.tree, before, card, self._author)
        node = library.graph.nodes[card_id]
        written = {"file": node.file.document.file, "created": is_new, "gates": library.state(card_id).gates}
        return _entry(library, node) | written | findings_as_json(findings)


def findings_as_json(findings: list[Finding]) -> Answer:
    """With the text of each line, as a model has no file in which to look up a line's number."""
    listed = [each.as_json() | {"text": _short(each.place.excerpt)} for each in findings[:MOST_FINDINGS]]
    return {"total": len(findings), "findings": listed}


def _entry(library: Library, node: Node) -> Answer:
    return {
        "id": node.id,
        "title": _short(node.title),
        "text": _short(main_text(node.item)),
        "state": library.state(node.id).headline or None,
        "model_drafted": is_model_drafted(library, node.id),
    }


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _MOST_TEXT else f"{text[:_MOST_TEXT]}…"


def _among(noun: str, given: str, known: list[str]) -> str:
    if given not in known:
        raise KbError(f"no {noun} {given}: {suggest(given, known, 'use ' + ', '.join(known))}")
    return given


def _noting_errors(library: Library, answer: Answer) -> Answer:
    warning = "the knowledge base has structural errors, so this may be incomplete. See `lint`"
    return answer | {"warning": warning} if library.structural_errors else answer
