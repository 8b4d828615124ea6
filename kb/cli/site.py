"""build and serve."""

import gc
import signal
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import click

from kb.cli import output
from kb.cli.common import start_folder, work_tree
from kb.cli.turns import say_waiting
from kb.library import Library
from kb.site.engines import ENGINES
from kb.site.preview import LOOPBACK, Preview, named_files, stamps
from kb.site.publish import publish
from kb.store.tree import WorkTree

_POLL_SECONDS = 0.5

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
    library = Library.sound(tree)
    gc.freeze()  # The cards live to the end, so no collection need go through them again.
    folder = start_folder() / out if out else tree.root / "_site"
    _warn(publish(library, tree.root, folder, engine, say_waiting))
    output.line(f"built {output.count(len(library.graph.cards), 'card')}: {folder.resolve() / 'index.html'}")


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks one.")
@_engine_option
def serve(port: int, engine: str) -> None:
    """Preview the site on this machine, and rebuild it when a file changes. Ctrl-C stops it.

    Unlike a built site, it shows each part of a formalization beside the source's passage, and opens the PDF.
    """
    root = work_tree().root
    # Being told to stop cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        tempfile.TemporaryDirectory(prefix="kb-serve-") as scratch,
        Preview(port, root, Path(scratch)) as preview,
    ):
        seen = stamps(root, [])
        named = _rebuild(preview, root, engine)
        seen = stamps(root, named) | seen
        threading.Thread(target=preview.serve_forever, daemon=True).start()
        try:
            output.line(f"serving http://{LOOPBACK}:{preview.server_port}/ (Ctrl-C stops it)")
            while True:
                time.sleep(_POLL_SECONDS)
                if (now := stamps(root, named)) != seen:
                    seen, named = now, _rebuild(preview, root, engine)
        finally:
            preview.shutdown()


def _rebuild(preview: Preview, root: Path, engine: str) -> list[str]:
    """Returns the further files to watch."""
    try:
        library = Library(WorkTree(root))
        output.findings(library.structural_errors, err=True)
        _warn(preview.show(library, engine))
    except Exception as error:  # Whatever a half-made edit causes, the next one may mend it.
        output.line(("error", "red"), f": {error}. The preview stays as it was", err=True)
        return []
    output.line(f"built {output.count(len(library.graph.cards), 'card')}")
    return named_files(library)


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        output.warning(warning, err=True)
