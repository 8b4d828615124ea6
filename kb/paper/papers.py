"""The manuscripts that kb.yaml lists."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from kb.library import Library
from kb.paper.latex.reading import documents_in, read_latex
from kb.paper.manuscript import UNREADABLE, Manuscript, Page, Use
from kb.paper.markdown.reading import read_markdown
from kb.store.document import Document
from kb.store.tree import CONFIG_FILE

_READERS = {".tex": read_latex, ".md": read_markdown, ".markdown": read_markdown}


class Sentence(NamedTuple):
    """A place at which a manuscript relies on a card."""

    file: str
    line: int
    card: str
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}"


def sentence_of(page: Page, use: Use, card: str) -> Sentence:
    return Sentence(page.document.file, page.place(use.at).line, card, page.quote(use))


class Papers:
    def __init__(self, library: Library) -> None:
        self._library = library
        listed = {posixpath.normpath(path): index for index, path in enumerate(library.own_config.papers)}
        self.manuscripts = [self._read(index, path) for path, index in listed.items()]

    @cached_property
    def _config(self) -> Document:
        return Document(CONFIG_FILE, self._library.tree.read(CONFIG_FILE).decode("utf-8-sig"))

    def _read(self, index: int, path: str) -> Manuscript:
        tree = self._library.tree
        place = self._config.place(("papers", index))
        if reader := _READERS.get(posixpath.splitext(path)[1].lower()):
            return reader(tree, path, place)
        fault = UNREADABLE.at(
            place, f"{path} is neither LaTeX nor Markdown", "name a main .tex file or a .md file"
        )
        return Manuscript(path, faults=[fault])

    @property
    def files(self) -> set[str]:
        pages = (page.document.file for each in self.manuscripts for page in each.pages)
        return {*pages, *(each.main for each in self.manuscripts)}

    @property
    def unlisted(self) -> list[str]:
        """A supplement that is compiled by itself shares the values file, so it looks checked."""
        tree = self._library.tree
        mains = {each.main for each in self.manuscripts if each.values_file}
        read = set(map(tree.canonical, self.files))
        return sorted(
            each.main
            for home in set(map(posixpath.dirname, mains))
            for each in documents_in(tree, home, mains)
            if any(tree.canonical(page.document.file) not in read for page, _ in each.uses)
        )

    @cached_property
    def uses(self) -> dict[str, list[tuple[Page, Use]]]:
        """By today's ID of the card that each names."""
        uses = defaultdict(list)
        for manuscript in self.manuscripts:
            for page, use in manuscript.uses:
                if use.cites.check:
                    uses[self._library.graph.current(use.cites.check)].append((page, use))
        return dict(uses)

    def sentences(self, cards: Iterable[str]) -> list[Sentence]:
        """Those that use one of these cards, in the order of files and lines."""
        return sorted(
            {sentence_of(page, use, card) for card in cards for page, use in self.uses.get(card, ())}
        )
