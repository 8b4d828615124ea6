"""mcp."""

import re
from importlib.util import find_spec

import click

from kb.cli.common import work_tree
from kb.errors import KbError


@click.command()
@click.option(
    "--model",
    default="assistant",
    show_default=True,
    metavar="NAME",
    help="The model's name. Its drafts have the author model:NAME.",
)
def mcp(model: str) -> None:
    """Serve a language model over standard input and output, by the Model Context Protocol.

    The model can read cards and sources, and write drafts. It can't sign, freeze, unseal, run a check or
    change kb.yaml.
    """
    if not re.fullmatch(r"\w[\w./:+-]{0,79}", model):
        raise click.BadParameter("use up to 80 letters, digits and . / : + - _", param_hint="--model")
    if find_spec("mcp") is None or find_spec("mcp.server.mcpserver") is None:
        raise KbError(
            "`kb mcp` needs mcp 2. Install kb with the extra `mcp`, or run `pip install 'mcp>=2.4,<3'`"
        )
    from kb.mcp.server import serve

    serve(work_tree().root, model)
