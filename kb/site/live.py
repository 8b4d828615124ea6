"""The site of a knowledge base that is being edited. Whatever it gives is made from the files as they are."""

import gc
import hashlib
import threading
import time
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from kb.errors import KbError
from kb.library.rereading import Rereader
from kb.model.cards import Source
from kb.site.addresses import pdf_address
from kb.site.build import Website
from kb.site.markup import Templates
from kb.site.words import words
from kb.store.pdfs import has_pdf, pdf_beside
from kb.store.tree import PAGES_FOLDER


class Answer(NamedTuple):
    status: HTTPStatus
    content: bytes
    version: str
    """Of the reading that it was made from."""
    digest: str
    """The same for as long as the page looks the same."""


class LiveSite:
    """Any thread may ask. One works at a time."""

    def __init__(self, root: Path, engine: str, report: Callable[[Website | Exception], None]) -> None:
        """`report` hears of each new reading, and of each failure."""
        self.root = root.resolve()
        self.words = words("en")
        self._engine, self._report = engine, report
        self._reader = Rereader(root)
        self._turn = threading.Condition()
        self._read()

    def refresh(self) -> str:
        """Reads the knowledge base again if a file that the site was made from has changed."""
        with self._turn:
            if self._reader.tree.has_changed():
                self._free_last_reading()
                self._read()
                self._turn.notify_all()
            return self._version

    def paths(self) -> list[str]:
        """All that the site has been made from so far."""
        with self._turn:
            return list(self._reader.tree.seen)

    def has_moved_on(self, version: str, timeout: float) -> bool:
        """Waits for a later reading."""
        with self._turn:
            return self._turn.wait_for(lambda: self._version != version, timeout)

    def at(self, address: str) -> Answer:
        """A failure gives a page that tells of it, and never an earlier page."""
        with self._turn:
            if address in self._pages:
                return self._pages[address]
            status, content = self._make(address)
            # A page looks different when one of the owner's pictures or styles does.
            seen = self._reader.tree.seen
            own = [seen[file] for file in self._own_files]
            digest = hashlib.sha256(content + repr(own).encode()).hexdigest()
            answer = Answer(status, content, self._version, digest)
            if status == HTTPStatus.OK and address.endswith((".html", ".js")):
                self._pages[address] = answer
            return answer

    def _free_last_reading(self) -> None:
        """It is full of cycles. Left to itself, the collector frees a dozen readings in one long pause."""
        del self._website
        gc.collect()
        gc.freeze()  # What is left is the parsed cards, which no later collection need go through.

    def _read(self) -> None:
        self._version = str(time.time_ns())
        self._pages: dict[str, Answer] = {}
        self._website: Website | Exception
        try:
            library = self._reader.read()
            self.words = words(library.config.language)
            self._website = Website(library, self._engine, is_preview=True)
        except Exception as error:  # Whatever a half-made edit causes, the next one may mend it.
            self._website = error
        self._own_files = sorted(
            path for path in self._reader.tree.seen if path.startswith(f"{PAGES_FOLDER}/")
        )
        self._report(self._website)

    def _make(self, address: str) -> tuple[HTTPStatus, bytes]:
        website = self._website
        if isinstance(website, Exception):
            return self._notice(HTTPStatus.INTERNAL_SERVER_ERROR, "failed", cause_of(website))
        try:
            content = website.files[address]() if address in website.files else _pdf_at(website, address)
        except Exception as error:
            self._report(error)
            return self._notice(HTTPStatus.INTERNAL_SERVER_ERROR, "failed", cause_of(error))
        if content is None:
            return self._notice(HTTPStatus.NOT_FOUND, "missing", address)
        return HTTPStatus.OK, content

    def _notice(self, status: HTTPStatus, key: str, detail: str) -> tuple[HTTPStatus, bytes]:
        """It needs nothing of the theme, which may be what failed."""
        page = {"key": key, "lines": detail.splitlines()}
        html = Templates(self.words, unsound=False).render("failure.html", page)
        return status, html.encode(errors="replace")


def cause_of(error: Exception) -> str:
    return str(error) if isinstance(error, KbError | OSError) else f"{type(error).__name__}: {error}"


def _pdf_at(website: Website, address: str) -> bytes | None:
    """Only the PDF beside a source's text is served from the knowledge base."""
    tree = website.library.tree
    for _, source in website.library.graph.each(Source):
        if address == pdf_address(source.id) and has_pdf(tree, source.file):
            return tree.read(pdf_beside(source.file))
    return None
