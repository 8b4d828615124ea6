"""Keeping a copy of a paper's PDF beside its text, and out of git."""

import os
import posixpath

from kb.exchange.plan import Plan
from kb.store import atomic
from kb.store.pdfs import pdf_beside
from kb.store.tree import WorkTree

_PATTERN = b"*.pdf"
_IGNORE = b"# Most papers may not be republished. `git add -f` commits one that may.\n" + _PATTERN + b"\n"


def plan_copy(plan: Plan, tree: WorkTree, card: str, text_file: str, content: bytes) -> dict[str, bytes]:
    """The files to write, in order. A file that exists is never replaced."""
    copy, ignore = pdf_beside(text_file), f"{posixpath.dirname(text_file)}/.gitignore"
    if not tree.in_repository(copy):
        plan.leave_out("item", "PDF", f"{copy} leads out of the repository")
        return {}
    files = {}
    if os.path.lexists(tree.root / copy):
        if not atomic.holds(tree.root / copy, content):
            plan.leave_out("item", "PDF", f"{copy} exists and is another file. `kb serve` opens that one")
        return {}
    if not os.path.lexists(tree.root / ignore):
        files[ignore] = _IGNORE
    if files or (tree.exists(ignore) and _PATTERN in tree.read(ignore).splitlines()):
        advice = f"{ignore} keeps it out of git, as most papers may not be republished"
    else:
        advice = f"To keep it out of git, add `*.pdf` to {ignore}"
    plan.part("PDF", card, f"a copy in {copy}, for `kb serve`. {advice}")
    return files | {copy: content}
