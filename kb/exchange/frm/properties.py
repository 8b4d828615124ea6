"""The properties at the top of a note: YAML front matter, or Logseq's `name:: value` lines."""

import re
from typing import NamedTuple

import yaml

_FRONT_MATTER = re.compile(
    r"\n*+---\n\n*+(?P<typed>(?:\w[\w -]*+:.*\n(?>(?:(?:[ #]|- ).*\n|\n)*))*?)(?:---|\.\.\.)$", re.MULTILINE
)
_PAGE_PROPERTIES = re.compile(
    r"\n*+(?P<typed>(?:- )?[\w-]+::(?: .*)?$\n?(?>(?: *[\w-]+::(?: .*)?$\n?)*))", re.M
)
_LINE = re.compile(r"^(?:- | *)(\w[\w -]*?)::? +(.*)", re.MULTILINE)


class Properties(NamedTuple):
    typed: str = ""
    values: tuple[tuple[str, str], ...] = ()
    """Each name in lower case, with its text. A list gives a pair for each member."""

    def first(self, *names: str) -> str:
        return next((value for name, value in self.values if name in names), "")


def split_properties(text: str) -> tuple[Properties, str]:
    """The properties, and the text with empty lines in their place."""
    match = _FRONT_MATTER.match(text) or _PAGE_PROPERTIES.match(text)
    if not match:
        return Properties(), text
    pairs = _yaml(match["typed"]) if match.re is _FRONT_MATTER else []
    # People write `title: FRM-x: Slip`, which is not YAML.
    pairs = pairs or _LINE.findall(match["typed"])
    values = tuple((name.casefold(), " ".join(value.split())) for name, value in pairs)
    return Properties(match["typed"], values), "\n" * match[0].count("\n") + text[match.end() :]


def _yaml(typed: str) -> list[tuple[str, str]]:
    # Aliases can make a short text very long. Without them, the lines are enough.
    if re.search(r"[\s\[,]&\w", typed):
        return []
    try:
        data = yaml.load(typed, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return []
    return (
        [(name, text) for name, value in data.items() for text in _texts(value)]
        if isinstance(data, dict)
        else []
    )


def _texts(value: object) -> list[str]:
    """YAML reads a bare `[[PPR-x]]` as a list in a list."""
    if isinstance(value, list):
        return [text for member in value for text in _texts(member)]
    return [value] if isinstance(value, str) else []
