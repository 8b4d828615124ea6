"""The driver of the method `python`. Arguments arrive as text, and annotations convert them."""

from __future__ import annotations

import ast
import enum
import inspect
import json
import types
import typing
from collections import abc
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from pathlib import PurePath
from typing import Any

try:
    from pydantic import ConfigDict, validate_call
except ImportError:
    _HAS_PYDANTIC = False
else:
    _HAS_PYDANTIC = True

_TRUTHS = dict.fromkeys(("true", "t", "yes", "y", "on", "1"), True)
_TRUTHS.update(dict.fromkeys(("false", "f", "no", "n", "off", "0"), False))
_COLLECTIONS = {list: list, abc.Sequence: list, set: set, frozenset: frozenset, tuple: tuple}


def drive(function: Callable[..., Any], arguments: dict[str, Any]) -> Iterator[str]:
    inspect.signature(function).bind(**arguments)
    if _HAS_PYDANTIC:
        function = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function)
    else:
        arguments = {name: _argument(function, name, value) for name, value in arguments.items()}
    try:
        answer = function(**arguments)
    except AssertionError as error:
        answer = {"outcome": "fails", "reasons": [f"an assertion failed: {error!s:.500}".rstrip(": ")]}
    yield json.dumps(answer, default=_unwrapped)


def _unwrapped(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} can't be recorded. Return numbers, texts, lists and mappings")


def _argument(function: Callable[..., Any], name: str, value: Any) -> Any:
    parameters = inspect.signature(function).parameters
    hint = (parameters.get(name) or list(parameters.values())[-1]).annotation  # The last is **keywords.
    if isinstance(hint, str):
        hint = _evaluated(ast.parse(hint, mode="eval").body, inspect.unwrap(function).__globals__)
    try:
        return convert(value, hint)
    except (ValueError, ArithmeticError):
        raise ValueError(f"{name} is {value!r:.60}, which is no {getattr(hint, '__name__', hint)}") from None
    except NotImplementedError:
        raise TypeError(f"converting {name} to {hint} needs pydantic. Install it, or take a str") from None


def _evaluated(node: ast.expr, names: dict[str, Any]) -> Any:
    """Python 3.9 can't evaluate `float | None`, but allows it in a postponed annotation."""
    if isinstance(node, ast.BinOp):
        union: Any = typing.Union
        return union[_evaluated(node.left, names), _evaluated(node.right, names)]
    return eval(compile(ast.Expression(node), "<annotation>", "eval"), names)


def convert(value: Any, hint: Any) -> Any:
    """As pydantic would, for common types. Raises ValueError, or NotImplementedError for another type."""
    kind, members = typing.get_origin(hint) or hint, typing.get_args(hint)
    if kind in (Any, object, inspect.Parameter.empty):
        return value
    if kind in (typing.Union, getattr(types, "UnionType", typing.Union)):
        for member in sorted(members, key=lambda member: member is not type(value)):
            with suppress(ValueError, ArithmeticError):
                return convert(value, member)
    elif kind is typing.Literal:
        if value in members:
            return value
    elif kind in (dict, abc.Mapping):
        if isinstance(value, dict):
            keys, values = members or (Any, Any)
            return {convert(key, keys): convert(member, values) for key, member in value.items()}
    elif kind in _COLLECTIONS:
        if isinstance(value, list):
            if kind is not tuple or not members or members[-1] is ...:
                members = (members[0] if members else Any,) * len(value)
            if len(members) == len(value):
                return _COLLECTIONS[kind](map(convert, value, members))
    else:
        return _scalar(value, kind)
    raise ValueError


def _scalar(value: Any, kind: Any) -> Any:
    if type(value) is kind:
        return value
    if kind in (str, type(None)) or not isinstance(value, (str, int, float)):
        raise ValueError
    if kind is bool:
        if str(value).lower() not in _TRUTHS:
            raise ValueError
        return _TRUTHS[str(value).lower()]
    if kind is int:
        whole, _, fraction = str(value).partition(".")
        if fraction.strip("0"):
            raise ValueError
        return int(whole)
    if isinstance(kind, type) and issubclass(kind, (float, Decimal, PurePath, enum.Enum)):
        exact: Any = convert(value, int) if issubclass(kind, int) else value
        return kind(exact)
    raise NotImplementedError
