"""From a library to a folder of HTML, by way of an ordinary MkDocs project in a temporary folder."""

import logging
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.resources import files
from pathlib import Path

import yaml
from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from kb.errors import KbError
from kb.site import text
from kb.site.pages import HOME, Pages
from kb.site.settings import SETTINGS_FILE, STYLESHEET, Settings, read_owners
from kb.store.tree import Tree
from kb.workspace import Workspace

PAGES_FOLDER = "site"

_OURS = re.compile(rf"(cards|kinds)/|{re.escape(STYLESHEET)}$", re.IGNORECASE)


def render(workspace: Workspace, into: Path) -> list[str]:
    """Writes the site into a new folder. Returns warnings about the owner's pages and settings."""
    with tempfile.TemporaryDirectory(prefix="kb-pages-") as project:
        warnings = write_project(workspace, Path(project))
        with _mkdocs_warnings(warnings):
            try:
                config = load_config(str(Path(project, SETTINGS_FILE)), site_dir=str(into))
                if not config.site_url:
                    config.theme.static_templates.discard("404.html")  # It needs absolute links.
                config.theme.static_templates.discard("sitemap.xml")  # It holds the day of the build.
                mkdocs_build(config)
            except MkDocsException as error:
                raise KbError("\n".join([f"the site can't be built: {error}", *warnings])) from None
    return warnings


def write_project(workspace: Workspace, project: Path) -> list[str]:
    """Writes mkdocs.yml and docs/, which need no hook or plugin of ours. Returns warnings."""
    pages, warnings = Pages(workspace), list[str]()

    def write(path: str, content: str | bytes) -> None:
        file = project / "docs" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    owned = _owners_files(workspace.tree, warnings)
    home = pages.home(titled=HOME not in owned)
    write(HOME, home)
    for path, file in owned.items():
        content = workspace.tree.read(file)
        if path.endswith(".md"):
            page = text.expand(_decode(content, file), partial(pages.link, "../" * path.count("/")))
            write(path, f"{page}\n\n{home}" if path == HOME else page)
        else:
            write(path, content)
    for path, page in pages.inner():
        write(path, page)
    write(STYLESHEET, files("kb.site").joinpath(STYLESHEET).read_bytes())

    settings = Settings(workspace.config.title, workspace.config.language, pages.words, owned)
    settings.extend(read_owners(workspace.tree))
    (project / SETTINGS_FILE).write_bytes(yaml.safe_dump(settings.with_nav(pages.nav())).encode())
    return warnings + [f"{SETTINGS_FILE}: ignored {name}" for name in settings.ignored]


def _owners_files(tree: Tree, warnings: list[str]) -> dict[str, str]:
    """From a path on the site to the owner's file."""
    owned = {}
    for file in sorted(tree.walk(PAGES_FOLDER)):
        path = file.removeprefix(f"{PAGES_FOLDER}/")
        if not (tree.contains(file) and tree.exists(file)):
            warnings.append(f"{file}: left out, as it is not a file inside the knowledge base")
        elif _OURS.match(path):
            raise KbError(f"{file}: move it, as cards/, kinds/ and {STYLESHEET} on the site are generated")
        else:
            owned[path] = file
    if HOME not in owned and "README.md" in owned:
        owned[HOME] = owned.pop("README.md")
    return owned


def _decode(content: bytes, file: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise KbError(f"{file}: save it as UTF-8") from None


@contextmanager
def _mkdocs_warnings(warnings: list[str]) -> Iterator[None]:
    """Collects MkDocs's warnings, such as an owner's broken link, and keeps the rest of its log quiet."""

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            warnings.append(record.getMessage())

    logger, handler = logging.getLogger("mkdocs"), Collector(logging.WARNING)
    propagate, logger.propagate = logger.propagate, False
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.propagate = propagate
