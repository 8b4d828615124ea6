"""The corpus as TRLC and as Sphinx-Needs documents: the same items, titles, texts and links."""

import re
from collections.abc import Iterator
from pathlib import Path

from tools.bench.corpus import Item, items_of

PER_DOCUMENT = 100

_TRLC_MODEL = """package Corpus

type Item {
  title String
  text String
  links optional Item [1 .. *]
}
"""
_SPHINX_SETTINGS = """project = "Benchmark"
extensions = ["sphinx_needs"]
needs_id_regex = "^[A-Za-z0-9_]+$"
needs_types = [{"directive": "item", "title": "Item", "prefix": "I_", "color": "#eeeeee", "style": "node"}]
"""


def _name(item_id: str) -> str:
    return re.sub(r"\W", "_", item_id)


def _links(item: Item) -> str:
    return ", ".join(_name(target) for targets in item.links.values() for target in targets)


def _documents(items: int) -> Iterator[tuple[str, list[Item]]]:
    every = list(items_of(items // 10))
    for start in range(0, len(every), PER_DOCUMENT):
        yield f"part{start // PER_DOCUMENT:04}", every[start : start + PER_DOCUMENT]


def write_trlc(root: Path, items: int) -> None:
    root.mkdir(parents=True)
    (root / "model.rsl").write_text(_TRLC_MODEL)
    for name, members in _documents(items):
        records = (
            f"Item {_name(item.id)} {{\n  title = \"{item.title}\"\n  text = '''{item.text}'''\n"
            f"  links = [{_links(item)}]\n}}\n"
            for item in members
        )
        (root / f"{name}.trlc").write_text("\n".join(["package Corpus\n", *records]), encoding="utf-8")


def write_sphinx(root: Path, items: int) -> None:
    root.mkdir(parents=True)
    (root / "conf.py").write_text(_SPHINX_SETTINGS)
    (root / "index.rst").write_text("Corpus\n======\n\n.. toctree::\n   :glob:\n\n   part*\n")
    for name, members in _documents(items):
        needs = (
            f".. item:: {item.title}\n   :id: {_name(item.id)}\n   :links: {_links(item)}\n\n   {item.text}\n"
            for item in members
        )
        (root / f"{name}.rst").write_text("\n".join([f"{name}\n========\n", *needs]), encoding="utf-8")
