"""The templates. Each gets the interface's words and one value of `kb.site.data`, which it only lays out."""

import re
from collections.abc import Mapping
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import escape

from kb.site.addresses import UP


def escaped(plain: str) -> str:
    """Text for a setting or a title, which the theme prints as it is."""
    return str(escape(" ".join(plain.split()))).encode("ascii", "xmlcharrefreplace").decode()


class Templates:
    def __init__(self, words: Mapping[str, str], *, unsound: bool) -> None:
        """`unsound` puts a notice of structural errors on every page."""
        self._environments = {root: _environment(words, root, unsound) for root in ("", UP)}

    def render(self, template: str, page: object, root: str = UP) -> str:
        """HTML on one line."""
        return re.sub(r"[\r\n]\s*", " ", self._environments[root].get_template(template).render(page=page))


def _environment(words: Mapping[str, str], root: str, unsound: bool) -> Environment:
    environment = Environment(
        loader=PackageLoader("kb.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    once = cache(lambda macro, argument: macro(argument))
    environment.globals.update(t=words, root=root, unsound=unsound, once=once)
    return environment
