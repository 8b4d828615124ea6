"""A check with a general method, run through the command line."""

from tests.support import CHECK, CLAIM


def csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def write(base, method, params, table=None, more="", data="data/results.csv"):
    if table:
        base.write(data, table)
    fields = f"method: {method}\ndata: {data}\nparams: {{{params}}}\n{more}"
    base.card(CHECK, f"verifies: {CLAIM}\nbasis: reanalysis\n{fields}")


def run(base, *arguments, **options):
    """The run's record."""
    write(base, *arguments, **options)
    return base.json("run", CHECK)["runs"][0]


def error(base, *arguments, **options):
    found = run(base, *arguments, **options)
    assert found["outcome"] == "error"
    return found["reasons"][0]
