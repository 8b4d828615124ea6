"""init, new and schema."""

import click

from kb.cli import output
from kb.cli.common import start_folder, work_tree
from kb.cli.turns import turn
from kb.model.schema import BUILT_IN
from kb.store import atomic, git, scaffold
from kb.store.installation import installed_from
from kb.store.ledger import LEDGER_FOLDER
from kb.store.survey import KEEP_LEDGER
from kb.store.workflow import WORKFLOW_FILE


@click.command()
@click.argument("directory", default=".", metavar="[DIR]")
@click.option("--title", default="", help="The site's name. Default: the folder's.")
@click.option("--language", type=click.Choice(["en", "zh"]), default="en", help="The site's language.")
def init(directory: str, title: str, language: str) -> None:
    """Start a knowledge base in DIR. No existing file is overwritten."""
    root = start_folder() / directory
    root.mkdir(parents=True, exist_ok=True)
    with turn(root):
        scaffold.init(root, title, language)
    output.line(f"Started a knowledge base in {root.resolve()}")
    output.line("Next: check a result with `kb claim`, or start a card with `kb new PPR my-source`.")
    if source := installed_from(root):
        output.line(f"On GitHub: {WORKFLOW_FILE} installs kb from {source}, which the runner must reach.")
    else:
        output.line(f"On GitHub: set KB_SOURCE in {WORKFLOW_FILE}.")
    if git.folder_in_repository(root):
        output.line(
            "Move that file to .github/workflows/ at the top of the repository, where GitHub looks for it."
        )
    try:
        if git.is_ignored(root, LEDGER_FOLDER):
            output.warning(f"git ignores {LEDGER_FOLDER}/: {KEEP_LEDGER}", err=True)
    except git.GitError as error:
        output.warning(str(error), err=True)


@click.command(epilog=f"KIND is one of {', '.join(BUILT_IN.kinds)}, or a kind from kb.yaml.")
@click.argument("kind")
@click.argument("slug")
@click.option("--title", default="", help="The card's title. Default: the slug.")
def new(kind: str, slug: str, title: str) -> None:
    """Start the card KIND-SLUG from a commented template, and print its path."""
    tree = work_tree()
    with turn(tree.root):
        file = scaffold.new_card(tree, kind, slug, title)
    output.line(file)


@click.command()
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if a schema is out of date.")
def schema(check: bool) -> None:
    """Write the JSON Schemas of cards and kb.yaml to schemas/."""
    tree = work_tree()
    outdated = scaffold.outdated_schemas(tree)
    for name, text in outdated.items():
        if not check:
            atomic.write_text(tree.root / name, text)
        output.line(f"{name} is out of date" if check else f"wrote {name}")
    if not outdated:
        output.line("The schemas are current.")
    elif check:
        raise click.exceptions.Exit(1)
