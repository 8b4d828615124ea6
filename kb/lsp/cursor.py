"""Where a cursor stands in YAML that is still being typed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import yaml
from yaml.cyaml import CBaseLoader

_MARK = "\ue000"
_CITED = re.compile(r"\[\[(?P<check>VER-[\w.-]++):(?P<name>[^\[\]:]*+)$")
_LEAD = re.compile(r" *(- +)?")


@dataclass(frozen=True)
class Cursor:
    path: tuple[str, ...]
    """The keys that lead to it. Lists add no step."""
    in_key: bool
    word: str
    """What is typed so far, up to the cursor."""
    in_mention: bool
    """Whether the word follows `[[`."""
    starts_line: bool
    given: frozenset[str]
    """The keys on other lines of the mapping that this line is in."""
    cited_check: str = ""
    """After `[[VER-x:`, the check whose value is being named."""


def cursor_at(text: str, offset: int) -> Cursor | None:
    """None in a comment, and where the lines that lead here make no sense."""
    *above, line = re.split("\r\n?|\n", text[:offset].removeprefix("\ufeff"))
    word = re.split(r"""[\s,:\[\]{}'"]""", line)[-1]
    if cited := _CITED.search(line):
        return Cursor((), False, cited["name"], True, False, frozenset(), cited["check"])
    lead = line.removesuffix(word)
    in_mention = lead.endswith("[[")
    # Only the lines that enclose the cursor are parsed, so that a fault elsewhere doesn't matter.
    outline = "\n".join([*_enclosing(above, line), (lead[:-2] if in_mention else lead) + _MARK])
    below = re.split("\r\n?|\n", text[offset:])[1:]
    for ending in ("", "'", '"', ": "):
        with suppress(yaml.YAMLError, UnicodeError):
            if found := _path_to_mark(outline + ending):
                given = frozenset(_keys_beside(above, line, below))
                return Cursor(*found, word, in_mention, bool(_LEAD.fullmatch(lead)), given)
    return None


def _depth(line: str) -> float:
    """A list may stand in the same column as its key, and is still inside it."""
    indent = len(line) - len(line.lstrip(" "))
    return indent + 0.5 if line.startswith("- ", indent) else indent


def _filled(lines: list[str]) -> Iterator[str]:
    return (line for line in lines if line.strip() and not line.lstrip().startswith("#"))


def _enclosing(above: list[str], line: str) -> list[str]:
    found, depth = [], _depth(line)
    for other in _filled(above[::-1]):
        if _depth(other) < depth:
            found.append(other)
            depth = _depth(other)
    return found[::-1]


def _keys_beside(above: list[str], line: str, below: list[str]) -> Iterator[str]:
    column = len(line) - len(line.lstrip(" -"))
    for lines in (below,) if "-" in line[:column] else (below, above[::-1]):
        for other in _filled(lines):
            leaves = bool(other[:column].strip())
            if leaves and lines is below:
                break
            if not other[:column].strip(" -") and (key := re.match(r"([\w-]+):", other[column:])):
                yield key[1]
            if leaves:
                break


def _path_to_mark(outline: str) -> tuple[tuple[str, ...], bool] | None:
    """The parser gives its events as it goes, so brackets that are still open do no harm."""
    keys: list[str | None] = []
    """For each open collection: a mapping's key, None while it awaits one, or "" for a list."""
    for event in yaml.parse(outline, Loader=CBaseLoader):
        is_scalar = isinstance(event, yaml.ScalarEvent)
        value: str = getattr(event, "value", "")
        if _MARK in value:
            return tuple(filter(None, keys)), keys[-1:] in ([], [None])
        if isinstance(event, yaml.CollectionStartEvent):
            keys.append(None if isinstance(event, yaml.MappingStartEvent) else "")
        elif is_scalar and keys[-1:] == [None]:
            keys[-1] = value or "~"
        elif is_scalar or isinstance(event, yaml.CollectionEndEvent):
            keys = keys if is_scalar else keys[:-1]
            if keys and keys[-1]:
                keys[-1] = None
    return None
