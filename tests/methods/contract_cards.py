"""Runs a contract method on a card, as a user would."""

import json

from tests.support import CHECK, CLAIM


def write_check(base, method, params, columns=None):
    if columns is not None:
        rows = [columns, *zip(*columns.values(), strict=True)]
        base.write("data/log.csv", "".join(",".join(map(str, row)) + "\n" for row in rows))
    data = "" if method == "declared-loss" else "data: data/log.csv\n"
    base.card(CHECK, f"verifies: {CLAIM}\nbasis: reanalysis\nmethod: {method}\n{data}params: {{{params}}}")


def run(base, method, params, columns=None):
    write_check(base, method, params, columns)
    result = base.json("run", CHECK)["runs"][0]
    return result | {"why": "\n".join(result["reasons"])}


def conditions(base):
    """Those of the only run in the ledger."""
    (record,) = base.records("runs")
    return json.loads(record.read_text(encoding="utf-8"))["record"]["conditions"]


def lint(base, method, params):
    write_check(base, method, params, {"x": [1]})
    return json.dumps(base.findings(), ensure_ascii=False)


def faulty(columns, column):
    """The table with no rows, a NaN, an empty cell and a repeated row."""
    lists = {name: list(values) for name, values in columns.items()}
    yield {name: [] for name in lists}
    yield lists | {column: ["NaN", *lists[column][1:]]}
    yield lists | {column: ["", *lists[column][1:]]}
    yield {name: [*values, values[0]] for name, values in lists.items()}
