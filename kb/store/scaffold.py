"""The first files of a knowledge base, and the template of a new card."""

import os
import re
from pathlib import Path

from kb.errors import KbError, Refusal
from kb.model import ids
from kb.model.cards import Amendable, Card, Item
from kb.model.config import FORMAT
from kb.model.findings import suggest
from kb.model.json_schemas import SCHEMAS_FOLDER, schema_files
from kb.model.meanings import fields_of
from kb.model.schema import BUILT_IN
from kb.store import atomic, git, yamlwrite
from kb.store.cards import CARDS_FOLDER, load_cards, load_schema
from kb.store.ledger import LEDGER_FOLDER
from kb.store.survey import LEDGER_GITIGNORE
from kb.store.tree import CONFIG_FILE, WorkTree
from kb.store.workflow import WORKFLOW_FILE, workflow

_CONFIG = """\
# yaml-language-server: $schema=schemas/kb.schema.json
format: {format}
{title}language: {language}

# Who may review, by git user.email. Only `kind: human` clears a gate.
{reviewers}
# G1, the fidelity gate on formalizations, always exists. Working alone, you may allow self-review:
# gates:
#   G1: {{allow_self_review: true}}
"""

_VS_CODE = {
    ".vscode/extensions.json": '{\n  "recommendations": ["redhat.vscode-yaml"]\n}\n',
    ".vscode/settings.json": """\
{
  "yaml.schemas": {
    "./schemas/card.schema.json": ["cards/**/*.yaml", "cards/**/*.yml"],
    "./schemas/kb.schema.json": ["kb.yaml"]
  }
}
""",
}

_EXAMPLES = {
    "definitions": "\n  - term: ...\n    text: ...\n    quote: ...",
    "axioms": "\n  - id: AX-1\n    statement: ...\n    quote: ...",
    "theorems": "\n  - id: TH-1\n    statement: ...\n    quote: ...\n    scope: {benchmark: ...}",
    "observations": (
        "\n  - id: OB-1\n    statement: ...\n    quote: ...\n    locator: Table 1\n    supports: [TH-1]"
    ),
    "arguments": "\n  - id: AR-1\n    premises: [AX-1]\n    concludes: [TH-1]\n    statement: ...",
    "commentary": "\n  author: [...]\n  library: [...]",
    "scope": " {benchmark: ...}",
    "where": " {policy: ours}",
    "params": " {column: cost, confidence: 0.9}",
    "expect": "\n  cvar: {max: 10}",
    "control": "\n  where: {policy: unconstrained}",
}


def init(root: Path, title: str, language: str) -> None:
    """Starts a knowledge base in a folder that exists, and overwrites nothing."""
    if (root / CONFIG_FILE).exists():
        raise Refusal(f"{root / CONFIG_FILE} exists already")
    email = git.answer(root, "config", "user.email")
    listed = yamlwrite.dump({"reviewers": [{"id": email or "you@example.org", "kind": "human"}]})
    config = _CONFIG.format(
        format=FORMAT,
        title=yamlwrite.dump({"title": title or root.resolve().name}),
        language=language,
        reviewers=listed if email else _commented(listed) + "\n",
    )
    files = {f"{CARDS_FOLDER}/.gitkeep": "", "data/.gitkeep": "", **schema_files(BUILT_IN)}
    files[".gitignore"] = f"/_site/\n!/{LEDGER_FOLDER}\n"
    files[WORKFLOW_FILE] = workflow(root)
    files[f"{LEDGER_FOLDER}/.gitignore"] = LEDGER_GITIGNORE
    files |= _VS_CODE
    # kb.yaml comes last, so that an interrupted init can be run again.
    for name, text in {**files, CONFIG_FILE: config}.items():
        if not os.path.lexists(root / name):
            atomic.write_text(root / name, text, replace=False)


def outdated_schemas(tree: WorkTree) -> dict[str, str]:
    """Path to right text, for each schema that is absent or differs."""
    return {
        name: text
        for name, text in schema_files(load_schema(tree)).items()
        if not (tree.root / name).is_file() or (tree.root / name).read_text("utf-8", "replace") != text
    }


def new_card(tree: WorkTree, kind: str, slug: str, title: str) -> str:
    """Writes a commented stub and returns its path."""
    card_id = free_id(tree, kind, slug)
    author = git.answer(tree.root, "config", "user.email")
    text = _template(load_schema(tree).model_of(card_id), card_id, title or slug, author)
    atomic.write_text(tree.root / file_of(card_id), text, replace=False)
    return file_of(card_id)


def file_of(card_id: str) -> str:
    return f"{CARDS_FOLDER}/{card_id}.yaml"


def free_id(tree: WorkTree, kind: str, slug: str) -> str:
    """The ID for a new card. Raises KbError when it isn't valid, and Refusal when it is taken."""
    kind, schema = kind.upper(), load_schema(tree)
    if kind not in schema.kinds:
        raise KbError(
            f"no kind {kind}: {suggest(kind, schema.kinds, 'use one of ' + ', '.join(schema.kinds))}"
        )
    card_id = f"{kind}-{slug.removeprefix(kind + '-')}"
    if not re.fullmatch(f"{kind}-{ids.SLUG}", card_id) or len(card_id) > ids.MAX_LENGTH:
        raise KbError(
            f"{card_id} is not a valid ID: a slug holds ASCII letters, digits, `.`, `_` and `-`, starts with "
            f"a letter or digit, and keeps the ID within {ids.MAX_LENGTH} characters"
        )
    for existing, loaded in load_cards(tree, schema, []).items():
        if existing.casefold() == card_id.casefold():
            raise Refusal(f"{existing} exists already, in {loaded.document.file}")
        if card_id.casefold() in map(str.casefold, loaded.card.formerly):
            raise Refusal(f"{card_id} was renamed to {existing}, and an old ID is not used again")
    if os.path.lexists(tree.root / file_of(card_id)):
        raise Refusal(f"{file_of(card_id)} exists already")
    return card_id


def _template(model: type[Item], card_id: str, title: str, author: str) -> str:
    kind = ids.kind_of(card_id)
    head = {"id": card_id, "title": title, **({"authors": [author]} if author else {})}
    lines = [
        f"# yaml-language-server: $schema=../{SCHEMAS_FOLDER}/{kind}.schema.json",
        f"# {model.__doc__} Put LaTeX in plain text, single quotes or a `|` block, never in double quotes.",
        yamlwrite.dump(head) + "stub: true  # Delete this line once the card is filled in.",
    ]
    fields = {
        name: field
        for name, field in fields_of(model).items()
        if name not in (*head, "stub", "from", "superseded_by", "formerly")
    }
    later = (*Card.model_fields, *Amendable.model_fields)
    for name in sorted(fields, key=lambda name: (not fields[name].is_required, name in later)):
        field = fields[name]
        example = "" if field.meaning.is_own else _EXAMPLES.get(name, "")
        if field.holds:
            example += "".join(
                f"\n    {f.name}: ..." for f in fields_of(field.holds).values() if f.meaning.is_own
            )
        entry = f"{name}:" if field.is_required else _commented(f"{name}:{example}")
        lines += ["", f"# {'Required. ' if field.is_required else ''}{field.description.rstrip('.')}.", entry]
    return "\n".join(lines) + "\n"


def _commented(text: str) -> str:
    return "\n".join(f"# {line}" for line in text.splitlines())
