"""A web server for this machine alone. It serves the site's addresses, and never a folder of the disk."""

import json
import mimetypes
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from markupsafe import Markup

from kb.errors import KbError
from kb.site.live import Answer, LiveSite

LOOPBACK = "127.0.0.1"
CHANGES = "/.changes"
"""Answers when the site is no longer at `version`. No file of a site starts with a dot."""
_HOLD_SECONDS = 2.0
"""Seconds that a request for changes is held. A page that was closed frees its thread after that."""


class Preview(ThreadingHTTPServer):
    site: LiveSite
    """Set before it serves. Taking the port comes first, as reading a large library takes a while."""

    def __init__(self, port: int) -> None:
        try:
            super().__init__((LOOPBACK, port), _Handler)
        except OSError as error:
            raise KbError(
                f"can't serve on port {port}: {error.strerror}. Choose another with --port"
            ) from None

    def finish_request(self, request: Any, client_address: Any) -> None:
        with suppress(ConnectionError):
            super().finish_request(request, client_address)


def _address(path: str) -> str:
    address = unquote(path).removeprefix("/")
    return f"{address}index.html" if path.endswith("/") else address


class _Handler(BaseHTTPRequestHandler):
    server: Preview

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        # Another site could point its own name at this machine, and so read an unpublished library.
        if urlsplit(f"//{self.headers.get('Host', '')}").hostname not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, "Open the preview as localhost")
            return False
        return True

    def do_GET(self) -> None:
        site, (path, _, query) = self.server.site, self.path.partition("?")
        if path == CHANGES:
            self._tell_changes(dict(parse_qsl(query)))
            return
        address = _address(path)
        # The watcher may be late, or blind on a network disk. Styles and scripts follow their page.
        if not address.startswith("assets/"):
            site.refresh()
        answer = site.at(address)
        if answer.status != HTTPStatus.OK or address.endswith(".html"):
            self._send(answer.status, "text/html; charset=utf-8", self._with_reloading(answer))
        else:
            self._send(answer.status, mimetypes.guess_type(address)[0], answer.content)

    do_HEAD = do_GET

    def _tell_changes(self, asked: dict[str, str]) -> None:
        now = None
        if self.server.site.has_moved_on(asked.get("version", ""), _HOLD_SECONDS):
            answer = self.server.site.at(_address(asked.get("page", "/")))
            now = {"version": answer.version, "digest": answer.digest}
        self._send(HTTPStatus.OK, "application/json", json.dumps(now).encode())

    def _with_reloading(self, answer: Answer) -> bytes:
        script = Markup(
            '<script data-changes="{}" data-version="{}" data-digest="{}" data-stopped="{}">{}</script>'
        )
        code = Markup(Path(__file__).with_name("reload.js").read_text("utf-8"))
        stopped = self.server.site.words["preview.stopped"]
        # A browser moves what follows the end of a page into its body.
        return answer.content + script.format(CHANGES, answer.version, answer.digest, stopped, code).encode()

    def _send(self, status: HTTPStatus, kind: str | None, content: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind or "application/octet-stream")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        pass
