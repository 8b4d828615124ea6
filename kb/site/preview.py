"""A preview on this machine alone, built outside the knowledge base."""

import shutil
import tempfile
from contextlib import suppress
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from kb.errors import KbError
from kb.library import Library
from kb.model.cards import Source
from kb.paper.papers import Papers
from kb.site.addresses import pdf_address
from kb.site.build import render
from kb.site.settings import SETTINGS_FILE
from kb.store.cards import CARDS_FOLDER
from kb.store.ledger import LEDGER_FOLDER
from kb.store.pdfs import has_pdf, pdf_beside
from kb.store.stamps import Stamps, files_at, stamps_of
from kb.store.tree import CONFIG_FILE, PAGES_FOLDER, WorkTree

LOOPBACK = "127.0.0.1"


def stamps(root: Path, named: list[str]) -> Stamps:
    """Of each file that the site depends on. `named` adds the files and folders that cards name."""
    tree = WorkTree(root)
    paths = [CONFIG_FILE, SETTINGS_FILE, *files_at(tree, [PAGES_FOLDER, "data", *named])]
    for files, gaps in map(tree.listing, (CARDS_FOLDER, LEDGER_FOLDER)):
        paths += [*files, *(gap.path for gap in gaps)]
    return stamps_of(tree, paths)


def named_files(library: Library) -> list[str]:
    """The files and folders that cards name, or that records are bound to, wherever they lie."""
    bound = (path for entry in library.ledger for path in entry.record.binds.files)
    pdfs = map(pdf_beside, _texts(library).values())
    return sorted(library.watched_paths().union(bound, Papers(library).files, pdfs))


def _texts(library: Library) -> dict[str, str]:
    """From the address of each source's PDF to the source's text file."""
    return {
        f"/{pdf_address(source.id)}": source.file for _, source in library.graph.each(Source) if source.file
    }


class Preview(ThreadingHTTPServer):
    def __init__(self, port: int, root: Path, scratch: Path) -> None:
        self._root = root
        self._texts: dict[str, str] = {}
        self._scratch = scratch
        self._shown = Path(tempfile.mkdtemp(dir=scratch))
        try:
            super().__init__((LOOPBACK, port), _Handler)
        except OSError as error:
            raise KbError(
                f"can't serve on port {port}: {error.strerror}. Choose another with --port"
            ) from None

    def show(self, library: Library, engine: str) -> list[str]:
        """Builds the site and serves it from now on. After a failure the last one stays."""
        spare = Path(tempfile.mkdtemp(dir=self._scratch))
        try:
            warnings = render(library, spare / "site", engine, is_preview=True)
            self._texts = _texts(library)
            self._shown, spare = spare, self._shown
        finally:
            shutil.rmtree(spare, ignore_errors=True)
        return warnings

    def pdf_at(self, address: str) -> Path | None:
        """Only the PDF beside a source's text is served from the knowledge base."""
        text_file = self._texts.get(address, "")
        # Asked anew, since a link may have taken the file's place after the last build.
        if text_file and has_pdf(WorkTree(self._root), text_file):
            return self._root / pdf_beside(text_file)
        return None

    def finish_request(self, request: Any, client_address: Any) -> None:
        with suppress(ConnectionError):
            _Handler(request, client_address, self, directory=str(self._shown / "site"))


class _Handler(SimpleHTTPRequestHandler):
    server: Preview

    def translate_path(self, path: str) -> str:
        pdf = self.server.pdf_at(unquote(path.partition("?")[0]))
        return str(pdf) if pdf else super().translate_path(path)

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        # Another site could point its own name at this machine, and so read an unpublished library.
        if urlsplit(f"//{self.headers.get('Host', '')}").hostname not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, "Open the preview as localhost")
            return False
        return True

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass
