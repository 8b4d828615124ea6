"""A LaTeX manuscript: its main file, all that this includes, and the marks in them."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from kb.model.citations import Citation
from kb.model.findings import Finding, Level, Place, Rule
from kb.paper.files import read_document
from kb.paper.latex.prose import read_prose
from kb.paper.latex.source import Arguments, uncommented
from kb.paper.manuscript import UNREADABLE, Manuscript, Page, Range, Use
from kb.store.document import Document
from kb.store.tree import Tree

INPUT_NOT_FOLLOWED = Rule(
    "input-not-followed", Level.WARNING, "A manuscript includes a file by a name that only TeX can work out."
)

VALUES_FILE = "kb-values.tex"
MOST_FILES = 1000

_MARK = re.compile(r"\\kb(value|table|claim|appendix)(?![A-Za-z])|\\.", re.DOTALL)
_USAGE = {
    "value": (2, r"\kbvalue[.1f]{VER-x}{NAME}"),
    "table": (1, r"\kbtable{VER-x}"),
    "claim": (2, r"\kbclaim{CLM-x}{the sentence}"),
    "appendix": (0, r"\kbappendix"),
}
_INCLUSION = re.compile(
    r"""\\(?:input|include|includestandalone|(?P<optional>InputIfFileExists)|(?P<subfile>subfile(?:include)?)
        |(?P<package>usepackage|RequirePackage|(?P<class>documentclass)))
      \s*+(?:\[[^\[\]]*+\]\s*+)?\{(?P<name>[^{}]*+)\}
    | \\input\s++(?P<bare>[^\s{}\\]++)
    | \\(?P<sub>sub)?(?:import|inputfrom|includefrom)\*?
      \s*+\{(?P<folder>[^{}]*+)\}\s*+\{(?P<imported>[^{}]*+)\}
    | \\.
    """,
    re.VERBOSE | re.DOTALL,
)
_BEGIN = re.compile(r"\\begin\s*\{document\}")
_USES_KB = re.compile(rb"\\kb(?:value|table|claim|appendix)|kb-values")


class _Inclusion(NamedTuple):
    name: str
    """With its ending, if it is a package or a class."""
    folder: str
    """From where it and its own inclusions are found."""
    place: Place
    may_be_absent: bool
    in_preamble: bool


def read_latex(tree: Tree, main: str, named_at: Place) -> Manuscript:
    home = posixpath.dirname(main)
    manuscript = Manuscript(main, values_file=posixpath.join(home, VALUES_FILE))
    pending = [(main, _Inclusion(main, home, named_at, may_be_absent=False, in_preamble=False))]
    seen, unfollowed = set[str](), []
    while pending:
        file, included = pending.pop()
        if tree.canonical(file) in seen:
            continue
        seen.add(tree.canonical(file))
        if len(seen) > MOST_FILES:
            message = f"{main} includes over {MOST_FILES:,} files"
            manuscript.faults.append(UNREADABLE.at(named_at, message, "split the manuscript"))
            break
        if not (document := read_document(tree, file, included.place, manuscript.faults)):
            continue
        manuscript.pages.append(page := _page(document))
        for inclusion in reversed(list(_inclusions(page, home, included))):
            if re.search(r"[\\#]", inclusion.name):
                unfollowed.append(inclusion)
            elif path := _followed(tree, manuscript, inclusion):
                pending.append((path, inclusion))
    manuscript.faults += _unfollowed(tree, home, unfollowed, seen) if unfollowed else ()
    return manuscript


def documents_in(tree: Tree, folder: str, known: set[str]) -> Iterator[Manuscript]:
    """One for each main file in the folder itself, except the `known` ones."""
    for name in tree.names_in(folder) if tree.in_repository(folder) else ():
        file = posixpath.join(folder, name)
        if not name.endswith(".tex") or file in known:
            continue
        document = read_document(tree, file, Place(file), [])
        if document and _BEGIN.search(uncommented(document.text)):
            yield read_latex(tree, file, Place(file))


def _page(document: Document) -> Page:
    page = Page(document, uncommented(document.text))
    arguments = Arguments(page.source)
    read_prose(page, arguments)
    page.uses = list(_uses(page, arguments))
    return page


def _inclusions(page: Page, home: str, included: _Inclusion) -> Iterator[_Inclusion]:
    begin = _BEGIN.search(page.source)
    for match in _INCLUSION.finditer(page.source):
        name = (match["name"] or match["bare"] or match["imported"] or "").strip().strip('"')
        if not name:
            continue
        names, folder = [name], included.folder
        if match["imported"]:
            folder = posixpath.join(folder if match["sub"] else home, match["folder"])
        elif match["subfile"]:
            names, folder = [posixpath.basename(name)], posixpath.join(folder, posixpath.dirname(name))
        elif match["package"]:
            ending = ".cls" if match["class"] else ".sty"
            names = [each.strip() + ending for each in name.split(",") if not re.search(r"[\\#]", each)]
        in_preamble = included.in_preamble or bool(begin and match.start() < begin.start())
        # In the preamble, a file that isn't here is one of TeX's own.
        may_be_absent = in_preamble or bool(match["optional"] or match["package"])
        place = page.place(Range(*match.span()))
        yield from (_Inclusion(each, folder, place, may_be_absent, in_preamble) for each in names)


def _followed(tree: Tree, manuscript: Manuscript, inclusion: _Inclusion) -> str:
    """The file that TeX would read, if kb should read it too."""
    name = inclusion.name
    candidates = [
        posixpath.normpath(posixpath.join(start, each))
        for start in (inclusion.folder, posixpath.dirname(manuscript.main))
        for each in ([name] if name.endswith((".tex", ".sty", ".cls")) else [f"{name}.tex", name])
    ]
    # The values file is absent before the first sync.
    present = (
        each
        for each in candidates
        if each == manuscript.values_file or (tree.in_repository(each) and tree.exists(each))
    )
    path = next(present, "")
    if path == manuscript.values_file:
        manuscript.loads_values = True
    elif posixpath.basename(candidates[0]) == VALUES_FILE:
        hint = f"kb keeps only {manuscript.values_file} current. Include that one"
        message = f"{path or name} is another copy of the values"
        manuscript.faults.append(UNREADABLE.at(inclusion.place, message, hint))
    elif not path:
        return "" if inclusion.may_be_absent else candidates[0]
    elif not path.endswith((".sty", ".cls")) or _USES_KB.search(tree.read(path)):
        return path
    return ""


def _unfollowed(tree: Tree, home: str, inclusions: list[_Inclusion], seen: set[str]) -> Iterator[Finding]:
    """It is an error if the file may be one with marks, because nothing checks these."""
    unread = (
        file
        for file in tree.walk(home)
        if file.endswith(".tex") and posixpath.basename(file) != VALUES_FILE
        if tree.canonical(file) not in seen and tree.contains(file) and tree.exists(file)
    )
    marked = next((file for file in unread if _USES_KB.search(tree.read(file))), "")
    for name, _, place, *_ in inclusions:
        message, hint = f"kb can't tell which file {name} is", "write the file's name out"
        if marked:
            yield UNREADABLE.at(place, f"{message}, and the marks in {marked} are not checked", hint)
        else:
            yield INPUT_NOT_FOLLOWED.at(place, message, f"{hint}, so that kb checks it too")


def _uses(page: Page, arguments: Arguments) -> Iterator[Use]:
    for match in _MARK.finditer(page.source):
        if not (kind := match[1]):
            continue
        count, usage = _USAGE[kind]
        options, groups, end = arguments.after(match.end(), count)
        at = Range(match.start(), end)
        typed = [re.sub(r"\s+", " ", each.of(page.source)) for each in groups[: 1 if kind == "claim" else 2]]
        form = options[0].of(page.source) if options and count else ""
        if len(groups) < count:
            hint = f"write {usage}. In a format, a per cent sign is \\%"
            page.faults.append(UNREADABLE.at(page.place(at), f"{match[0]} lacks an argument", hint))
        elif re.search(r"\\[A-Za-z]|(?<!\\)#|[{}]|\^\^", "".join((*typed, form))):
            hint = f"write it out, as in {usage}. A macro of yours may stand for all of that"
            page.faults.append(
                UNREADABLE.at(page.place(at), f"kb can't expand the arguments of {match[0]}", hint)
            )
        else:
            card, name = (*typed, "", "")[:2]
            cites = Citation(*(re.sub(r"\\(.)", r"\1", each).strip() for each in (card, name, form)))
            body = groups[1] if kind == "claim" else Range(at.start, at.start)
            yield Use(kind, cites, at, body, f"{kind}:{card}:{name}:{form}")  # type: ignore[arg-type]
