"""Writing a claim and its check, and running it, in one step."""

from dataclasses import dataclass
from textwrap import shorten
from typing import Any, NamedTuple

from kb.app.run import Report
from kb.checks import runner
from kb.errors import KbError, Refusal
from kb.library import CardState, Library
from kb.model.findings import Stopped
from kb.model.records import Run
from kb.store import atomic, git, ledger, scaffold, yamlwrite
from kb.store.lock import OnWait, locked
from kb.store.overlay import Overlay
from kb.store.tree import WorkTree

_TITLE_LENGTH = 100


@dataclass(frozen=True, kw_only=True)
class Draft:
    slug: str
    statement: str
    title: str = ""
    check: dict[str, Any]
    """The check's own fields, as they are written in YAML."""


class Claimed(NamedTuple):
    files: list[str]
    report: Report
    claim: CardState


def require_free(tree: WorkTree, slug: str) -> None:
    """Raises KbError for a slug that can't be used, and Refusal for one that is taken."""
    for kind in ("CLM", "VER"):
        try:
            scaffold.free_id(tree, kind, _bare(slug))
        except Refusal as refusal:
            raise Refusal(f"{refusal}. Edit that card and use `kb run`, or choose another slug") from None


def claim(tree: WorkTree, draft: Draft, on_wait: OnWait, progress: runner.Progress) -> Claimed:
    """The check runs first. If it gives no result, nothing is written and the command can be repeated."""
    require_free(tree, draft.slug)
    slug = _bare(draft.slug)
    texts = _cards(tree, draft)
    run = _run(tree, texts, f"VER-{slug}", progress)
    with locked(tree.root, on_wait):
        require_free(tree, slug)
        # The record comes first: cards with no record would hide a result that was computed.
        entry = ledger.append(tree, run)
        for file, text in texts.items():
            atomic.write_text(tree.root / file, text, replace=False)
    state = Library(WorkTree(tree.root)).state(f"CLM-{slug}")
    return Claimed(list(texts), Report(run, [], file=entry.file), state)


def _bare(slug: str) -> str:
    return slug.removeprefix("CLM-")


def _cards(tree: WorkTree, draft: Draft) -> dict[str, str]:
    slug, author = _bare(draft.slug), git.answer(tree.root, "config", "user.email")
    # Chinese has no spaces to cut at.
    title = draft.title or shorten(draft.statement, _TITLE_LENGTH, placeholder="…").lstrip("…") or slug
    common = {"title": title, **({"authors": [author]} if author else {})}
    cards = [
        {"id": f"CLM-{slug}", **common, "statement": draft.statement},
        {"id": f"VER-{slug}", **common, "verifies": [f"CLM-{slug}"], **draft.check},
    ]
    return {scaffold.file_of(card["id"]): yamlwrite.dump(card, compact=True) for card in cards}


def _run(tree: WorkTree, texts: dict[str, str], check: str, progress: runner.Progress) -> Run:
    library = Library(Overlay(tree, texts))
    if errors := library.structural_errors:
        raise Stopped("nothing was written, because of these errors", errors)
    plan = library.plans.of(check)
    assert plan is not None
    job = runner.prepare(
        plan, library.graph, library.ledger, library.histories, library.freezes, library.config.python
    )
    if job.refusals:
        raise Refusal("; ".join(job.refusals))
    run = runner.execute(tree, job, progress)
    if run.outcome == "error":
        raise KbError("\n".join([*run.reasons, "Nothing was written."]))
    return run
