"""completion, and what a shell is offered for an argument."""

from pathlib import Path

import click
from click.shell_completion import get_completion_class

from kb.errors import KbError
from kb.graph import Graph
from kb.model.schema import BUILT_IN
from kb.store.cards import load_cards, load_config
from kb.store.tree import WorkTree, find_root


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that completes commands, flags and IDs.

    \b
    bash, in ~/.bashrc:     eval "$(kb completion bash)"
    zsh, after compinit:    eval "$(kb completion zsh)"
    fish, in config.fish:   kb completion fish | source
    """
    script = get_completion_class(shell)
    assert script is not None
    click.echo(script(ctx.find_root().command, {}, "kb", "_KB_COMPLETE").source())


def card_ids(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    """Parts are offered once their formalization is typed out, so that they don't crowd the list."""
    tree = _tree(ctx)
    nodes = Graph(load_cards(tree, load_config(tree, []).card_schema, [])).nodes.values() if tree else ()
    return sorted(
        node.id
        for node in nodes
        if node.id.startswith(typed) and (not node.is_part or typed.startswith(node.owner))
    )


def gate_names(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    tree = _tree(ctx)
    return [name for name in load_config(tree, []).all_gates if name.startswith(typed)] if tree else []


def kind_names(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    """Of cards and of parts."""
    tree = _tree(ctx)
    return [
        kind
        for kind in (load_config(tree, []).card_schema if tree else BUILT_IN).titles
        if kind.startswith(typed)
    ]


def _tree(ctx: click.Context) -> WorkTree | None:
    # While completing, no command runs, so -C is still a parameter.
    try:
        return WorkTree(find_root(Path(ctx.find_root().params.get("directory") or ".")))
    except KbError:
        return None
