"""Reading a tree of Doorstop documents."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from kb.errors import KbError
from kb.exchange.plan import Plan
from kb.exchange.text import read_text
from kb.exchange.tools.items import Item, Link
from kb.exchange.tools.mapping import OTHERS, SKIP, Mapping, many, yaml_fields
from kb.store.yamlread import MAX_BYTES

DEFAULTS = Mapping(
    types=dict.fromkeys(("tst", "test", "hlt", "llt"), "VER")
    | {"non-normative": "DIS", "inactive": SKIP, OTHERS: "CLM"},
    links={OTHERS: ["verifies", "assumes", "about"]},
)

_SETTINGS = ".doorstop.yml"
_SUFFIXES = {"yaml": (".yml", ".yaml"), "markdown": (".md",)}
_UID = re.compile(r"[\w.-]+(?:[-_.]\w+|\d)")
_FRONT_MATTER = re.compile(r"(\s*---+[ \t]*\n.*?)^---+[ \t]*$\n?(.*)", re.DOTALL | re.MULTILINE)
_HEADER = re.compile(r"\s*#[ \t]+(.*)\n?")
_NULLS = ("", "~", "null")
_TRUE = ("true", "yes", "on", "enabled", "1")


class _Document(NamedTuple):
    prefix: str
    suffixes: tuple[str, ...]
    skipped: bool


def read(plan: Plan, root: Path) -> list[Item]:
    if not root.is_dir():
        raise KbError(f"{root} is not a folder. Name the folder that holds the Doorstop documents")
    items: dict[str, tuple[Path, Item]] = {}
    for path, document in _files(root):
        name = path.relative_to(root).as_posix()
        if document.skipped:
            plan.leave_out("item", name, "its document is marked to be skipped")
        elif path.suffix.lower() not in document.suffixes:
            plan.leave_out("item", name, f"the items of {document.prefix} are {document.suffixes[0]} files")
        elif path.is_symlink() and not path.resolve().is_relative_to(root.resolve()):
            plan.leave_out("item", name, "it is a link that leaves the folder")
        elif (item := _item(path, document)) is None:
            plan.leave_out("item", name, "it has no front matter, so it is not an item")
        elif (first := items.setdefault(_key(item.name), (path, item))[0]) != path:
            raise KbError(f"{first} and {path} have the same UID. Rename one of them")
    for _, item in items.values():
        item.links = [
            link._replace(target=items[key][1].name) if (key := _key(link.target)) in items else link
            for link in item.links
        ]
    return [item for _, item in items.values()]


def _key(uid: str) -> str:
    """To Doorstop, REQ-001, req001 and REQ1 are one UID."""
    prefix = uid.rstrip("0123456789")
    return f"{prefix.rstrip('-_.').casefold()} {uid[len(prefix) :].lstrip('0')}"


def _files(root: Path) -> Iterator[tuple[Path, _Document]]:
    """Each file named like an item, with the nearest document above it."""
    documents: dict[Path, _Document] = {}
    skipped: set[Path] = set()
    for top, folders, files in os.walk(root, onerror=_raise):
        folder = Path(top)
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "venv")
        if ".doorstop.skip-all" in files or folder.parent in skipped:
            skipped.add(folder)
        if _SETTINGS in files:
            documents[folder] = _document(folder / _SETTINGS, ".doorstop.skip" in files or folder in skipped)
        elif folder.parent in documents:
            documents[folder] = documents[folder.parent]
        else:
            continue
        for path in (folder / name for name in sorted(files) if not name.startswith(".")):
            if path.suffix.lower() in (".yml", ".yaml", ".md") and _UID.fullmatch(path.stem):
                yield path, documents[folder]
    if not documents:
        raise KbError(f"no {_SETTINGS} in or under {root}, so it holds no Doorstop document")


def _raise(error: OSError) -> None:
    raise error


def _document(path: Path, skipped: bool) -> _Document:
    try:
        # This loader passes over `!include`, which Doorstop allows here, and reads no other file.
        settings = yaml.load(read_text(path, MAX_BYTES), yaml.BaseLoader)["settings"]
        prefix, suffixes = settings["prefix"].strip(), _SUFFIXES[settings.get("itemformat", "yaml")]
    except (yaml.YAMLError, KeyError, TypeError, AttributeError, RecursionError):
        raise KbError(
            f"{path}: expected YAML `settings` with a `prefix`, and an `itemformat` of yaml or markdown"
        ) from None
    return _Document(prefix, suffixes, skipped)


def _item(path: Path, document: _Document) -> Item | None:
    text = read_text(path, MAX_BYTES)
    if path.suffix.lower() != ".md":
        data = yaml_fields(path, text)
    elif match := _FRONT_MATTER.match(text):
        data = yaml_fields(path, match[1])
        header = _HEADER.match(match[2])
        body = {"header": header[1], "text": match[2][header.end() :]} if header else {"text": match[2]}
        data |= {name: value for name, value in body.items() if value.strip()}
    else:
        return None
    data = {name: value for name, value in data.items() if value not in _NULLS}
    title, text = (_text(path, name, data.pop(name, "")) for name in ("header", "text"))
    links, stamps = list[Link](), dict[str, Any]()
    for link in many(data.pop("links", None)):
        for target, stamp in link.items() if isinstance(link, dict) else [(_text(path, "links", link), "")]:
            links.append(Link("links", target))
            stamps |= {} if stamp in _NULLS else {target: stamp}
    kind = document.prefix
    if str(data.get("normative", "true")).lower() not in _TRUE:
        kind = "non-normative"
    if str(data.get("active", "true")).lower() not in _TRUE:
        kind = "inactive"
    usual = [("active", "true"), ("normative", "true"), ("derived", "false")]
    rest = {name: value for name, value in data.items() if (name, value) not in usual}
    return Item(
        path.stem, kind, title, text, {"tags": [document.prefix]}, rest | {"link stamps": stamps}, links
    )


def _text(path: Path, name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise KbError(f"{path}: expected text in `{name}`")
    return value
