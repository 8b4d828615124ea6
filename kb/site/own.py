"""The owner's own pages and files, in site/."""

import re
from collections.abc import Callable
from html import unescape
from typing import NamedTuple

import yaml
from markupsafe import Markup
from mkdocs.utils import markdown_extensions
from mkdocs.utils.meta import get_data

from kb.errors import KbError
from kb.model import prose
from kb.site.markup import escaped
from kb.site.pages import FOLDERS, HOME
from kb.site.settings import ASSETS
from kb.store.tree import PAGES_FOLDER, Tree

_OURS = re.compile(rf"({'|'.join((*FOLDERS, ASSETS))})/", re.IGNORECASE)
_OPENS, _CLOSES = "<!--own-->", "<!--/own-->"
"""The templates in theme/ put these around the owner's text."""
_FIRST_HEADING = re.compile(r"<h1\b.*?</h1>", re.DOTALL)
_UNSEEN = re.compile(r"<(script|style)\b.*?</\1>", re.DOTALL | re.IGNORECASE)


class OwnPage(NamedTuple):
    """For search. All is plain text."""

    address: str
    title: str
    text: str


class OwnFiles:
    def __init__(self, tree: Tree) -> None:
        self.warnings: list[str] = []
        self.files: dict[str, str] = {}
        """From a path among the engine's documents to the owner's file."""
        for file in sorted(tree.walk(PAGES_FOLDER)):
            path = file.removeprefix(f"{PAGES_FOLDER}/")
            if not (tree.contains(file) and tree.exists(file)):
                self.warnings.append(f"{file}: left out, as it is not a file inside the knowledge base")
            elif taken := _OURS.match(path):
                raise KbError(f"{file}: move it, as {taken[0]} on the site is generated")
            else:
                self.files[path] = file
        if HOME not in self.files and "README.md" in self.files:
            self.files[HOME] = self.files.pop("README.md")
        self.markdown = {
            path: _decode(tree.read(file), file) for path, file in self.files.items() if _is_markdown(path)
        }


def _is_markdown(path: str) -> bool:
    return path.endswith(markdown_extensions)


def _decode(content: bytes, file: str) -> str:
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise KbError(f"{file}: save it as UTF-8") from None


def address_of_own(path: str) -> str:
    return re.sub(r"(^|/)README$", r"\1index", path.rpartition(".")[0]) + ".html"


def with_plain_title(markdown: str, plain: Callable[[str], str]) -> str:
    """A browser's tab can't draw the math of a title in the front matter."""
    body, meta = get_data(markdown)
    if not isinstance(title := meta.get("title"), str) or not any(prose.spans(title)):
        return markdown
    return f"---\n{yaml.safe_dump({**meta, 'title': escaped(plain(title))})}---\n{body}"


def around_article(html: str) -> tuple[str, str, str]:
    """What the theme put before the owner's text, that text, and the rest."""
    before, _, rest = html.partition(_OPENS)
    article, _, after = rest.rpartition(_CLOSES)
    return before, article, after


def as_text(address: str, markdown: str, html: str) -> OwnPage:
    """From a page's source and what the engine made of it."""
    article = around_article(html)[1]
    stated, heading = get_data(markdown)[1].get("title"), _FIRST_HEADING.search(article)
    title = unescape(str(stated)) if stated else _plain(heading[0]) if heading else address
    return OwnPage(address, title, _plain(article))


def _plain(html: str) -> str:
    return Markup(_UNSEEN.sub("", html)).striptags()
