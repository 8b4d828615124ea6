"""One request to a public service, with a timeout and a size limit. Nothing else in kb uses the network."""

import os
import time
from collections.abc import Collection
from http.client import HTTPException, HTTPResponse, IncompleteRead
from importlib.metadata import PackageNotFoundError, version
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from kb.errors import KbError

SILENT_SECONDS = 30.0
TOTAL_SECONDS = 300.0


class Answer(NamedTuple):
    status: int
    body: bytes


class Service(NamedTuple):
    name: str
    variable: str
    """The environment variable that replaces `address`."""
    address: str

    def get(self, path: str, *, accept: str, limit: int, expected: Collection[int] = ()) -> Answer:
        """Raises KbError for a status of 300 or more that is not `expected`. It never retries."""
        base = os.environ.get(self.variable, self.address).rstrip("/")
        if not base.startswith(("https://", "http://")):
            raise KbError(f"{self.variable} must start with https:// or http://")
        try:
            request = Request(f"{base}/{path}", headers={"Accept": accept, "User-Agent": _user_agent()})
            try:
                response = urlopen(request, timeout=SILENT_SECONDS)
            except HTTPError as error:
                if error.code not in expected:
                    with error:
                        raise KbError(self._refusal(error)) from None
                response = error
            with response:
                return Answer(response.status, self._body(response, limit))
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            if isinstance(cause, TimeoutError):
                raise KbError(f"{self.name} did not answer in time. Try again later") from None
            if isinstance(cause, IncompleteRead):
                raise KbError(f"the answer of {self.name} broke off. Try again") from None
            raise KbError(f"can't reach {self.name} at {base}: {cause}. Check your connection") from None

    def _body(self, response: HTTPResponse, limit: int) -> bytes:
        deadline, body = time.monotonic() + TOTAL_SECONDS, bytearray()
        while chunk := response.read1(1 << 16):
            body += chunk
            if len(body) > limit:
                raise KbError(f"the answer of {self.name} is over {limit >> 20} MiB, the most that kb reads")
            if time.monotonic() > deadline:
                raise TimeoutError
        if response.length:
            raise IncompleteRead(b"")
        return bytes(body)

    def _refusal(self, error: HTTPError) -> str:
        wait = error.headers.get("Retry-After", "")
        when = f"in {wait} seconds" if wait.isdigit() else "later"
        if error.code == 429:
            return f"{self.name} has had too many requests (HTTP 429). Try again {when}"
        if error.code >= 500:
            return f"{self.name} is not available (HTTP {error.code}). Try again {when}"
        return f"{self.name} refused the request (HTTP {error.code})"


def _user_agent() -> str:
    try:
        return f"kb-trace/{version('kb-trace')}"
    except PackageNotFoundError:
        return "kb-trace"
