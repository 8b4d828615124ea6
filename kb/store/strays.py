"""Files under cards/ that aren't read as cards, and seem to be meant as cards."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kb.model import ids
from kb.model.findings import Finding, Level, Place, Rule
from kb.model.schema import Schema
from kb.store import yamlread
from kb.store.cards import CardFile
from kb.store.tree import Tree, is_hidden

IGNORED_FILE = Rule(
    "ignored-file",
    Level.WARNING,
    "A file under cards/ looks like a card, but its name or a hidden folder keeps it from being read.",
)


class Stray(NamedTuple):
    file: str
    card: str
    """The ID that it holds. Empty when only its name is a card's."""


def stray_at(tree: Tree, schema: Schema, file: str) -> Stray | None:
    name = file.rpartition("/")[2]
    card_id = rf"(?:{'|'.join(schema.kinds)})-{ids.SLUG}"
    document, data = yamlread.read(tree, file, [])
    if isinstance(data, dict) and re.fullmatch(card_id, str(data.get("id"))):
        return Stray(file, data["id"])
    # It may be a card with a slip in it. A page that shows a card as an example is none.
    if not name.endswith(".md") and (stated := re.search(rf"(?m)^id: *['\"]?({card_id})", document.text)):
        return Stray(file, stated[1])
    if name.partition("-")[0] in schema.kinds and not (
        is_hidden(file) or name.endswith(("~", ".orig", ".bak", ".md"))
    ):
        return Stray(file, "")
    return None


def ignored_files(strays: Iterable[Stray | None], cards: dict[str, CardFile]) -> Iterator[Finding]:
    """A copy of a card that is loaded, such as an editor's backup, takes nothing out of view."""
    found = [stray for stray in strays if stray and stray.card not in cards]
    former = {old for file in cards.values() for old in file.card.formerly} if found else set()
    for file, card in found:
        if card not in former:
            message = (
                f"this file holds {card}, and is not read" if card else "this file is not read as a card"
            )
            hint = "end its name in .yaml"
            if is_hidden(file):
                hint += ", and start no name in its path with a dot"
            yield IGNORED_FILE.at(Place(file), message, f"{hint}; or move it out of cards/")
