"""Our hook for MkDocs, which loads this file by its path."""

from jinja2 import Environment

from kb.site.compiled import THEMES


def on_env(env: Environment, **_: object) -> Environment:
    env.bytecode_cache = THEMES
    return env
