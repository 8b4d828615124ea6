"""Which data a result rests on, as its run recorded it."""

import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup

from kb.model.cards import Check, Control
from kb.model.records import Run
from kb.model.selection import entries_of
from kb.site.data.language import Language
from kb.site.data.site import Site
from kb.site.data.values import Pairs, pairs

_MOST_FILES = 5
_README_BYTES = 1 << 14
_LONGEST_NOTE = 1000
_COUNTS = ("n", "episodes", "observations", "rays", "batches", "tests", "seeds")
_LOCAL_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?!https://)[^()]*\)")
_README_PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
"""Unlike a card, a README hides its HTML comments and its links' definitions."""
_FRONT_MATTER = re.compile(r"\A---[ \t\r]*\n.*?\n(?:---|\.\.\.)[ \t\r]*$", re.DOTALL | re.MULTILINE)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_NO_PROSE = re.compile(r"\[?!\[|<")
"""Badges, pictures and HTML."""


class Inputs(NamedTuple):
    data: str
    where: Pairs
    selection: Pairs
    """What else chooses its rows."""
    params: Pairs


class Note(NamedTuple):
    """The start of the README beside the data."""

    path: str
    text: Markup


class Origin(NamedTuple):
    files: Sequence[str]
    more_files: int
    units: str
    """How many, and of what. Empty when the run doesn't say."""
    rows: str
    left_out: Pairs
    remarks: Sequence[Markup]
    note: Note | None


def inputs_of(case: Check | Control) -> Inputs:
    fields = case.model_dump(
        mode="json",
        by_alias=True,
        exclude_defaults=True,
        include={"rows", "sql", "last", "snapshot", "where"},
    )
    where = pairs(fields.pop("where", {}))
    return Inputs(", ".join(entries_of(case.data)), where, pairs(fields), pairs(case.params))


def origin_of(site: Site, language: Language, check: Check, run: Run) -> Origin:
    """`check` is the one that ran."""
    words, phrases, reading = language.words, language.phrases, run.reading
    controls = set(entries_of(check.control.data)) - set(entries_of(check.data)) if check.control else set()
    files = list(run.rows) or [path for path in run.data if path not in controls]
    files = sorted({*files, *(path for path in entries_of(check.data) if path in run.data)})
    rows = words["rows.used"].format(used=sum(run.rows.values())) if run.rows and not reading else ""
    if reading:
        key = "rows.all" if reading.rows_used == reading.rows_read else "rows.some"
        rows = words[key].format(read=reading.rows_read, used=reading.rows_used)
    named = files
    if files[_MOST_FILES:]:
        # The first few may all be one system's. The check's own patterns stand for them all.
        named = list(entries_of(check.data)) or files
        rows = rows and words["rows.in-files"].format(rows=rows, count=len(files))
    return Origin(
        files=named[:_MOST_FILES],
        more_files=len(named[_MOST_FILES:]),
        units=_units(language, run),
        rows=rows,
        left_out={phrases.text(cause): f"{n:,}" for cause, n in reading.left_out.items()} if reading else {},
        remarks=[phrases.html(note) for note in reading.notes] if reading else (),
        note=_note(site, run, files) if files else None,
    )


def _units(language: Language, run: Run) -> str:
    words = language.words
    if units := run.units:
        one, _, several = words.get(f"units.{units.noun}", units.noun).partition("|")
        counted = f"{units.count:,} {one if units.count == 1 else several or one}"
        return (
            words["units.by"].format(counted, ", ".join(units.by))
            if units.by not in ([], ["unit"])
            else counted
        )
    name = next((name for name in _COUNTS if type(run.values.get(name)) is int), "")
    return f"{name} = {run.values[name]:,}" if name else ""


def _note(site: Site, run: Run, files: Sequence[str]) -> Note | None:
    """From the nearest README above all the files. It speaks of today's, so none of them may have changed."""
    tree, folders = site.library.tree, [posixpath.dirname(posixpath.normpath(path)) for path in files]
    if any(folder.startswith(("..", "/")) for folder in folders):
        return None
    folder = posixpath.commonpath(folders)
    while folder:
        if tree.exists(readme := f"{folder}/README.md") and site.may_quote(readme):
            if any(tree.digest(at) != run.binds.files.get(at) for at in files):
                return None
            with suppress(OSError):
                text = _opening(tree.read(readme, _README_BYTES).decode("utf-8-sig", "replace"))
                return Note(readme, site.prose.line(text, site.graph.nodes[run.card])) if text else None
        folder = posixpath.dirname(folder)
    return None


@lru_cache(maxsize=256)
def _opening(markdown: str) -> str:
    """The first paragraph of prose that a reader of the README sees: no comment, code or front matter.

    A link to a file would lead nowhere on the site.
    """
    blocks = _README_PARSER.parse(_FRONT_MATTER.sub("", markdown))
    paragraphs = (
        _COMMENT.sub("", block.content).strip()
        for before, block in pairwise(blocks)
        if before.type == "paragraph_open" and before.level == 0
    )
    text = " ".join(next((each for each in paragraphs if each and not _NO_PROSE.match(each)), "").split())
    return _LOCAL_LINK.sub(r"\1", text if len(text) <= _LONGEST_NOTE else f"{text[:_LONGEST_NOTE]}…")
