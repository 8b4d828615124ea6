"""Places under cards/ and ledger/ that kb can't see into. Each may hide an objection or a failure."""

from typing import NamedTuple

from kb.model.findings import Finding, Level, Place, Rule

OUTSIDE_ROOT = Rule(
    "path-outside-root",
    Level.STRUCTURAL,
    "A card or a record is a link that leaves the knowledge base, or a card names a path that leaves the git "
    "repository. Nothing there is read.",
)
UNSEEN = Rule(
    "unseen-files",
    Level.STRUCTURAL,
    "kb can't see a part of cards/ or ledger/, such as a linked folder or a submodule that isn't checked "
    "out. It may hold an objection or a failure.",
)
GIT_REFUSES = Rule(
    "git-refuses",
    Level.WARNING,
    "git won't answer for this repository. So kb can't see a sparse checkout, or records that git ignores.",
)


class Gap(NamedTuple):
    path: str
    message: str
    hint: str
    rule: Rule = UNSEEN

    def finding(self) -> Finding:
        return self.rule.at(Place(self.path), self.message, self.hint)


class Listing(NamedTuple):
    """All that lies below a folder."""

    files: list[str]
    """Sorted, hidden ones included."""
    gaps: list[Gap]


def link_outside(path: str) -> Gap:
    return Gap(path, "this link leaves the knowledge base", "copy the files in", OUTSIDE_ROOT)


def linked_folder(path: str) -> Gap:
    return Gap(path, "this is a link to a folder, which kb doesn't follow", "move the folder here")


def dangling_link(path: str) -> Gap:
    return Gap(path, "this link leads nowhere", "restore what it points at, or delete it")


def link_as_text(path: str) -> Gap:
    hint = "put the files here in place of the link, or clone with `git clone -c core.symlinks=true`"
    return Gap(path, "this is a link that was checked out as a text file", hint)


def absent_submodule(path: str) -> Gap:
    return Gap(path, "this submodule isn't checked out", "run `git submodule update --init --recursive`")


def unreadable_folder(path: str, error: OSError) -> Gap:
    return Gap(path, f"this folder can't be read: {error.strerror}", "check its permissions")
