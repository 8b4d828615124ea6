"""Which kind of card each foreign type becomes, and which link each foreign link."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kb.errors import KbError
from kb.exchange.text import read_text
from kb.model.findings import Finding, suggest
from kb.model.schema import BUILT_IN, Schema
from kb.store import yamlread
from kb.store.document import Document

OTHERS = "*"
SKIP = "skip"
NOTES = "notes"

KINDS = ("CLM", "AX", "CPT", "BMK", "PRO", "DIS", "PPR", "VER")
"""The built-in kinds that an item can become. Evidence is not among them, nor is `supports` among the links:
another tool's word must not become a status."""

LINK_NAMES = ("verifies", "assumes", "concepts", "broader", "about")


@dataclass(frozen=True)
class Mapping:
    types: dict[str, str]
    links: dict[str, list[str]]
    """For each foreign link, the links to try in order."""
    omit: list[str] = field(default_factory=list)
    """Fields to keep out of the notes."""
    kinds: tuple[str, ...] | None = None
    """The only kinds that an item may become. None for `KINDS` and the owner's."""

    def kind_of(self, foreign: str) -> str:
        return self.types.get(foreign.casefold(), self.types[OTHERS])

    def links_for(self, foreign: str) -> list[str]:
        return self.links.get(foreign.casefold(), self.links[OTHERS])

    def changed_by(self, path: Path | None, schema: Schema) -> "Mapping":
        """This mapping with the entries of a user's file laid over it."""
        if path is None:
            return self
        given = yaml_fields(path, read_text(path, yamlread.MAX_BYTES))
        for section in given:
            _one_of(section, ("types", "links", "omit"), f"{path}")
        kinds = self.kinds or (*KINDS, *(kind for kind in schema.kinds if kind not in BUILT_IN.kinds))
        types = {
            name.casefold(): _one_of(kind, (*kinds, SKIP), f"{path}: types: {name}")
            for name, kind in _section(given, "types", path).items()
        }
        links = {
            name.casefold(): [
                _one_of(to, (*LINK_NAMES, NOTES), f"{path}: links: {name}") for to in many(targets)
            ]
            for name, targets in _section(given, "links", path).items()
        }
        omit = [str(name).casefold() for name in many(given.get("omit"))]
        return Mapping(self.types | types, self.links | links, omit, self.kinds)


def yaml_fields(path: Path, text: str) -> dict[str, Any]:
    """A YAML mapping whose scalars are all text, so that `level: 1.10` stays as typed."""
    findings: list[Finding] = []
    data = yamlread.parse(Document(str(path), text), findings)
    faults = [each for each in findings if data is None or each.rule is yamlread.DUPLICATE_KEY]
    if faults:
        raise KbError(f"{faults[0].place}: {faults[0].message}: {faults[0].hint}")
    if not isinstance(data, dict):
        raise KbError(f"{path}: expected lines of `name: value`")
    return data


def many(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _section(given: dict[str, Any], name: str, path: Path) -> dict[str, Any]:
    section = given.get(name) or {}
    if not isinstance(section, dict):
        raise KbError(f"{path}: under `{name}`, expected lines of `theirs: ours`")
    return section


def _one_of(value: Any, choices: Collection[str], where: str) -> str:
    if isinstance(value, str) and value in choices:
        return value
    raise KbError(
        f"{where}: can't use `{value}`: {suggest(str(value), choices, 'use ' + ', '.join(choices))}"
    )
