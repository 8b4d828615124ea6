"""The utility report as data, and as Markdown."""

import re
from collections.abc import Iterable
from typing import TypedDict

Cell = str | float | bool | None


class Grid(TypedDict):
    title: str
    columns: list[str]
    rows: list[list[Cell]]


class Section(TypedDict):
    """Notes come before tables. All text is plain, never markup."""

    id: str
    title: str
    notes: list[str]
    tables: list[Grid]


class Report(TypedDict):
    front: Section
    parts: list[Section]


def report_markdown(report: Report) -> str:
    """The report of a `data-utility` run, as Markdown. Labels and paths are escaped, so they stay text.

    Parameters
    ----------
    report : dict
        `run["values"]["report"]`, where `run` is an entry of `runs` from `kb run --json`.

    Returns
    -------
    str

    Raises
    ------
    ValueError
        If `report` is not a dict with the keys "front" and "parts".

    Examples
    --------
    >>> from kb.methods.utility.report import report_markdown
    >>> front = {"id": "front", "title": "Utility", "notes": ["U is 75."], "tables": []}
    >>> report_markdown({"front": front, "parts": []}).splitlines()
    ['# Utility', '', 'U is 75.']
    """
    if not isinstance(report, dict) or not {"front", "parts"} <= report.keys():
        raise ValueError('give the report of a data-utility run: run["values"]["report"]')
    blocks = []
    for number, section in enumerate([report["front"], *report["parts"]]):
        blocks.append(f"{f'## {number}.' if number else '#'} {_text(section['title'])}")
        blocks += [_text(note) for note in section["notes"]]
        for grid in section["tables"]:
            lines = [_row(grid["columns"]), "|---" * len(grid["columns"]) + "|", *map(_row, grid["rows"])]
            blocks += [f"**{_text(grid['title'])}**", "\n".join(lines)]
    return "\n\n".join(blocks) + "\n"


def _row(cells: Iterable[Cell]) -> str:
    return f"| {' | '.join(map(_text, cells))} |"


def _text(cell: Cell) -> str:
    if cell is None:
        return "no value"
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return f"{cell:.8g}"
    return re.sub(r"[\\`*_\[\]<>|&~$#{}]", r"\\\g<0>", " ".join(str(cell).split()))
