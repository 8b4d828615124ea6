"""MkDocs settings: ours, with those of the owner's mkdocs.yml that execute nothing and fetch nothing."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import yaml

from kb.errors import KbError
from kb.model.config import Config
from kb.site import spans
from kb.site.markup import escaped
from kb.site.pages import HOME
from kb.site.shell import CONTENT
from kb.site.text import is_web_address
from kb.store.tree import Tree
from kb.store.yamlread import MAX_DEPTH

SETTINGS_FILE = "mkdocs.yml"
ASSETS = "assets/kb"
THEME = "theme"
MAX_BYTES = 256 << 10

_TEXTS = ("site_name", "site_description", "site_author", "copyright")
_ALREADY_SO = {
    "docs_dir": "site",
    "site_dir": "_site",
    "use_directory_urls": "false",
    "plugins": ["search"],
    "theme": "material",
    "theme.name": "material",
    "theme.font": "false",
}
_OUR_EXTENSIONS = ("admonition", "attr_list", "tables", "toc", "fenced_code")
_EXTENSIONS = (
    *_OUR_EXTENSIONS,
    *("abbr", "def_list", "footnotes", "md_in_html", "sane_lists"),
    *(f"pymdownx.{name}" for name in ("caret", "details", "mark", "superfences", "tasklist", "tilde")),
)
_FEATURES = (
    *(f"navigation.{name}" for name in ("expand", "footer", "indexes", "sections", "tabs", "top")),
    *("content.code.copy", "header.autohide", "toc.follow", "toc.integrate"),
)


def read_owners(tree: Tree) -> dict[str, Any]:
    """The owner's settings, every value as text. A tag such as `!!python/name` is never acted on."""
    if not (tree.contains(SETTINGS_FILE) and tree.exists(SETTINGS_FILE)):
        return {}
    raw, depth = tree.read(SETTINGS_FILE, MAX_BYTES + 1), 0
    if len(raw) > MAX_BYTES:
        raise KbError(f"{SETTINGS_FILE} is over 256 KiB: shorten it")
    try:
        for event in yaml.parse(raw, yaml.BaseLoader):
            if isinstance(event, yaml.AliasEvent):
                raise KbError(f"{SETTINGS_FILE} uses an alias (*name): write the value out")
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise KbError(f"{SETTINGS_FILE} is nested more than {MAX_DEPTH} deep: flatten it")
        given = yaml.load(raw, _Loader) or {}
    except yaml.YAMLError as error:
        raise KbError(f"{SETTINGS_FILE} is not valid YAML: {error}") from None
    if not isinstance(given, dict):
        raise KbError(f"{SETTINGS_FILE} must hold `name: value` settings")
    return given


class _Loader(yaml.BaseLoader):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        """A tagged value reads as None, which no setting takes."""
        plain = node.tag in (self.DEFAULT_SCALAR_TAG, self.DEFAULT_SEQUENCE_TAG, self.DEFAULT_MAPPING_TAG)
        return super().construct_object(node, deep) if plain else None


