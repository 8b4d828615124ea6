"""Selections as a card gives them, on files in a temporary folder."""

import yaml
from pydantic import TypeAdapter

from kb.model.selection import DataFile, Last, Selection, Where
from kb.tables import select


def where_of(text):
    """From YAML, in which kb reads every value as text."""
    return TypeAdapter(Where).validate_python(yaml.load(text, yaml.BaseLoader) or {})


def selected(root, files, where="", *, last=None, **more):
    """`files` maps each path to its content, or to its content and the labels that its pattern gives."""
    found = []
    for entry, (path, content) in enumerate(files.items()):
        content, labels = content if isinstance(content, tuple) else (content, {})
        if content is not None:
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(content.encode() if isinstance(content, str) else content)
        found.append(DataFile(path, labels, 0 if labels else entry))
    entries = tuple("{pattern}" if file.labels else file.path for file in found)
    last = Last(column=last[0], per=list(last[1:])) if last else None
    return select(
        root, Selection(entries=entries, files=tuple(found), where=where_of(where), last=last, **more)
    )


def advised(error):
    """The `where` that a message offers, in order."""
    return [
        part.removeprefix("where: ") for part in str(error.value).split("`") if part.startswith("where: ")
    ]
