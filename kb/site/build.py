"""From a library to a folder of HTML, by way of an ordinary MkDocs project in a temporary folder."""

import re
import shutil
import tempfile
from functools import partial
from importlib.metadata import distribution
from pathlib import Path

import yaml

from kb.errors import KbError
from kb.library import Library
from kb.site import index, text
from kb.site.data.site import Site
from kb.site.engines import ENGINES
from kb.site.pages import FOLDERS, HOME, Pages
from kb.site.settings import ASSETS, SETTINGS_FILE, THEME, Settings, read_owners
from kb.store.tree import PAGES_FOLDER, Tree

_PACKAGE = Path(__file__).parent
_OURS = re.compile(rf"({'|'.join((*FOLDERS, ASSETS))})/", re.IGNORECASE)
# Browsers need a font with a MATH table to stretch brackets, and Linux and Android ship none.
_MATH_FONT = ("ziamath", "ziamath/fonts/STIXTwoMath-Regular.ttf")
# A sitemap holds the day of the build, the theme's own search is off, and source maps serve no reader.
_UNWANTED = (
    "sitemap.xml*",
    "search.json",
    "objects.inv",
    "assets/javascripts/lunr",
    "assets/javascripts/bundle.*.map",
    "assets/stylesheets/*.min.css.map",
)


def render(library: Library, into: Path, engine: str = "material", *, is_preview: bool = False) -> list[str]:
    """Writes the site into a new folder. Returns warnings about the owner's pages and settings."""
    with tempfile.TemporaryDirectory(prefix="kb-pages-") as scratch:
        project = Path(scratch)
        settings, warnings = _write_project(Site(library, is_preview=is_preview), project)
        warnings += ENGINES[engine](project)
        site = project / "site"
        # Without the site's address, the page for a wrong address can have no working link.
        for pattern in (*_UNWANTED, *["404.html"] * (not settings.has_address)):
            for path in site.glob(pattern):
                if not (project / "docs" / path.relative_to(site)).exists():
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.move(site, into)
    return warnings


def _write_project(site: Site, project: Path) -> tuple[Settings, list[str]]:
    """Writes mkdocs.yml, docs/ and one template. They need no hook or plugin of ours."""
    library, warnings = site.library, list[str]()
    pages = Pages(site)
    shutil.copytree(_PACKAGE / "theme", project / THEME)
    shutil.copytree(_PACKAGE / "assets", project / "docs" / ASSETS)
    shutil.copyfile(
        str(distribution(_MATH_FONT[0]).locate_file(_MATH_FONT[1])), project / "docs" / ASSETS / "math.ttf"
    )
    for folder in FOLDERS:
        (project / "docs" / folder).mkdir()

    def write(path: str, content: str) -> None:
        (project / "docs" / path).write_bytes(content.encode(errors="replace"))

    owned, own_pages, own_home = _owners_files(library.tree, warnings), {}, None
    for path, file in owned.items():
        content = library.tree.read(file)
        (project / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
        if not path.endswith(".md"):
            (project / "docs" / path).write_bytes(content)
            continue
        own_pages[path] = _decode(content, file)
        expanded = text.expand(own_pages[path], partial(site.prose.mention, root="../" * path.count("/")))
        warnings += [
            f"{file}: no card {name}"
            for name in text.links(own_pages[path])
            if name not in library.graph.nodes
        ]
        own_home = expanded if path == HOME else own_home
        write(path, expanded)
    write(HOME, pages.home(own_home))
    for path, page in pages.inner():
        write(path, page)
    for name, script in index.scripts(site, own_pages).items():
        write(f"{ASSETS}/{name}", script)

    settings = Settings(library.config.title, library.config.language, site.words, owned)
    settings.extend(read_owners(library.tree))
    (project / SETTINGS_FILE).write_bytes(yaml.safe_dump(settings.with_nav(pages.nav())).encode())
    return settings, warnings + [f"{SETTINGS_FILE}: ignored {name}" for name in settings.ignored]


def _owners_files(tree: Tree, warnings: list[str]) -> dict[str, str]:
    """From a path on the site to the owner's file."""
    owned = {}
    for file in sorted(tree.walk(PAGES_FOLDER)):
        path = file.removeprefix(f"{PAGES_FOLDER}/")
        if not (tree.contains(file) and tree.exists(file)):
            warnings.append(f"{file}: left out, as it is not a file inside the knowledge base")
        elif taken := _OURS.match(path):
            raise KbError(f"{file}: move it, as {taken[0]} on the site is generated")
        else:
            owned[path] = file
    if HOME not in owned and "README.md" in owned:
        owned[HOME] = owned.pop("README.md")
    return owned


def _decode(content: bytes, file: str) -> str:
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise KbError(f"{file}: save it as UTF-8") from None
