"""The templates. Each gets the interface's words and one value of `kb.site.data`, which it only lays out."""

from collections.abc import Mapping
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import escape

from kb.site import compiled
from kb.site.addresses import UP


def escaped(plain: str) -> str:
    """Text for a setting or a title, which the theme prints as it is."""
    return str(escape(" ".join(plain.split()))).encode("ascii", "xmlcharrefreplace").decode()


class Templates:
    def __init__(self, words: Mapping[str, str], *, unsound: bool) -> None:
        """`unsound` puts a notice of structural errors on every page."""
        self._environment = cache(lambda root: _environment(words, root, unsound))

    def render(self, template: str, page: object, root: str = UP) -> str:
        """HTML on one line."""
        html = self._environment(root).get_template(template).render(page=page)
        return " ".join(filter(None, map(str.lstrip, html.replace("\r", "\n").split("\n"))))


def _environment(words: Mapping[str, str], root: str, unsound: bool) -> Environment:
    environment = Environment(
        loader=PackageLoader("kb.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=compiled.OURS,
    )
    once = cache(lambda macro, argument: macro(argument))
    environment.globals.update(t=words, root=root, unsound=unsound, once=once)
    return environment
