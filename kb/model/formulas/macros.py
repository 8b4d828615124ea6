r"""Macros: the owner's, from `macros` in kb.yaml, and those that a formula defines for itself."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType

from kb.model.formulas.converter import MAX_LENGTH
from kb.model.formulas.tokens import Reader, joined, tokens_of

Macros = Mapping[str, str]
r"""From a command, such as `\norm`, to what it stands for. `#1` to `#9` are its arguments."""

NO_MACROS: Macros = MappingProxyType({})
MOST_EXPANSIONS = 1000
MOST_TOKENS = 4 * MAX_LENGTH

_COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)", re.DOTALL)
_ARGUMENT = re.compile("#[1-9]")
_DEFINING = frozenset(
    (r"\def", r"\gdef", r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareMathOperator")
)


def may_expand(latex: str, macros: Macros) -> bool:
    return any(name in macros or name in _DEFINING for name in _COMMAND.findall(latex))


def used_in(formulas: Iterable[str], macros: Macros) -> dict[str, str]:
    """The macros that these formulas name, directly or through other macros."""
    used, waiting = dict[str, str](), list(formulas)
    while waiting:
        for name in _COMMAND.findall(waiting.pop()):
            if name in macros and name not in used:
                used[name] = macros[name]
                waiting.append(macros[name])
    return dict(sorted(used.items()))


def expanded(tokens: list[str], macros: Macros) -> list[str]:
    """Raises ValueError for a macro that lacks an argument, or whose expansion has no end."""
    reader, done = Reader(tokens), list[str]()
    own: dict[str, tuple[int, tuple[str, ...]]] = {}
    expansions = size = 0
    while reader:
        token = reader.take()
        if token in own or token in macros:
            count, body = own.get(token) or _parsed(macros[token])
            arguments = {f"#{n + 1}": reader.argument(token) for n in range(count)}
            expansions += 1
            size += sum(len(arguments.get(each, " ")) for each in body)
            if expansions > MOST_EXPANSIONS or size > MOST_TOKENS:
                raise ValueError(f"{token} expands without end, or to too long a formula")
            reader.put_back([part for each in body for part in arguments.get(each, (each,))])
        elif token in _DEFINING:
            name, definition = _definition(token, reader)
            if token != r"\providecommand" or not (name in own or name in macros):
                own[name] = definition
        elif token != r"\global" or reader.peek() not in _DEFINING:
            done.append(token)
    return done


@lru_cache(maxsize=4096)
def _parsed(definition: str) -> tuple[int, tuple[str, ...]]:
    body = tuple(tokens_of(definition))
    return max((int(token[1]) for token in body if _ARGUMENT.fullmatch(token)), default=0), body


def _definition(command: str, reader: Reader) -> tuple[str, tuple[int, tuple[str, ...]]]:
    star, name = reader.skip("*"), joined(reader.argument(command)).strip()
    count = 0
    if command.endswith("def"):
        while reader.skip(f"#{count + 1}"):
            count += 1
    elif (given := joined(reader.option()).strip()) in tuple("0123456789"):
        count = int(given)
    if not _COMMAND.fullmatch(name) or reader.peek() != "{":
        raise ValueError(f"{command} takes a command, plain arguments, and a definition in braces")
    body = reader.argument(command)
    if command == r"\DeclareMathOperator":
        body = [r"\operatorname", *star, "{", *body, "}"]
    return name, (count, tuple(body))
