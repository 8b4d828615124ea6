"""The code, math and references of a need's reStructuredText or MyST, in kb's Markdown.

All other markup stays as typed. Only Sphinx knows a project's directives and roles.
"""

import re
from collections.abc import Container, Iterator
from textwrap import dedent

from kb.exchange.text import fenced

_CODE = ("code", "code-block", "sourcecode")
_HOLD_PROSE = frozenset(
    {"note", "warning", "tip", "hint", "important", "attention", "caution", "danger", "error"}
    | {"admonition", "seealso", "only", "container", "topic", "dropdown"}
)
_DIRECTIVE = re.compile(r"\.\. +([\w:-]+?) ?::(?: +(.*))?")
_FENCE = re.compile(r"(`{3,}+|~{3,}+)(?:\{([\w-]+)\})? *([^`]*)")
_MARGIN = re.compile(r" *(?:(?:[-*+]|\d+\.|#\.) +)?")
_OPTIONS = re.compile(r"(?::[\w-]+:(?: .*)?(?:\n|\Z))*")
_INLINE = re.compile(
    r"""
      ``.+?``
    | (?::(?P<role>[\w:-]+):|\{(?P<myst>[\w:-]+)\}) `(?P<body>[^`]+)`
    | `(?P<label>[^`<]*)<(?P<address>(?:https?|mailto):[^`>]+)>`__?
    | `[^`]+`
    """,
    re.VERBOSE,
)
_LABELLED = re.compile(r"(.*?) ?<([^<>]+)>")


def markdown(text: str, needs: Container[str], *, is_myst: bool = False) -> str:
    pieces, prose = [], list[str]()
    for piece, is_prose in _pieces(text.expandtabs(4).split("\n"), is_myst):
        if is_prose:
            prose.append(piece)
        else:
            pieces += [inline("\n".join(prose), needs).strip("\n"), piece]
            prose = []
    return "\n\n".join(filter(None, [*pieces, inline("\n".join(prose), needs).strip("\n")]))


def _pieces(lines: list[str], is_myst: bool) -> Iterator[tuple[str, bool]]:
    """Each line of prose as typed, and each other block as Markdown."""
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        margin = len(_MARGIN.findall(line)[0])
        content = line[margin:].rstrip()
        directive, fence = _DIRECTIVE.fullmatch(content), _FENCE.fullmatch(content)
        closings = (n for n in range(at, len(lines)) if fence and lines[n].strip() == fence[1])
        # In reStructuredText, a row of tildes underlines a heading.
        if fence and (is_myst or fence[1][0] == "`") and (end := next(closings, 0)):
            typed, body = lines[at - 1 : end + 1], dedent("\n".join(lines[at:end]))
            yield (_block(fence[2], fence[3], body, typed) if fence[2] else fenced(body, fence[3])), False
            at = end + 1
        elif directive and directive[1] not in _HOLD_PROSE:
            end = _block_end(lines, at, margin)
            body = dedent("\n".join(lines[at:end]))
            yield _block(directive[1], directive[2] or "", body, lines[at - 1 : end]), False
            at = end
        elif is_myst or directive:
            yield line, True
        elif content.endswith("::") and (end := _block_end(lines, at, margin)) > at:
            yield line.rstrip()[:-2].rstrip() if content[-3:-2].strip() == "" else line.rstrip()[:-1], True
            yield fenced(dedent("\n".join(lines[at:end]))), False
            at = end
        elif content.startswith(">>> "):
            end = next((n for n in range(at, len(lines)) if not lines[n].strip()), len(lines))
            yield fenced(dedent("\n".join(lines[at - 1 : end])), "pycon"), False
            at = end
        else:
            yield line, True


def _block_end(lines: list[str], start: int, margin: int) -> int:
    """The end of the lines that are indented beyond `margin`."""
    end = start
    for at in range(start, len(lines)):
        if lines[at][: margin + 1].strip():
            break
        if lines[at].strip():
            end = at + 1
    return end


def _block(directive: str, argument: str, body: str, typed: list[str]) -> str:
    options = _OPTIONS.findall(body)[0]
    body = dedent(body[len(options) :])
    if directive == "math":
        formulas = re.split(r"\n\s*\n", f"{argument}\n{body}".strip())
        block = "\n\n".join(f"$$\n{formula}\n$$" for formula in formulas)
    elif directive in _CODE:
        block = fenced(body, argument)
    else:
        return fenced(dedent("\n".join(typed)))
    return f"{options.strip()}\n\n{block}".lstrip()


def inline(text: str, needs: Container[str]) -> str:
    """A reference to a need becomes `[[name]]` or `[[name|text]]`."""

    def convert(match: re.Match[str]) -> str:
        role, body = match["role"] or match["myst"], " ".join((match["body"] or "").split())
        if match["address"]:
            address = "".join(match["address"].split())
            return f"[{' '.join(match['label'].split()) or address}](<{address}>)"
        if role == "math":
            # To kb, a `$` before a digit is a price.
            return rf"\({body}\)" if text[match.end() : match.end() + 1].isdigit() else f"${body}$"
        if role in ("code", "literal"):
            return f"`{match['body']}`"
        if role == "need":
            label, name = labelled.groups() if (labelled := _LABELLED.fullmatch(body)) else ("", body)
            whole = name if name in needs else name.partition(".")[0]
            if whole in needs and not re.search(r"[\[\]]", label):
                label = label or (name if name != whole else "")
                return f"[[{whole}|{label}]]" if label else f"[[{whole}]]"
        return match[0]

    return _INLINE.sub(convert, text)
