"""The `kb` command. A command's module is imported only when it runs, so `kb --help` stays quick."""

import atexit
import gc
import importlib
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kb.cli import startup
from kb.errors import KbError, Refusal

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

COMMANDS = {
    "init": ("authoring", "Start a knowledge base."),
    "claim": ("claim", "Write a claim, and check it from your result files."),
    "data": ("data", "Preview the rows that a check would read."),
    "new": ("authoring", "Start a card from a commented template."),
    "rename": ("rename", "Give a card another ID, and update the links to it."),
    "list": ("listing", "List cards by kind, status, tag or text."),
    "query": ("query", "Ask a question in SQL, across cards, links and the ledger."),
    "show": ("show", "Print a card, with its derived state."),
    "lint": ("lint", "Apply every rule, and show all findings."),
    "explain": ("explain", "Say what a rule of lint asks for."),
    "status": ("status", "Show derived states, and why."),
    "trace": ("tracing", "Show what a card rests on."),
    "impact": ("tracing", "Show what rests on a card."),
    "diff": ("diff", "Show what changed in meaning between revisions."),
    "next": ("next", "Show what you can review or run now."),
    "gate": ("gate", "Show the review queue."),
    "review": ("walkthrough", "Go through a formalization beside its source."),
    "sign": ("review", "Confirm a card at a gate."),
    "reject": ("review", "Reject a card at a gate."),
    "project": ("project", "Turn a signed formalization into claims and evidence."),
    "freeze": ("freeze", "Lock a protocol or a check."),
    "unseal": ("freeze", "Open a frozen protocol's holdout."),
    "run": ("run", "Run checks and record them."),
    "paper": ("paper", "Tie the numbers and claims of a manuscript to their runs."),
    "methods": ("methods", "List the methods that checks can name."),
    "build": ("site", "Build the site."),
    "serve": ("site", "Preview the site while you edit."),
    "import": ("imports", "Make cards from a document or another tool's files."),
    "export": ("export", "Write the knowledge base in another format."),
    "lsp": ("lsp", "Serve an editor, by the Language Server Protocol."),
    "mcp": ("mcp", "Serve a language model, by the Model Context Protocol."),
    "schema": ("authoring", "Write the JSON Schemas that editors use."),
    "completion": ("completion", "Print the script for a shell's completion."),
}
_LONG_LIVED = ("run", "claim", "data", "build", "serve", "lsp", "mcp", "import", "rename")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = f"{cmd_name}_" if cmd_name in ("import", "list", "next") else cmd_name
        command: click.Command = getattr(importlib.import_module(f"kb.cli.{COMMANDS[cmd_name][0]}"), name)
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in COMMANDS and args[0].isalpha() and not ctx.resilient_parsing:
            from kb.model.findings import suggest

            ctx.fail(f"No such command {args[0]!r}: {suggest(args[0], COMMANDS, '`kb --help` lists them')}")
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        """From the table, where click would import every command."""
        from click.shell_completion import CompletionItem

        named = [CompletionItem(name, help=summary) for name, (_, summary) in COMMANDS.items()]
        flags = click.Command.shell_complete(self, ctx, incomplete)
        return [item for item in named if item.value.startswith(incomplete)] + flags

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> None:
        """No traceback reaches a user, unless KB_DEBUG asks for it."""
        try:
            super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            if os.environ.get("KB_DEBUG") and not isinstance(error, KbError):
                raise
            _show_findings(error)
            click.echo(_describe(error), err=True)
            ctx.exit(1 if isinstance(error, Refusal) else 2)


def _show_findings(error: Exception) -> None:
    from kb.cli import output
    from kb.model.findings import Stopped

    if isinstance(error, Stopped):
        output.findings(error.findings, err=True)


def _describe(error: Exception) -> str:
    if isinstance(error, KbError):
        return f"{'refused' if isinstance(error, Refusal) else 'error'}: {error}"
    if isinstance(error, OSError):
        return f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}"
    return f"internal error: {type(error).__name__}: {error}\nSet KB_DEBUG=1 for a traceback, and report it."


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "-C",
    "directory",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=".",
    metavar="DIR",
    help="Run as if started in DIR.",
)
@click.version_option(package_name="kb-trace", prog_name="kb")
@click.pass_context
def cli(ctx: click.Context, directory: Path) -> None:
    """Keep a research group's claims tied to their sources, reviews and checks.

    Exit codes: 0 fine; 1 findings, a refusal or a check that doesn't meet; 2 could not run.
    """
    ctx.obj = directory
    if ctx.invoked_subcommand in _LONG_LIVED:
        gc.enable()


def main() -> None:
    startup.prepare()
    # Most commands load much, drop little and end. Collecting, then or on exit, would only cost time.
    gc.disable()
    atexit.register(gc.freeze)
    cli(prog_name="kb")
