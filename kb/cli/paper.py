"""paper: sync, check and appendix."""

import click

from kb.app.paper import NO_PAPERS, add_manuscripts
from kb.app.paper import sync as sync_papers
from kb.cli import output
from kb.cli.common import json_option, start_folder, work_tree
from kb.cli.findings import format_option, report
from kb.cli.turns import say_waiting
from kb.library import Library
from kb.paper.appendix import appendix_of
from kb.paper.check import check as check_papers
from kb.paper.latex import writing as latex
from kb.paper.markdown import writing as markdown
from kb.paper.papers import Papers
from kb.store.lock import locked


@click.group()
def paper() -> None:
    """Keep the numbers and claims of a manuscript tied to their runs."""


@paper.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path())
@json_option
def sync(files: tuple[str, ...], as_json: bool) -> None:
    """Write today's values into kb-values.tex and into Markdown. Exits 1 if one isn't current.

    The first time, name the main .tex file or the .md file. kb adds it to `papers` in kb.yaml.

    \b
    LaTeX, after \\input{kb-values}:       Markdown, each closed by <!--/kb-->:
      \\kbvalue[.1f]{VER-x}{difference}      <!--kb VER-x:difference:.1f-->
      \\kbclaim{CLM-x}{the sentence}         <!--kb CLM-x-->the sentence
      \\kbtable{VER-x}                       <!--kb VER-x-->
    """
    tree = work_tree()
    with locked(tree.root, say_waiting):
        for added in add_manuscripts(tree, [start_folder() / file for file in files]) if files else ():
            output.line(f"Added {added} to `papers` in kb.yaml.", err=True)
        done = sync_papers(tree)
    if as_json:
        changed = [
            each.sentence._asdict() | {"before": each.before, "after": each.after} for each in done.changes
        ]
        findings = [finding.as_json() for finding in done.findings]
        output.as_json({"written": done.files, "changed": changed, "findings": findings})
    else:
        output.findings(done.findings)
        output.line(f"Wrote {', '.join(done.files)}." if done.files else "Nothing to write.")
        if done.changes:
            output.line(("Read these again, as their numbers have changed:", "bold"))
        for sentence, before, after in done.changes:
            change = f"{before} → {after}" if before else "the table"
            output.line(f"  {sentence.file}:{sentence.line}: ", (change, "yellow"), f"\n    {sentence.text}")
    if any(finding.severity == "error" for finding in done.findings):
        raise click.exceptions.Exit(1)


@paper.command()
@json_option
@format_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def check(as_json: bool, form: str | None, strict: bool) -> None:
    """Fail on a value that isn't current or a claim that isn't shown. Warn of typed results and wording."""
    library = Library(work_tree())
    papers = Papers(library)
    if not papers.manuscripts:
        output.line(NO_PAPERS, err=True)
    counted = ("file", sum(len(each.pages) for each in papers.manuscripts))
    report(check_papers(library, papers), counted, form, as_json=as_json, strict=strict)


@paper.command()
@json_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["latex", "markdown"]),
    help="Default: that of the first manuscript.",
)
def appendix(as_json: bool, form: str | None) -> None:
    r"""Print the cited claims with their data, n, interval, method and verdict. With none cited, print all.

    For `kb paper sync` to keep it current, put \kbappendix or <!--kb appendix--><!--/kb--> in the paper.
    """
    library = Library.sound(work_tree())
    papers = Papers(library)
    first = next(iter(papers.manuscripts), None)
    language = first.language if first else library.config.language
    items = appendix_of(
        library, list(papers.uses) or [c.node.id for c in library.claims() if c.counted], language
    )
    if as_json:
        output.as_json({"claims": [item.as_json() for item in items]})
        return
    writer = latex if form == "latex" or (form is None and first and first.values_file) else markdown
    output.line(writer.appendix(items, language, "\n").strip())
