"""Every word of the interface, in English and Chinese, from the files in wording/."""

from collections.abc import Mapping
from importlib.resources import files
from typing import get_args

import yaml

from kb.model.cards import Basis
from kb.model.meanings import FieldInfo, Words, back_label
from kb.model.schema import BUILT_IN, Schema
from kb.status.reasons import SENTENCES


def words(language: str, schema: Schema = BUILT_IN) -> Mapping[str, str]:
    """The table for one language. A reason's sentence is under `reason.<code>`."""
    table = {
        key: entry
        for file in sorted(files("kb.site").joinpath("wording").iterdir(), key=str)
        for key, entry in yaml.load(file.read_bytes(), yaml.CBaseLoader).items()
    }
    # The English reasons are the terminal's own, so that the two never differ.
    english = {f"reason.{code}": sentence for code, sentence in SENTENCES.items()}
    english |= {key: entry["en"] for key, entry in table.items() if "en" in entry}
    chosen: dict[str, str] = english | {
        key: entry[language] for key, entry in table.items() if language in entry
    }
    chosen |= {key: getattr(label, language) for key, label in _labels(schema).items()}
    return chosen | {
        f"aside.{b}": chosen["aside"].format(basis=chosen[f"basis.{b}"]) for b in get_args(Basis)
    }


def key_of(kind: str, field: FieldInfo) -> str:
    """Of a field's label. An owner's is kept apart from the interface's words, and from other kinds'."""
    if field.meaning.is_own:
        return f"{kind}.{field.name}"
    return f"link.{field.name}" if field.meaning.link else field.name


def _labels(schema: Schema) -> dict[str, Words]:
    """Each link is also under `link.name`, and backwards under `back.name`."""
    labels = {f"kind.{kind}": title for kind, title in schema.titles.items()}
    labels |= {f"kinds.{kind}": plural for kind, plural in schema.plurals.items()}
    for kind, field in schema.fields():
        if field.meaning.label:
            labels[key_of(kind, field)] = field.meaning.label
    for _, field in schema.fields():
        name, meaning = field.name, field.meaning
        if meaning.label and meaning.back:
            first = schema.links[name].meaning
            if first.is_own and first.label != meaning.label:
                # Two kinds label one name differently, and neither label may stand for the other's links.
                labels |= {f"link.{name}": Words(name, name), f"back.{name}": back_label(name)}
            labels.setdefault(f"link.{name}", meaning.label)
            labels.setdefault(f"back.{name}", meaning.back)
    return labels
