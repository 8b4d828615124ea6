"""What git knows about cards/ and ledger/, and the disk doesn't show: what is left out, and what is ignored.

It takes one call of git, and a second if some file is untracked. A submodule takes its own.
"""

import hashlib
import os
import posixpath
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from kb.store import gaps, git, standins
from kb.store.gaps import Gap, Listing
from kb.store.objects import LINK, SUBMODULE
from kb.store.tree import CONFIG_FILE, WorkTree, find_top

_LONGEST_LINK = 4096
_PLAIN_FILE = "H 100"
"""How `git ls-files -ts` starts the row of a file that is checked out."""


@dataclass
class Checkout:
    gaps: list[Gap] = field(default_factory=list)
    ignored: dict[str, str] = field(default_factory=dict)
    """Each file or listed folder that git ignores, with the pattern that says so."""


def checkout_of(tree: WorkTree, listings: Mapping[str, Listing]) -> Checkout:
    """`listings` are by folder."""
    found = Checkout()
    if git.repository_of(tree.root) is None:
        found.gaps += _guessed_gaps(tree, listings)
        return found
    places = {tree.root / folder: folder for folder in listings}
    places |= {tree.top / tree.from_top(folder): folder for folder in listings if tree.contains(folder)}
    files = [file for listing in listings.values() for file in listing.files]
    try:
        for top in sorted({git.repository_of(place.parent) or tree.top for place in places} | {tree.top}):
            _ask(tree, top, places, files, found)
    except git.GitError as error:
        hint = "mend that; without git's answer, kb can't tell whether cards or records are left out"
        found.gaps = [*_guessed_gaps(tree, listings), Gap(CONFIG_FILE, str(error), hint, gaps.GIT_REFUSES)]
    if CONFIG_FILE in found.ignored:
        found.ignored.clear()
    return found


def _ask(tree: WorkTree, top: Path, places: Mapping[Path, str], files: list[str], found: Checkout) -> None:
    """Asks one repository. `places` leads from disk to the root. A linked folder has two places."""
    names = {
        place.relative_to(top).as_posix(): name
        for place, name in {**places, tree.root / CONFIG_FILE: CONFIG_FILE}.items()
        if place == top or find_top(place.parent) == top
    }
    tracked, left_out, submodules = set(), [], []
    printed = git.output(top, "--literal-pathspecs", "ls-files", "-zts", "--", *names)
    for row in os.fsdecode(printed).split("\0")[:-1]:
        details, _, path = row.partition("\t")
        tracked.add(path)
        if details.startswith(_PLAIN_FILE):
            continue
        (tag, mode, blob, _), name, place = details.split(), _from_root(path, names), top / path
        if tag == "S" and not os.path.lexists(place):
            left_out.append(name)
        elif int(mode, 8) == LINK and _is_link_as_text(place, blob):
            found.gaps.append(gaps.link_as_text(name))
        elif int(mode, 8) == SUBMODULE and git.repository_of(place) == place:
            submodules.append(f"{name}/")
            _ask(tree, place, {place: name}, files, found)
        elif int(mode, 8) == SUBMODULE and not standins.holds_files(place):
            found.gaps.append(gaps.absent_submodule(name))
    found.gaps += _sparse(left_out)
    own = [file for file in files if not file.startswith(tuple(submodules))] if submodules else files
    found.ignored |= _ignored(top, names, own, tracked)


def _from_root(path: str, names: Mapping[str, str]) -> str:
    place = max(place for place in names if place == "." or f"{path}/".startswith(f"{place}/"))
    return posixpath.normpath(f"{names[place]}/{posixpath.relpath(f'/{path}', f'/{place}')}")


def _ignored(top: Path, names: Mapping[str, str], files: list[str], tracked: set[str]) -> dict[str, str]:
    # Each untracked path, with what a clone would lack without it.
    lost_with: dict[str, list[str]] = {}
    for place, name in names.items():
        below = [file for file in files if file.startswith(f"{name}/")]
        if not (top / place).is_symlink():
            start, cut = "" if place == "." else f"{place}/", len(name) + 1
            lost_with |= {path: [file] for file in below if (path := start + file[cut:]) not in tracked}
        elif place not in tracked:
            lost_with[place] = [name, *below]
    if not lost_with:
        return {}
    for place in names.keys() - {"."} - tracked:
        lost_with.setdefault(place, [names[place]])
    patterns = git.ignoring(top, lost_with, untracked=True)
    return {name: pattern for path, pattern in patterns.items() for name in lost_with[path]}


def _is_link_as_text(file: Path, blob: str) -> bool:
    """Whether it holds just what git has as the link's target. Otherwise someone has replaced the link."""
    if file.is_symlink() or not file.is_file() or file.stat().st_size > _LONGEST_LINK:
        return False
    content = file.read_bytes()
    algorithm = "sha1" if len(blob) == 40 else "sha256"
    stored = b"blob %d\0%b" % (len(content), content)
    return hashlib.new(algorithm, stored, usedforsecurity=False).hexdigest() == blob


def _sparse(left_out: list[str]) -> Iterator[Gap]:
    by_folder: dict[str, list[str]] = {}
    for file in left_out:
        by_folder.setdefault(file.partition("/")[0], []).append(file)
    for folder, (first, *others) in by_folder.items():
        message = f"a sparse checkout leaves out {first}" + (f" and {len(others)} more" if others else "")
        yield Gap(
            folder, message, f"run `git sparse-checkout add {folder}`, or `git sparse-checkout disable`"
        )


def _guessed_gaps(tree: WorkTree, listings: Mapping[str, Listing]) -> Iterator[Gap]:
    """Without git, as in an unpacked archive, the files themselves give some of it away."""
    for path in standins.empty_submodules(tree.top):
        for folder in listings:
            rest = posixpath.relpath(f"/{path}", f"/{tree.from_top(folder)}")
            if not rest.startswith(".."):
                yield gaps.absent_submodule(posixpath.normpath(f"{folder}/{rest}"))
    # A link as text that has the name of a card or a record fails as one.
    files = (file for listing in listings.values() for file in listing.files)
    for file in (file for file in files if not file.endswith((".yaml", ".yml", ".json"))):
        with suppress(OSError, ValueError):
            text = tree.read(file, _LONGEST_LINK).decode()
            if "/" in text and "\n" not in text and (tree.root / file).parent.joinpath(text).is_dir():
                yield gaps.link_as_text(file)
