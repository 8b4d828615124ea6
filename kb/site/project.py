"""What the engine gets: an ordinary MkDocs project with the owner's pages and our shells, and no card."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import lru_cache
from html import unescape
from pathlib import Path
from typing import NamedTuple, get_args

import yaml
from mkdocs.utils.meta import get_data

from kb.site import shell
from kb.site.engines import ENGINES
from kb.site.markup import escaped
from kb.site.own import OwnFiles
from kb.site.pages import FOLDERS, HOME, Pages
from kb.site.settings import SETTINGS_FILE, THEME, Settings

# A sitemap holds the day of the build, the theme's own search is off, and source maps serve no reader.
_UNWANTED = (
    "sitemap.xml*",
    "search.json",
    "objects.inv",
    "assets/javascripts/lunr/*",
    "assets/javascripts/bundle.*.map",
    "assets/stylesheets/*.min.css.map",
)
_LINK_TO_OURS = re.compile(rf"\b((?:{'|'.join(FOLDERS)})/[\w.~-]+)\.md(?:#([\w-]+))?")


class Themed(NamedTuple):
    files: Mapping[str, bytes]
    """By address."""
    warnings: list[str]


def themed(
    engine: str, settings: Settings, pages: Pages, own: OwnFiles, markdown: Mapping[str, str]
) -> Themed:
    """The theme's files, the shells and the owner's pages, whose sources are in `markdown`."""
    # The engine needs only the names of the owner's other files, to check the links to them.
    documents = dict.fromkeys(own.files, "") | dict(markdown) | dict(_shells(pages, markdown))
    values = settings.with_nav([{entry.title: f"{name}.md"} for name, entry in pages.menu.items()])
    files, warnings = _run(engine, yaml.safe_dump(values), tuple(documents.items()))
    # Without the site's address, the page for a wrong address can have no working link.
    unwanted = _UNWANTED if settings.has_address else (*_UNWANTED, "404.html")
    kept = {
        address: content
        for address, content in files.items()
        if address in documents
        or f"{address.removesuffix('.html')}.md" in documents
        or not any(fnmatchcase(address, pattern) for pattern in unwanted)
    }
    return Themed(kept, warnings)


def _shells(pages: Pages, markdown: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    # The engine follows a Markdown link to one of our pages only if it finds that file and that anchor.
    anchors: dict[str, str] = {}
    for name, anchor in _LINK_TO_OURS.findall("\n".join(markdown.values())):
        if name in pages.inner:
            anchors[name] = anchors.get(name, "") + (f'\n<a id="{anchor}"></a>' if anchor else "")
    for name, entry in pages.menu.items():
        yield f"{name}.md", shell.source(entry.layout, anchors.pop(name, ""), title=escaped(entry.title))
    yield from ((f"{name}.md", source) for name, source in anchors.items())
    for layout in get_args(shell.Layout):
        yield f"{shell.shared_page(layout)}.md", shell.source(layout, title=shell.TITLE)
    body, meta = get_data(markdown.get(HOME, ""))
    kept = {
        name: escaped(unescape(meta[name]))
        for name in ("title", "description")
        if isinstance(meta.get(name), str)
    }
    yield HOME, shell.source("wide", body, own=HOME in markdown, **kept)


@lru_cache(maxsize=1)
def _run(engine: str, settings: str, documents: tuple[tuple[str, str], ...]) -> Themed:
    """Saving a card changes none of these, so the preview seldom waits for the engine."""
    with tempfile.TemporaryDirectory(prefix="kb-pages-") as scratch:
        project = Path(scratch)
        shutil.copytree(Path(__file__).parent / "theme", project / THEME)
        (project / SETTINGS_FILE).write_bytes(settings.encode())
        for path, content in documents:
            (project / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
            (project / "docs" / path).write_bytes(content.encode(errors="replace"))
        warnings = ENGINES[engine](project)
        site = project / "site"
        files = (file for file in sorted(site.rglob("*")) if file.is_file())
        return Themed({file.relative_to(site).as_posix(): file.read_bytes() for file in files}, warnings)
