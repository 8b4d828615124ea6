"""diff."""

import re
from collections.abc import Callable, Iterator

import click

from kb.cli import output
from kb.cli.common import json_option, work_tree
from kb.library import Library
from kb.store.revision import RevisionTree
from kb.store.tree import CONFIG_FILE, Tree
from kb.views.comparison import Comparison, Shift, compare

_NOTHING = "Nothing changed in meaning."
_MOST_REASONS = 3


@click.command()
@click.argument("old", metavar="REV")
@click.argument("new", required=False, metavar="[REV]")
@json_option
@click.option("--markdown", is_flag=True, help="Print Markdown for a pull request.")
def diff(old: str, new: str | None, as_json: bool, markdown: bool) -> None:
    """Show what changed in meaning from one revision to another, or to the work tree.

    That is the words, the reviews that lapse, the runs that go stale, the claims that change status, and the
    sentences of papers that use them.
    """
    if as_json and markdown:
        raise click.UsageError("give --json or --markdown, not both")
    work = work_tree()
    trees: list[Tree] = [RevisionTree(work, old), RevisionTree(work, new) if new else work]
    comparison = compare(*map(Library, trees))
    if as_json:
        output.as_json(comparison.as_json())
    elif markdown:
        for line in list(_markdown(comparison)) or [_NOTHING]:
            output.line(line)
    else:
        _show(comparison)
    if comparison.structural_errors["after"]:
        raise click.exceptions.Exit(1)


def _shifts(comparison: Comparison) -> list[tuple[str, list[Shift]]]:
    sections = ("Claims", comparison.claims), ("Reviews", comparison.reviews), ("Runs", comparison.runs)
    return [section for section in sections if section[1]]


def _subject(shift: Shift) -> str:
    return f"{shift.gate} on {shift.id}" if shift.gate else shift.id


def _cautions(comparison: Comparison, quoted: Callable[[str], str] = str) -> Iterator[str]:
    sides = {"before": "The old side", "after": "The new side"}
    for side, errors in comparison.structural_errors.items():
        if errors:
            yield f"{sides[side]} has {output.count(errors, 'structural error')}, so this may be incomplete."
    alike: dict[tuple[str, str, str], list[str]] = {}
    for side, path, what, fix in comparison.unfetched:
        alike.setdefault((side, what, fix), []).append(path)
    for (side, what, fix), (first, *others) in alike.items():
        files = quoted(first) + (f" and {len(others)} more" if others else "")
        yield f"{sides[side]} lacks the content of {files}, so its states may be wrong. It is {what}: {fix}."


def _show(comparison: Comparison) -> None:
    edits = [*comparison.cards, *comparison.files]
    for caution in _cautions(comparison):
        output.line((caution, "red"))
    for edit in edits:
        output.line(f"{edit.how:8}", (edit.id, "bold"))
        output.diffs(edit.diffs, indent=10)
    if comparison.config:
        output.line("changed ", (CONFIG_FILE, "bold"))
        output.diffs(comparison.config, indent=10)
    for file in comparison.lost_records:
        output.line(("lost    ", "red"), file)
    for heading, shifts in _shifts(comparison):
        output.line((f"{heading}:", "bold"))
        for shift in shifts:
            output.line(
                f"  {_subject(shift)}: ",
                output.state(shift.before or "none"),
                " → ",
                output.state(shift.after or "none"),
            )
            for reason in shift.reasons[:_MOST_REASONS]:
                output.line(f"    {reason}")
    if comparison.sentences:
        output.line(("Sentences to read again:", "bold"))
    for sentence in comparison.sentences:
        output.line(f"  {sentence}")
    if not (
        edits or comparison.config or comparison.lost_records or comparison.sentences or _shifts(comparison)
    ):
        output.line(_NOTHING)


def _code(text: str) -> str:
    """Users' text as a code span, where it can't become a link, a mention or HTML."""
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    pad = " " * ("`" in text)
    return ticks + pad + re.sub(r"\\*\|", r"\\|", " ".join(text.split())) + pad + ticks


def _fenced(lines: list[str]) -> list[str]:
    fence = "`" * max(3, 1 + max((len(run) for line in lines for run in re.findall("`+", line)), default=0))
    return [f"{fence}text", *lines, fence, ""]


def _markdown(comparison: Comparison) -> Iterator[str]:
    for caution in _cautions(comparison, _code):
        yield from (f"**{caution}**", "")
    if comparison.lost_records:
        yield from ("### Ledger records changed or deleted", "", *_fenced(comparison.lost_records))
    if comparison.config:
        yield from ("### Rules in kb.yaml", "", *_fenced([str(diff) for diff in comparison.config]))
    for heading, shifts in _shifts(comparison):
        yield from (f"### {heading}", "", "| Card | Before | After | Why |", "|---|---|---|---|")
        for shift in shifts:
            why = "<br>".join(map(_code, shift.reasons[:_MOST_REASONS]))
            cells = _code(_subject(shift)), shift.before or "none", f"**{shift.after or 'none'}**", why
            yield f"| {' | '.join(cells)} |"
        yield ""
    if comparison.sentences:
        yield from ("### Sentences to read again", "", *_fenced(list(map(str, comparison.sentences))))
    for heading, edits in (("Cards", comparison.cards), ("Files", comparison.files)):
        yield from (f"### {heading}", "") if edits else ()
        for edit in edits:
            yield from (f"{_code(edit.id)} {edit.how}", "")
            yield from _fenced([str(diff) for diff in edit.diffs]) if edit.diffs else ()
