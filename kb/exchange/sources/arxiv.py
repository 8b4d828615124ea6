"""Asking arXiv for a paper: https://info.arxiv.org/help/api/user-manual.html."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

from kb.errors import KbError
from kb.exchange.sources.identifiers import arxiv_of, doi_of
from kb.exchange.sources.paper import Paper
from kb.exchange.sources.web import Service

ARXIV = Service("arXiv", "KB_ARXIV_URL", "https://export.arxiv.org")
MAX_FEED_BYTES = 4 << 20
PAUSE_SECONDS = 3.0
"""arXiv's terms of use allow one request every three seconds."""

_SPACES = {"": "http://www.w3.org/2005/Atom", "arxiv": "http://arxiv.org/schemas/atom"}


def fetch(given: str, *, with_text: bool) -> Paper:
    arxiv, version = arxiv_of(given)
    if not arxiv:
        raise KbError(f"{given} is not an arXiv identifier. One looks like 1706.03762v7 or hep-th/9901001")
    with _rate_limited():
        query = f"api/query?id_list={arxiv}{version}"
        answer = ARXIV.get(query, accept="application/atom+xml", limit=MAX_FEED_BYTES, expected=(400,))
    paper = _paper(_entry(answer.body, arxiv + version), arxiv, version)
    if with_text:
        _add_text(paper)
    return paper


@contextmanager
def _rate_limited() -> Iterator[None]:
    """The time of the last request is kept in a file, so that a loop in a shell keeps the pause too."""
    stamp = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kb" / "arxiv-request"
    if stamp.exists():
        time.sleep(min(PAUSE_SECONDS, max(0, stamp.stat().st_mtime + PAUSE_SECONDS - time.time())))
    try:
        yield
    finally:
        try:
            stamp.parent.mkdir(parents=True, exist_ok=True)
            stamp.touch()
        except OSError:
            time.sleep(PAUSE_SECONDS)


def _entry(body: bytes, asked: str) -> ElementTree.Element:
    if body.strip() == b"Rate exceeded.":
        raise KbError("arXiv has had too many requests. Try again later")
    try:
        feed = ElementTree.fromstring(body)
    except (ElementTree.ParseError, ValueError, LookupError):
        feed = None
    if feed is None or feed.tag != f"{{{_SPACES['']}}}feed":
        raise KbError("the answer of arXiv is not an Atom feed. Try again later")
    entry = feed.find("entry", _SPACES)
    # An error comes as a feed with one entry, which looks like a paper.
    if entry is not None and "/api/errors" in _text(entry, "id"):
        raise KbError(f"arXiv refused {asked}: {_text(entry, 'summary')}")
    if entry is None or not _text(entry, "title"):
        raise KbError(f"arXiv has no paper {asked}. Check the identifier and its version")
    return entry


def _paper(entry: ElementTree.Element, arxiv: str, asked_version: str) -> Paper:
    answered, version = arxiv_of(_text(entry, "id"))
    if answered != arxiv or asked_version not in ("", version):
        raise KbError(f"arXiv answered with {_text(entry, 'id')}, not with {arxiv}{asked_version}")
    published, doi = _text(entry, "published"), _text(entry, "arxiv:doi")
    fields = {
        "title": _text(entry, "title"),
        "creators": [_text(author, "name") for author in entry.findall("author", _SPACES)],
        "year": int(published[:4]) if published[:4].isdecimal() else None,
        "arxiv": arxiv,
        "doi": doi_of(doi),
        "url": f"https://arxiv.org/abs/{arxiv}{version}",
        "version": version,
    }
    rest = {
        "abstract": _text(entry, "summary"),
        "categories": [category.get("term") for category in entry.findall("category", _SPACES)],
        "comment": _text(entry, "arxiv:comment"),
        "journal": _text(entry, "arxiv:journal_ref"),
        "doi": "" if fields["doi"] else doi,
        "published": published,
        "updated": _text(entry, "updated"),
    }
    return Paper("arXiv", arxiv + version, arxiv, fields, rest)


def _add_text(paper: Paper) -> None:
    from kb.exchange.sources import pdf

    with _rate_limited():
        answer = ARXIV.get(
            f"pdf/{paper.origin}", accept="application/pdf", limit=pdf.MAX_BYTES, expected=(404,)
        )
    if answer.status == 404:
        paper.remarks["text"] = "arXiv has no PDF of this version. It may have been withdrawn"
        return
    try:
        paper.pdf = pdf.read(answer.body, f"arXiv's file of {paper.origin}")
    except KbError as error:
        raise KbError(f"{error}. With --no-text, kb makes the card alone") from None


def _text(element: ElementTree.Element, path: str) -> str:
    return " ".join(element.findtext(path, "", _SPACES).split())
