"""The templates. Each gets the interface's words and one value of `kb.site.data`, which it only lays out."""

from collections.abc import Mapping
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket, BytecodeCache
from markupsafe import escape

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


class _Compiled(BytecodeCache):
    """The preview makes new environments at each save, and compiling would take longer than rendering."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


def _environment(words: Mapping[str, str], root: str, unsound: bool) -> Environment:
    environment = Environment(
        loader=PackageLoader("kb.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_COMPILED,
    )
    once = cache(lambda macro, argument: macro(argument))
    environment.globals.update(t=words, root=root, unsound=unsound, once=once)
    return environment
