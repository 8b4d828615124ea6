"""A reviewer's answers in `kb review`. They are kept where no commit can hold them, or bring them."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from kb.store import atomic, git
from kb.store.tree import WorkTree


class Answer(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    key: str
    name: str
    seen: dict[str, Any]
    """What was answered. The answer stands only while the step says exactly this."""
    comment: str
    """Empty when the step was accepted."""


class Answers:
    """One file for each answer, so that neither a crash nor a second terminal loses another."""

    def __init__(self, tree: WorkTree, reviewer: str, card: str) -> None:
        self.folder = _home(tree) / _file_name(tree.place, reviewer.casefold(), card)

    def load(self) -> dict[str, Answer]:
        """By key. A damaged answer is none, so its step is asked again."""
        found = {}
        for file in sorted(self.folder.glob("*.json")):
            with suppress(OSError, ValueError):
                answer = Answer.model_validate_json(file.read_bytes())
                found[answer.key] = answer
        return found

    def save(self, answer: Answer) -> None:
        atomic.write_text(self._file(answer.key), answer.model_dump_json())

    def forget(self, key: str) -> None:
        self._file(key).unlink(missing_ok=True)

    def _file(self, key: str) -> Path:
        return self.folder / f"{_file_name(key)}.json"


def _home(tree: WorkTree) -> Path:
    if top := git.repository_of(tree.root):
        own = os.fsdecode(git.output(top, "rev-parse", "--absolute-git-dir")).rstrip("\r\n")
        return Path(own) / "kb-review"
    state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
    return state / "kb/review" / _file_name(str(tree.root))


def _file_name(*names: str) -> str:
    return hashlib.sha256(json.dumps(names).encode()).hexdigest()[:32]
