"""Loading cards/ and kb.yaml."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from kb.model import ids
from kb.model.cards import Card
from kb.model.config import FORMAT, Config
from kb.model.declarations import Declarations
from kb.model.findings import Finding, Level, Place, Rule, Unsound, suggest
from kb.model.partial import partial
from kb.model.schema import Schema
from kb.store import yamlread, yamlslips
from kb.store.document import Document
from kb.store.tree import CONFIG_FILE, Tree, is_hidden
from kb.store.validation import INVALID_ID, INVALID_VALUE, MISSING_FIELD, drop_blanks, findings_of

CARDS_FOLDER = "cards"

DUPLICATE_ID = Rule(
    "duplicate-id",
    Level.STRUCTURAL,
    "Two cards, or two parts of one formalization, share an ID. Letter case doesn't tell IDs apart.",
)


@dataclass(slots=True)
class CardFile:
    card: Card
    document: Document
    whole: bool
    """False for what could be saved of a faulty file. Its findings are structural."""


def load_config(tree: Tree, findings: list[Finding]) -> Config:
    """The settings. When they can't be read, a finding says so and the defaults trust no reviewer."""
    document, data = yamlread.read(tree, CONFIG_FILE, findings)
    if data is not None:
        try:
            return Config.model_validate(drop_blanks(data, Config) if isinstance(data, dict) else data)
        except ValidationError as error:
            findings.extend(findings_of(error, Config, document, None))
    # Without the owner's kinds and fields, one slip in kb.yaml would show as a fault in each of their cards.
    if isinstance(data, dict):
        with suppress(ValidationError):
            declared = {name: data[name] for name in Declarations.model_fields if name in data}
            return Config.model_validate({"format": FORMAT, **drop_blanks(declared, Config)})
    return Config(format=FORMAT)


def load_schema(tree: Tree) -> Schema:
    """For a command that writes by the schema. Raises Unsound if the owner's part of it is lost."""
    findings: list[Finding] = []
    config = load_config(tree, findings)
    if has_lost_declarations(tree, config, findings):
        raise Unsound(findings)
    return config.card_schema


def has_lost_declarations(tree: Tree, config: Config, findings: list[Finding]) -> bool:
    """Whether kb.yaml declares kinds or fields, and a fault in it kept them out of `config`."""
    if config.kinds or config.fields:
        return False
    if not any(each.place.file == CONFIG_FILE and each.rule.level is Level.STRUCTURAL for each in findings):
        return False
    document, _ = yamlread.read(tree, CONFIG_FILE, [])
    return bool(re.search(r"^(?:kinds|fields)\b", document.text, re.MULTILINE))


def is_card_file(file: str) -> bool:
    """Whether a file under cards/ is read as a card."""
    return file.lower().endswith((".yaml", ".yml")) and not is_hidden(file)


def load_cards(
    tree: Tree, schema: Schema, findings: list[Finding], files: list[str] | None = None
) -> dict[str, CardFile]:
    """The cards by ID, from a listing's `files`. One faulty file hides no finding in another."""
    files = tree.listing(CARDS_FOLDER).files if files is None else files
    return by_id((load_card(tree, schema, file, findings) for file in files if is_card_file(file)), findings)


def by_id(files: Iterable[CardFile | None], findings: list[Finding]) -> dict[str, CardFile]:
    """Of two cards with one ID, the first counts."""
    cards: dict[str, CardFile] = {}
    by_folded_id: dict[str, CardFile] = {}
    for loaded in filter(None, files):
        first = by_folded_id.setdefault(loaded.card.id.casefold(), loaded)
        if first is loaded:
            cards[loaded.card.id] = loaded
        else:
            second = loaded.card.id
            findings.append(duplicate_id(first.card.id, _id_place(first), second, _id_place(loaded), second))
    return cards


def duplicate_id(first_id: str, first: Place, second_id: str, second: Place, card: str) -> Finding:
    clash = "is also" if first_id == second_id else f"differs only in letter case from {first_id},"
    return DUPLICATE_ID.at(second, f"{second_id} {clash} defined at {first}", "rename one of them", card)


def load_card(tree: Tree, schema: Schema, file: str, findings: list[Finding]) -> CardFile | None:
    own: list[Finding] = []
    document, data = yamlread.read(tree, file, own)
    card = _unparsed(schema, document) if data is None else _validate(schema, data, document, own)
    if own:
        findings.extend(replace(finding, card=card.id if card else None) for finding in own)
    if card is None:
        return None
    if data is None:
        document = Document(file, f"id: {card.id}")
    return CardFile(card, document, all(finding.rule.level is not Level.STRUCTURAL for finding in own))


def _id_place(loaded: CardFile) -> Place:
    return loaded.document.place(("id",))


def _unparsed(schema: Schema, document: Document) -> Card | None:
    """A placeholder under the ID that the file seems to have, so that links to it don't dangle."""
    stated = re.search(rf"^id: *['\"]?({ids.SLUG})", document.text, re.MULTILINE)
    card_id = stated[1] if stated else document.file.rpartition("/")[2].rpartition(".")[0]
    model = schema.kinds.get(ids.kind_of(card_id))
    return _remainder(model, {"id": card_id}) if model else None


def _validate(schema: Schema, data: Any, document: Document, findings: list[Finding]) -> Card | None:
    model = _model_for(schema, data, document, findings)
    if model is None:
        return None
    stub = "stub" in data and _remainder(model, {"id": data["id"], "stub": data["stub"]})
    form = partial(model) if stub and stub.stub else model
    data = drop_blanks(data, form)
    try:
        return form.model_validate(data)
    except ValidationError as error:
        findings.extend(findings_of(error, model, document, None))
        return _remainder(model, data)


def _model_for(schema: Schema, data: Any, document: Document, findings: list[Finding]) -> type[Card] | None:
    if not isinstance(data, dict):
        if isinstance(data, str) and "：" in data:
            findings.append(yamlslips.FULL_WIDTH.at(document.place(text="："), *yamlslips.full_width("：")))
        else:
            hint = "write one `field: value` a line, starting with `id:`"
            findings.append(INVALID_VALUE.at(document.place(), "a card is a mapping of fields", hint))
    elif not data.get("id") or not isinstance(data["id"], str):
        findings.append(MISSING_FIELD.at(document.place(("id",)), "`id` is missing", "add `id: KIND-slug`"))
    elif model := schema.kinds.get(prefix := data["id"].partition("-")[0]):
        return model
    else:
        hint = suggest(
            prefix,
            schema.kinds,
            f"start it with one of {', '.join(schema.kinds)}, and a hyphen; or declare it in kb.yaml",
        )
        findings.append(INVALID_ID.at(document.place(("id",)), f"`{prefix}` is not a kind of card", hint))
    return None


def _remainder(model: type[Card], data: dict[str, Any]) -> Card | None:
    """The card without its faulty values, or None when its ID is one of them."""
    while "id" in data:
        try:
            card: Card = partial(model, parts_too=True).model_validate(data)
            return card
        except ValidationError as error:
            for problem in error.errors(include_url=False):
                _discard(data, problem["loc"])
    return None


def _discard(data: dict[str, Any], path: tuple[str | int, ...]) -> None:
    """Removes a faulty field from the part that holds it, or else from the card."""
    if len(path) > 2 and isinstance(path[1], int):
        with suppress(KeyError):
            del data[str(path[0])][path[1]][path[2]]
            return
    data.pop(str(path[0]), None)
