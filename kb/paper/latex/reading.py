"""A LaTeX manuscript: its main file, all that this includes, and the marks in them."""

import posixpath
import re
from collections.abc import Iterator

from kb.model.citations import Citation
from kb.model.findings import Level, Place, Rule
from kb.paper.files import read_document
from kb.paper.latex.prose import read_prose
from kb.paper.latex.source import Arguments, uncommented
from kb.paper.manuscript import UNREADABLE, Manuscript, Page, Range, Use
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
    r"""\\(?P<command>input|include|subfile|InputIfFileExists|usepackage)
      \s*+(?:\[[^\]]*+\])?\{(?P<name>[^{}]*+)\}
    | \\input\s++(?P<bare>[^\s{}\\]++)
    | \\(?P<sub>sub)?(?:import|inputfrom|includefrom)\*?
      \s*+\{(?P<folder>[^{}]*+)\}\s*+\{(?P<imported>[^{}]*+)\}
    | \\.
    """,
    re.VERBOSE | re.DOTALL,
)
_BEGIN = re.compile(r"\\begin\s*\{document\}")


def read_latex(tree: Tree, main: str, named_at: Place) -> Manuscript:
    home = posixpath.dirname(main)
    manuscript = Manuscript(main, values_file=posixpath.join(home, VALUES_FILE))
    pending, seen = [(main, home, named_at, False)], {tree.canonical(main)}
    while pending:
        file, folder, place, in_preamble = pending.pop()
        if not (document := read_document(tree, file, place, manuscript.faults)):
            continue
        page = Page(document, uncommented(document.text))
        arguments = Arguments(page.source)
        read_prose(page, arguments)
        page.uses = list(_uses(page, arguments))
        manuscript.pages.append(page)
        begin, found = _BEGIN.search(page.source), []
        for match, name, within in _inclusions(page, home, folder):
            early = in_preamble or bool(begin and match.start() < begin.start())
            place = page.place(Range(*match.span()))
            candidates = [
                posixpath.normpath(posixpath.join(start, name + ending))
                for start in (within, home)
                for ending in ((".sty",) if match["command"] == "usepackage" else (".tex", ""))
            ]
            path = next(filter(tree.exists, filter(tree.in_repository, candidates)), "")
            if manuscript.values_file in candidates:
                manuscript.loads_values = True
            elif re.search(r"[\\#]", name):
                hint = "write the file's name out, so that kb checks it too"
                page.faults.append(INPUT_NOT_FOLLOWED.at(place, f"kb can't tell which file {name} is", hint))
            elif posixpath.basename(candidates[0]) == VALUES_FILE:
                hint = f"kb keeps only {manuscript.values_file} current. Include that one"
                page.faults.append(UNREADABLE.at(place, f"{name} is another copy of the values", hint))
            elif path.endswith(".sty") and b"\\kb" not in tree.read(path):
                continue
            # In the preamble, a file that isn't here is one of TeX's own.
            elif path or not (early or match["command"] in ("InputIfFileExists", "usepackage")):
                path = path or candidates[1 if name.endswith(".tex") else 0]
                if tree.canonical(path) not in seen:
                    seen.add(tree.canonical(path))
                    found.append((path, within, place, early))
        if len(seen) > MOST_FILES:
            message = f"{main} includes over {MOST_FILES:,} files"
            manuscript.faults.append(UNREADABLE.at(named_at, message, "split the manuscript"))
            break
        pending += reversed(found)
    return manuscript


def _inclusions(page: Page, home: str, folder: str) -> Iterator[tuple[re.Match[str], str, str]]:
    """Each name, with the folder from which it and its own inclusions are found."""
    for match in _INCLUSION.finditer(page.source):
        if match["imported"]:
            yield (
                match,
                match["imported"].strip(),
                posixpath.join(folder if match["sub"] else home, match["folder"]),
            )
        elif match["command"] == "usepackage":
            yield from (
                (match, name.strip(), folder) for name in match["name"].split(",") if "\\" not in name
            )
        elif name := (match["name"] or match["bare"] or "").strip().strip('"'):
            if match["command"] == "subfile":
                yield match, posixpath.basename(name), posixpath.join(folder, posixpath.dirname(name))
            else:
                yield match, name, folder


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
