"""Writing and running a check of the user's own."""

import json

from tests.support import CHECK, CHECK_FILE, CLAIM

ROWS = "data: data/episodes.csv\nwhere: {policy: careful}\ncontrol: {where: {policy: reckless}}\n"


def check(base, method, params, more=""):
    head = f"id: {CHECK}\ntitle: T\nverifies: {CLAIM}\nbasis: reanalysis\nmethod: {method}\n"
    base.write(CHECK_FILE, f"{head}params: {json.dumps(params)}\n{more}")


def run(base):
    (result,) = base.json("run")["runs"]
    return result["outcome"], " ".join(result["reasons"])


def unwatched(base):
    """What a run that met says that kb couldn't see."""
    before = base.records("runs")
    assert (found := run(base))[0] == "meets", found
    (new,) = set(base.records("runs")) - set(before)
    return json.loads(new.read_text())["record"].get("unwatched", [])
