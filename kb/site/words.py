"""Every word of the interface, in English and Chinese, from the files in wording/."""

from collections.abc import Mapping
from importlib.resources import files
from typing import get_args

import yaml

from kb.model.cards import KINDS, Basis
from kb.status.reasons import SENTENCES


def words(language: str) -> Mapping[str, str]:
    """The table for one language. A reason's sentence is under `reason.<code>`."""
    table = {
        key: entry
        for file in sorted(files("kb.site").joinpath("wording").iterdir(), key=str)
        for key, entry in yaml.load(file.read_bytes(), yaml.CBaseLoader).items()
    }
    # The English reasons are the terminal's own, so that the two never differ.
    english = {f"reason.{code}": sentence for code, sentence in SENTENCES.items()}
    english |= {f"{key}.{kind}": model.__name__ for kind, model in KINDS.items() for key in ("kind", "kinds")}
    english |= {key: entry["en"] for key, entry in table.items() if "en" in entry}
    chosen: dict[str, str] = english | {
        key: entry[language] for key, entry in table.items() if language in entry
    }
    return chosen | {
        f"aside.{b}": chosen["aside"].format(basis=chosen[f"basis.{b}"]) for b in get_args(Basis)
    }
