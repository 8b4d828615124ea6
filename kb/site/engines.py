"""The programs that turn a MkDocs project into HTML. Each writes its `site` folder and returns warnings."""

import logging
import os
import re
import subprocess
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from kb.errors import KbError
from kb.site.settings import SETTINGS_FILE


def material(project: Path) -> list[str]:
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    warnings: list[str] = []

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            warnings.append(record.getMessage())

    # Warnings, such as an owner's broken link, are kept. The rest of the log stays quiet.
    logger, handler = logging.getLogger("mkdocs"), Collector(logging.WARNING)
    propagate, logger.propagate = logger.propagate, False
    logger.addHandler(handler)
    try:
        build(load_config(str(project / SETTINGS_FILE), hooks=[str(Path(__file__).with_name("hooks.py"))]))
    except MkDocsException as error:
        raise KbError("\n".join([f"the site can't be built: {error}", *warnings])) from None
    finally:
        logger.removeHandler(handler)
        logger.propagate = propagate
    return warnings


def zensical(project: Path) -> list[str]:
    if find_spec("zensical") is None:
        raise KbError("--engine zensical needs a further package: pip install zensical")
    command = [sys.executable, "-P", "-m", "zensical", "build", "--config-file", SETTINGS_FILE]
    # It starts a thread for each core, and glibc would reserve 64 MiB of address space for each thread.
    environment = os.environ | {"MALLOC_ARENA_MAX": "2"}
    done = subprocess.run(
        command, cwd=project, env=environment, capture_output=True, encoding="utf-8", errors="replace"
    )
    said = re.sub(r"\x1b\[[\d;]*m", "", done.stdout + done.stderr)
    if done.returncode or not (project / "site/index.html").is_file():
        raise KbError(f"the site can't be built: {said.strip()}")
    return [f"{place}: {what}" for what, place in re.findall(r"Warning: (.+)\n.*?\[ (\S+) \]", said)]


ENGINES: dict[str, Callable[[Path], list[str]]] = {"material": material, "zensical": zensical}
