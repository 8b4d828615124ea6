"""lsp."""

from importlib.util import find_spec

import click

from kb.cli.common import start_folder
from kb.errors import KbError


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors always pass it.
def lsp() -> None:
    """Serve an editor over standard input and output, by the Language Server Protocol.

    It gives lint's findings as you type, completion, hover, definitions and references. It writes no
    file and runs no check.
    """
    if find_spec("pygls") is None:
        raise KbError("`kb lsp` needs pygls. Install kb with the extra `lsp`, or run `pip install pygls`")
    from kb.lsp.server import serve

    serve(start_folder())
