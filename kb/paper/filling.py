"""What each mark of a manuscript shows, and what it should show today."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from types import ModuleType
from typing import NamedTuple

from kb.library import Library
from kb.library.values import Cited
from kb.model.citations import FORMAT, FORMAT_HINT, Citation
from kb.model.findings import suggest
from kb.model.links import CLAIM_KINDS
from kb.paper.appendix import appendix_of, cited_in
from kb.paper.latex import writing as latex
from kb.paper.manuscript import Manuscript, Page, Use
from kb.paper.markdown import writing as markdown
from kb.paper.papers import Papers
from kb.paper.tables import table_of
from kb.store.tree import Tree


class Filled(NamedTuple):
    manuscript: Manuscript
    page: Page
    use: Use
    cited: Cited
    before: str | None
    """None when it was never written."""
    after: str

    @property
    def is_in_step(self) -> bool:
        """A formatter may have padded a Markdown table."""
        return self.before is not None and _squeezed(self.before) == _squeezed(self.after)

    @property
    def numbers(self) -> tuple[str, str]:
        """Before and after, as a reader sees them and without the mark of staleness."""
        writer = writer_of(self.manuscript)
        return writer.readable(self.before or ""), writer.readable(self.after)


def _squeezed(text: str) -> str:
    return re.sub(r"\s+|(?<=-)-+", "", text)


def writer_of(manuscript: Manuscript) -> ModuleType:
    return latex if manuscript.values_file else markdown


def values_text(tree: Tree, file: str) -> str | None:
    """None when there is no such file."""
    return tree.read(file).decode("utf-8-sig", "replace") if tree.exists(file) else None


def fill(library: Library, papers: Papers) -> Iterator[Filled]:
    """Main files in one folder share one values file, and so one language and one appendix."""
    together = defaultdict(list)
    for manuscript in papers.manuscripts:
        together[manuscript.values_file or manuscript.main].append(manuscript)
    for file, group in together.items():
        filler = _Filler(library, group)
        entries = latex.entries_in(values_text(library.tree, file) or "") if group[0].values_file else {}
        for manuscript in group:
            for page, use in manuscript.uses:
                cited, after = filler.fill(use)
                if manuscript.values_file:
                    before = entries.get(use.key)
                else:
                    # A Markdown claim shows nothing but its author's words.
                    before = after if use.kind == "claim" else use.body.of(page.source) or None
                yield Filled(manuscript, page, use, cited, before, after)


class _Filler:
    def __init__(self, library: Library, group: list[Manuscript]) -> None:
        self._library, self._group = library, group
        self._writer, self._language = writer_of(group[0]), group[0].language

    def fill(self, use: Use) -> tuple[Cited, str]:
        """How the mark stands, and what to write for it."""
        if use.kind == "claim":
            cited = self._claim(use.cites.check)
            return cited, cited.text or "unknown"
        if use.kind == "appendix":
            return self._appendix, self._appendix.text
        cited = self._value(use.cites) if use.kind == "value" else self._table(use.cites)
        if cited.state == "stale":
            return cited, self._writer.stale(cited.text, self._language)
        return cited, cited.text if cited.state == "current" else self._writer.UNKNOWN

    def _value(self, citation: Citation) -> Cited:
        cited = self._library.values.cite(citation)
        return cited._replace(text=self._writer.value(cited.text))

    def _claim(self, name: str) -> Cited:
        graph = self._library.graph
        node = graph.nodes.get(graph.current(name))
        if node and node.kind in CLAIM_KINDS:
            return Cited("current", str(self._library.state(node.id).status))
        claims = [node.id for node in graph.nodes.values() if node.kind in CLAIM_KINDS]
        hint = suggest(name, claims, "`kb list --kind CLM` shows them")
        return Cited("unknown", "", f"no claim {name}", hint)

    def _table(self, citation: Citation) -> Cited:
        if not FORMAT.fullmatch(citation.format):
            return Cited("unknown", "", f"{citation.format} is no format", FORMAT_HINT)
        run, standing = self._library.values.source(citation.check)
        if run is None:
            return standing
        if table := table_of(run, citation.format, self._language):
            return standing._replace(text=self._writer.table(table))
        hint = "use the method `estimate` with `per: [system, task]`"
        return Cited("unknown", "", f"{citation.check} has no table", hint)

    @cached_property
    def _appendix(self) -> Cited:
        """It is current only if the values in its statements are. It marks those that aren't."""
        cards = (use.cites.check for manuscript in self._group for _, use in manuscript.uses)
        items = appendix_of(self._library, cards, self._language)
        lapsed = (each for each in cited_in(self._library, items) if each.state != "current")
        return next(lapsed, Cited("current"))._replace(text=self._writer.appendix(items, self._language))


def values_files(filled: list[Filled], papers: Papers) -> dict[str, str]:
    """The text that each kb-values.tex should have."""
    entries: dict[str, dict[str, str]] = {each.values_file: {} for each in papers.manuscripts if each.pages}
    for each in filled:
        entries[each.manuscript.values_file][each.use.key] = each.after
    return {file: latex.values_file(own) for file, own in entries.items() if file}
