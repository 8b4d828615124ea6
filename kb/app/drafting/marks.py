"""The mark on a model's draft, by which kb knows that no person has edited it since."""

from typing import Any

from kb.errors import KbError
from kb.store import yamlwrite
from kb.store.cards import CardFile
from kb.store.tree import content_digest


def marked(fields: dict[str, Any], author: str) -> str:
    """The text of the card's file."""
    head = {name: fields[name] for name in ("id", "title") if name in fields}
    rest = {name: value for name, value in fields.items() if value is not None}
    try:
        body = yamlwrite.dump(head | {"authors": [author]} | rest)
    except RecursionError:
        raise KbError("the card is nested too deep") from None
    return f"{_header(body)}\n{body}"


def is_untouched(file: CardFile, author: str) -> bool:
    """Whether the file is as this model wrote it. The line ends that git gives it make no difference."""
    header, _, body = file.document.text.partition("\n")
    return file.card.authors == [author] and header.rstrip("\r") == _header(body)


def _header(body: str) -> str:
    digest = content_digest([body.encode()])[:16]
    return f"# Model-drafted. Once you edit this file, `kb mcp` no longer replaces it. ({digest})"