class Settings:
    def __init__(
        self,
        config: Config,
        words: Mapping[str, str],
        files: Collection[str],
        assets: Sequence[str],
    ) -> None:
        """`files` are the owner's. Each page links the styles and scripts among our `assets`."""
        self.ignored: list[str] = []
        self._files = files
        self._nav: list[Any] = [file for file in sorted(files) if file.endswith(".md") and file != HOME]
        self._home = words["home"]
        self._palette = [
            {
                "media": f"(prefers-color-scheme: {mode})",
                "scheme": scheme,
                "primary": "blue grey",
                "toggle": {"icon": f"material/weather-{icon}", "name": words[other]},
            }
            for mode, scheme, icon, other in (
                ("light", "default", "night", "dark"),
                ("dark", "slate", "sunny", "light"),
            )
        ]
        self._theme: dict[str, Any] = {
            "name": "material",
            "language": config.language,
            "font": False,
            "custom_dir": THEME,
            "variant": "classic",
            "palette": self._palette,
            "features": ["navigation.sections"],
        }
        self._values: dict[str, Any] = {
            "site_name": escaped(config.title) or "kb",
            "use_directory_urls": False,
            "not_in_nav": "*",
            "theme": self._theme,
            "extra": {"skip": words["skip"], "gap": CONTENT},
            "extra_css": [asset for asset in assets if asset.endswith(".css")],
            "extra_javascript": [asset for asset in assets if asset.endswith(".js")],
            "markdown_extensions": [*_OUR_EXTENSIONS, spans.extension(config.macros)],
            "plugins": [{"search": {"enabled": False}}],
        }

    @property
    def has_address(self) -> bool:
        return "site_url" in self._values

    def with_nav(self, generated: list[Any]) -> dict[str, Any]:
        """The home page comes first, unless the owner has put it in a section."""
        first = [entry for entry in self._nav if HOME in _targets(entry)]
        rest = [entry for entry in self._nav if entry not in first]
        if not _holds_home(self._nav):
            first = [{self._home: HOME}]
        return {**self._values, "nav": [*first, *rest, *generated]}

    def extend(self, given: Mapping[str, Any], prefix: str = "") -> None:
        for key, value in given.items():
            name = f"{prefix}{key}"
            if name == "theme" and isinstance(value, dict):
                self.extend(value, "theme.")
            elif not self._take(name, value):
                self.ignored.append(name)

    def _take(self, name: str, value: Any) -> bool:
        match name, value:
            case _, str() if name in _TEXTS and value:
                self._values[name] = escaped(value)
            case "site_url", str() if is_web_address(value) and escaped(value) == value:
                self._values[name] = value
            case "theme.logo" | "theme.favicon", str() if value in self._files:
                self._theme[name.removeprefix("theme.")] = value
            case "theme.palette", dict():
                self.extend(value, "theme.palette.")
            case "theme.palette.primary" | "theme.palette.accent", str() if re.fullmatch(r"[a-z -]+", value):
                for palette in self._palette:
                    palette[name.removeprefix("theme.palette.")] = value
            case "theme.features", list():
                self._add(name, self._theme["features"], value, _FEATURES)
            case "markdown_extensions", list():
                self._add(name, self._values[name], value, _EXTENSIONS)
            case "extra_css", list():
                self._add(name, self._values[name], value, self._files)
            case "nav", list():
                self._nav = self._entries(value)
            case _:
                return name in _ALREADY_SO and value == _ALREADY_SO[name]
        return True

    def _add(self, name: str, taken: list[str], given: list[Any], allowed: Collection[str]) -> None:
        for member in given:
            # An extension's options can name code and files, so only its name is read.
            label = next(iter(member), None) if isinstance(member, dict) else member
            if not isinstance(label, str) or label not in allowed:
                self.ignored.append(f"{name}: {label}")
                continue
            if label not in taken:
                taken.append(label)
            if label != member:
                self.ignored.append(f"{name}: the options of {label}")

    def _entries(self, given: list[Any]) -> list[Any]:
        entries: list[Any] = []
        for entry in given:
            pairs = entry.items() if isinstance(entry, dict) else [("", entry)]
            for title, target in pairs:
                if title and isinstance(target, list):
                    entries.append({escaped(title): self._entries(target)})
                elif isinstance(target, str) and self._is_target(target):
                    entries.append({escaped(title): target} if title else target)
                else:
                    self.ignored.append(f"nav: {target}")
        return entries

    def _is_target(self, target: str) -> bool:
        return target == HOME or target in self._files or (is_web_address(target) and '"' not in target)


def _targets(entry: Any) -> list[Any]:
    return list(entry.values()) if isinstance(entry, dict) else [entry]


def _holds_home(entries: list[Any]) -> bool:
    targets = (target for entry in entries for target in _targets(entry))
    return any(_holds_home(target) if isinstance(target, list) else target == HOME for target in targets)
