import shutil

import pytest

from tests.support import Base

GAINS = {"ours": [10, 11, 12, 13, 14, 12, 11, 13], "near": [9, -8, 7, -6, 5, -4, 3, 2], "base": [0] * 8}
"""Over `base`, on each of eight tasks. The mean gains are 12 and 1."""
COMPARE = "--data results/{method}/{task}.csv --column reward --by method --unit task --average-over seed"
PREAMBLE = "\\documentclass{article}\n\\input{kb-values}\n\\begin{document}\n"


@pytest.fixture(scope="session")
def _measured(tmp_path_factory):
    base = Base.create(tmp_path_factory.mktemp("lab"))
    base.kb("init", code=0)
    for method, gains in GAINS.items():
        for task, gain in enumerate(gains):
            mean = 100 * task + gain
            base.write(
                f"results/{method}/t{task}.csv", f"seed,reward\n1,{mean - 1}\n2,{mean}\n3,{mean + 1}\n"
            )
    for slug, flags in {
        "wins": "--a ours --b base --claim higher",
        "open": "--a near --b base --claim higher",
        "loses": "--a base --b ours --claim higher",
        "alike": "--a near --b base --claim same --margin 10",
        "simulated": "--a ours --b base --claim higher --basis synthetic",
    }.items():
        base.kb("claim", slug, f"The claim that is called {slug}.", *f"{COMPARE} {flags}".split())
    base.card(
        "VER-table",
        """
        basis: reanalysis
        method: estimate
        data: results/{method}/{task}.csv
        where: {task: [t0, t1]}
        params: {column: reward, per: [method, task]}
        """,
    )
    base.write("map.csv", "map\n0.85651\n")
    base.card("VER-map", "basis: reanalysis\nmethod: value\ndata: map.csv\nparams: {column: map}")
    base.kb("run", "VER-table", "VER-map", code=0)
    return base.root


class Lab(Base):
    def paper(self, file, text):
        """LaTeX gets a preamble unless it has one."""
        if file.endswith(".tex") and "\\documentclass" not in text:
            text = f"{PREAMBLE}{text}\n\\end{{document}}\n"
        self.write(file, text)
        if "papers:" not in self.read("kb.yaml"):
            self.append("kb.yaml", f"papers: [{file}]\n")

    def checked(self, code=None):
        return self.json("paper", "check", code=code)["findings"]

    def found(self, text, file="paper/main.tex"):
        """The findings on a text after a sync."""
        self.paper(file, text)
        self.kb("paper", "sync")
        return self.checked()

    def raise_gain(self):
        """From 12 to 13."""
        self.write("results/ours/t0.csv", "seed,reward\n1,17\n2,18\n3,19\n")

    def odd_table(self, labels):
        self.write("odd.csv", "name,score\n" + "".join(f"{name},{n}\n" for name in labels for n in (1, 2, 4)))
        self.card(
            "VER-odd",
            "basis: reanalysis\nmethod: estimate\ndata: odd.csv\nparams: {column: score, per: name}",
        )
        self.kb("run", "VER-odd", code=0)


@pytest.fixture
def lab(_measured, tmp_path):
    shutil.copytree(_measured, tmp_path / "lab")
    return Lab(tmp_path / "lab")
