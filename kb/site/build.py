"""The file at each address of the site. `kb build` writes them all, and `kb serve` makes one when asked."""

import re
from collections.abc import Callable
from functools import cache, cached_property, partial
from importlib.metadata import distribution
from pathlib import Path
from typing import get_args

from kb.library import Library
from kb.site import index, project, queries, shell, spans
from kb.site.addresses import UP, is_beside_page
from kb.site.data.site import Site
from kb.site.own import OwnFiles, OwnPage, address_of_own, around_article, as_text, with_plain_title
from kb.site.pages import HOME, Pages
from kb.site.settings import ASSETS, SETTINGS_FILE, Settings, read_owners
from kb.site.shell import Shell

_FIRST_ASSETS = ("words", "common", "base", "text", "results", "library", "diagrams", "charts", "tools")
"""Later scripts and styles build on these. The others follow by name."""
# Browsers need a font with a MATH table to stretch brackets, and Linux and Android ship none.
_MATH_FONT = ("ziamath", "ziamath/fonts/STIXTwoMath-Regular.ttf")


class Website:
    def __init__(self, library: Library, engine: str = "material", *, is_preview: bool = False) -> None:
        self.library = library
        self._site = site = Site(library, is_preview=is_preview)
        self._pages = Pages(site)
        self._own = own = OwnFiles(library.tree)
        linked = sorted([*_assets(), f"{ASSETS}/words.js"], key=_asset_order)
        settings = Settings(library.config, site.words, own.files, linked)
        settings.extend(read_owners(library.tree))
        markdown = {path: with_plain_title(source, site.prose.plain) for path, source in own.markdown.items()}
        markdown = {path: queries.with_placeholders(source) for path, source in markdown.items()}
        self._themed, said = project.themed(engine, settings, self._pages, own, markdown)
        self._sources = {
            address: (own.files[path], source)
            for path, source in markdown.items()
            if (address := address_of_own(path)) in self._themed
        }
        """Each own page's file and Markdown. The engine leaves some out: a README beside an index, say."""
        self._own_shells, wrong = self._filled_own_pages()
        self._shell = cache(self._shell_at)
        ignored = (f"{SETTINGS_FILE}: ignored {name}" for name in settings.ignored)
        self.warnings = [*own.warnings, *wrong, *ignored, *said]
        """About the owner's pages and settings."""

    @cached_property
    def files(self) -> dict[str, Callable[[], bytes]]:
        """What makes the file at each address."""
        own, tree = self._own, self.library.tree
        shared = {f"{shell.shared_page(layout)}.html" for layout in get_args(shell.Layout)}
        files: dict[str, Callable[[], bytes]] = {
            address: partial(tree.read, own.files[address])
            if address in own.files
            else partial(bytes, content)
            for address, content in self._themed.items()
            if address not in shared
        }
        files |= {address: file.read_bytes for address, file in _assets().items()}
        texts: dict[str, Callable[[], str]] = {}
        texts |= {f"{ASSETS}/{name}.js": partial(self._script, name) for name in index.SCRIPTS}
        texts |= {address: partial(self._own_page, address) for address in self._sources}
        texts |= {f"{name}.html": partial(self._inner_page, name) for name in self._pages.inner}
        texts["index.html"] = self._home_page
        return files | {address: partial(_encoded, make) for address, make in texts.items()}

    def _filled_own_pages(self) -> tuple[dict[str, Shell], list[str]]:
        """With their math, their links to cards and their queries, and what is wrong with those."""
        shells, warnings, site = {}, [], self._site
        for address, (file, _) in self._sources.items():
            before, article, after = around_article(self._themed[address].decode())
            root = UP * address.count("/")
            link = partial(site.prose.mention, root=root)
            article, wrong = spans.filled(article, link, site.graph.nodes, self.library.config.macros)
            article, failed = queries.filled(article, site, root)
            shells[address] = Shell(before + article + after)
            warnings += [f"{file}: {each}" for each in (*wrong, *failed)]
        return shells, warnings

    def _shell_at(self, address: str) -> Shell:
        # The theme's indentation is a third of a page. In the owner's pages it may be part of the text.
        return self._own_shells.get(address) or Shell(re.sub(r"\n\s+", "\n", self._themed[address].decode()))

    def _inner_page(self, name: str) -> str:
        title, html = self._pages.inner[name]()
        if name in self._pages.menu:
            drawn = name
        elif is_beside_page(name):
            drawn = shell.shared_page("full")
        else:
            drawn = shell.shared_page("contents" if shell.headings_of(html)[1:] else "plain")
        return self._shell(f"{drawn}.html").stamp(f"{name}.html", title, html)

    def _home_page(self) -> str:
        overview = self._pages.home(titled=HOME not in self._own.markdown)
        return self._shell("index.html").stamp("index.html", "", overview)

    def _own_page(self, address: str) -> str:
        return self._shell(address).stamp(address, "", self._pages.notice(address))

    @cached_property
    def _own_texts(self) -> list[OwnPage]:
        sources = self._sources.items()
        return [as_text(address, source, self._themed[address].decode()) for address, (_, source) in sources]

    def _script(self, name: str) -> str:
        return index.script(name, self._site, self._own_texts)


def render(library: Library, into: Path, engine: str) -> list[str]:
    """Writes the site into a new folder. Returns warnings."""
    website = Website(library, engine)
    for folder in {address.rpartition("/")[0] for address in website.files}:
        (into / folder).mkdir(parents=True, exist_ok=True)
    for address, make in website.files.items():
        (into / address).write_bytes(make())
    return website.warnings


def _encoded(make: Callable[[], str]) -> bytes:
    return make().encode(errors="replace")


@cache
def _assets() -> dict[str, Path]:
    """By address."""
    files = {file.name: file for file in (Path(__file__).parent / "assets").glob("[!.]*.*")}
    files["math.ttf"] = Path(str(distribution(_MATH_FONT[0]).locate_file(_MATH_FONT[1])))
    return {f"{ASSETS}/{name}": file for name, file in sorted(files.items())}


def _asset_order(address: str) -> tuple[int, str]:
    name = Path(address).stem
    return _FIRST_ASSETS.index(name) if name in _FIRST_ASSETS else len(_FIRST_ASSETS), name
