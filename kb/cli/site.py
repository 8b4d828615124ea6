"""build and serve."""

import gc
import signal
import threading
from contextlib import suppress
from pathlib import Path

import click

from kb.cli import output
from kb.cli.common import start_folder, work_tree
from kb.cli.turns import say_waiting
from kb.library import Library
from kb.site.build import Website
from kb.site.engines import ENGINES
from kb.site.live import LiveSite, cause_of
from kb.site.publish import publish

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""At Python's own 700, the collector keeps looking through cards and states that all live on."""

_engine_option = click.option(
    "--engine",
    type=click.Choice(list(ENGINES)),
    default="material",
    show_default=True,
    help="The site generator. Zensical needs the extra kb-trace[zensical].",
)


@click.command()
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="Where to write.  [default: _site]"
)
@_engine_option
def build(out: Path | None, engine: str) -> None:
    """Build the site: a page for each card, with its links and derived status.

    Refused on structural errors, and when DIR holds a file that `kb build` didn't write.
    """
    tree = work_tree()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    library = Library.sound(tree)
    gc.freeze()  # The cards live to the end, so no collection need go through them again.
    folder = start_folder() / out if out else tree.root / "_site"
    _warn(publish(library, tree.root, folder, engine, say_waiting))
    output.line(f"built {output.count(len(library.graph.cards), 'card')}: {folder.resolve() / 'index.html'}")


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks one.")
@_engine_option
def serve(port: int, engine: str) -> None:
    """Preview the site on this machine, and reload it when a file changes. Ctrl-C stops it.

    Unlike a built site, it shows each part of a formalization beside the source's passage, and opens the PDF.
    """
    from kb.site.preview import LOOPBACK, Preview
    from kb.site.watching import follow

    root = work_tree().root
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Being told to stop cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), Preview(port) as preview:
        preview.site = LiveSite(root, engine, _report)
        threading.Thread(target=preview.serve_forever, daemon=True).start()
        try:
            output.line(f"serving http://{LOOPBACK}:{preview.server_port}/ (Ctrl-C stops it)")
            follow(preview.site, threading.Event())
        finally:
            preview.shutdown()


def _report(website: Website | Exception) -> None:
    if isinstance(website, Exception):
        output.line(("error", "red"), f": {cause_of(website)}", err=True)
        return
    output.findings(website.library.structural_errors, err=True)
    _warn(website.warnings)
    output.line(f"built {output.count(len(website.library.graph.cards), 'card')}")


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        output.warning(warning, err=True)
