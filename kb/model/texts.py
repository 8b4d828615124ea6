"""The fields of a card that hold prose."""

from collections.abc import Iterator

from kb.model.cards import PART_SECTIONS
from kb.model.fields import Model

PROSE_FIELDS = frozenset(
    {"title", "notes", "statement", "overview", "covers", "definition", "description", "metrics", "term"}
    | {"text", "author", "library", "rules", "reason", "impact", "resolution"}
)

Path = tuple[str | int, ...]


def prose_of(model: Model, at: Path = ()) -> Iterator[tuple[Path, str]]:
    """Each prose text of a card or part, with its path. A formalization's parts are left to themselves."""
    for name in model.model_fields_set:
        value = getattr(model, name)
        if isinstance(value, Model):
            yield from prose_of(value, (*at, name))
        elif isinstance(value, str):
            if name in PROSE_FIELDS:
                yield (*at, name), value
        elif isinstance(value, list) and name not in PART_SECTIONS:
            for index, member in enumerate(value):
                if isinstance(member, Model):
                    yield from prose_of(member, (*at, name, index))
                elif name in PROSE_FIELDS:
                    yield (*at, name, index), member
