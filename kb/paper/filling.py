"""What each mark of a manuscript shows, and what it should show today."""

import re
from collections import defaultdict
from collections.abc import Iterator
from types import ModuleType
from typing import NamedTuple

from kb.library import Library
from kb.library.values import Cited
from kb.model.citations import FORMAT, FORMAT_HINT
from kb.model.findings import suggest
from kb.model.links import CLAIM_KINDS
from kb.paper.appendix import appendix_of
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
    """A Markdown claim shows nothing but its author's words, so for it `before` is `after`."""
    together = defaultdict(list)
    for manuscript in papers.manuscripts:
        together[manuscript.values_file or manuscript.main].append(manuscript)
    for file, group in together.items():
        entries = latex.entries_in(values_text(library.tree, file) or "") if group[0].values_file else {}
        for manuscript in group:
            for page, use in manuscript.uses:
                cited = _cite(library, group, use)
                after, writer = cited.text, writer_of(manuscript)
                if cited.state != "current":
                    after = writer.stale(after, group[0].language) if after else writer.UNKNOWN
                before = entries.get(use.key) if use.key else use.body.of(page.source) or None
                if use.kind == "claim":
                    after = cited.text or "unknown"
                    before = before if use.key else after
                yield Filled(manuscript, page, use, cited, before, after)


def _cite(library: Library, group: list[Manuscript], use: Use) -> Cited:
    """Its text is in the manuscript's format. Main files in one folder share one values file."""
    writer, language, graph = writer_of(group[0]), group[0].language, library.graph
    if use.kind == "value":
        cited = library.values.cite(use.cites)
        return cited._replace(text=writer.value(cited.text))
    if use.kind == "appendix":
        cards = (each.cites.check for manuscript in group for _, each in manuscript.uses)
        return Cited("current", writer.appendix(appendix_of(library, cards, language), language))
    name = use.cites.check
    if use.kind == "claim":
        node = graph.nodes.get(graph.current(name))
        if node and node.kind in CLAIM_KINDS:
            return Cited("current", str(library.state(node.id).status))
        claims = [node.id for node in graph.nodes.values() if node.kind in CLAIM_KINDS]
        return Cited(
            "unknown", "", f"no claim {name}", suggest(name, claims, "`kb list --kind CLM` shows them")
        )
    if not FORMAT.fullmatch(use.cites.format):
        return Cited("unknown", "", f"{use.cites.format} is no format", FORMAT_HINT)
    run, standing = library.values.source(name)
    if run is None:
        return standing
    if table := table_of(run, use.cites.format, language):
        return standing._replace(text=writer.table(table))
    return Cited(
        "unknown", "", f"{name} has no table", "use the method `estimate` with `per: [system, task]`"
    )


def values_files(filled: list[Filled], papers: Papers) -> dict[str, str]:
    """The text that each kb-values.tex should have."""
    entries: dict[str, dict[str, str]] = {each.values_file: {} for each in papers.manuscripts if each.pages}
    for each in filled:
        entries[each.manuscript.values_file][each.use.key] = each.after
    return {file: latex.values_file(own) for file, own in entries.items() if file}
