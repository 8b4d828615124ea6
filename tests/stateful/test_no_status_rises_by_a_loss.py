"""Random walks that rename, supersede, copy, hide, lapse and merge, on real git histories.

Two things must hold after each step:

- No step other than new evidence, a sign-off or a stated reason raises a status without a new finding.
- No claim passes while a failure of it, of what it was copied from, or of what it assumes, has no reason.

No step ever brings more data, and no edit goes back to an earlier text. So only a reason answers a failure.
"""

import itertools
import random
import subprocess
from collections import Counter

import pytest
import yaml

import kb
from tests.support import AUTHOR, REVIEWER, Base

RANKS = {"untested": 1, "reported": 2, "consistent": 3, "supported": 4}
"""Every other status holds a claim back, and ranks below these."""
FAMILIES = ("premise", "dependent", "disputed", "rival")
"""A family is a claim with its renamed forms, copies and successors."""
COSTS = [1, 2, 3, 4, 5, 20]
"""The worse half has a mean of 9.7, and of 4.5 without the last. The control costs 100."""


class Walk:
    def __init__(self, root, rng, reached):
        self.base, self.rng, self.reached = Base.create(root), rng, reached
        self.count = itertools.count(1)
        self.unexplained = {}
        """For each failure, by its file: the family that it was recorded against."""
        gates = {"G2": {"kind": "CFL"}}
        config = {"format": 1, "reviewers": [{"id": REVIEWER, "kind": "human"}], "gates": gates}
        self.base.write("kb.yaml", yaml.safe_dump(config))
        for family in FAMILIES:
            assumes = {"assumes": ["CLM-premise"]} if family == "dependent" else {}
            self.put(f"CLM-{family}", statement=f"The tail of {family} is small.", **assumes)
            self.write_costs(family, COSTS)
            self.put(f"VER-{family}", **self.check_of(f"CLM-{family}", 15))
        self.put("PPR-r", version="v1")
        observation = {"id": "OB-1", "statement": "It was large."}
        formalization = {"source": "PPR-r", "source_version": "v1", "overview": "A replication."}
        self.put("FRM-r", authors=[AUTHOR], observations=[observation], **formalization)
        self.put("CLM-other", statement="Something else is the case.")
        self.put("CFL-x", between=["CLM-rival", "CLM-other"], statement="Not both.")
        self.sign()
        self.base.kb("project", "FRM-r", code=0)
        self.change("EVI-r-OB-1", contradicts=["CLM-disputed"])
        self.run()
        self.tighten("VER-premise")
        self.base.commit()

    # The files.

    def put(self, card, **fields):
        self.base.write(f"cards/{card}.yaml", yaml.safe_dump({"id": card, "title": card, **fields}))

    def get(self, card):
        return yaml.safe_load(self.base.read(f"cards/{card}.yaml"))

    def change(self, card, **fields):
        self.base.write(f"cards/{card}.yaml", yaml.safe_dump(self.get(card) | fields))

    def cards(self, *kinds):
        files = sorted((self.base.root / "cards").glob("*.yaml"))
        return [file.stem for file in files if file.stem[:3] in kinds and file.stem != "CLM-other"]

    def pick(self, *kinds):
        return self.rng.choice(self.cards(*kinds))

    def new_id(self, card):
        return f"{card[:3]}-{family_of(card)}-{next(self.count)}"

    def write_costs(self, family, costs):
        rows = [f"ours,{cost},{next(self.count)}\nbad,100,0\n" for cost in costs]
        self.base.write(f"data/{family}.csv", "policy,cost,stamp\n" + "".join(rows))

    def check_of(self, claim, limit):
        return {
            "verifies": [claim],
            "basis": "reanalysis",
            "method": "cvar",
            "descriptive": True,
            "data": f"data/{family_of(claim)}.csv",
            "where": {"policy": "ours"},
            "params": {"column": "cost", "confidence": 0.5, "min_tail": 1, "resamples": 100},
            "expect": {"cvar": {"max": limit + next(self.count) / 1000}},
            "control": {"where": {"policy": "bad"}},
        }

    # Steps that may raise a status.

    def run(self):
        before = set(self.base.records("runs"))
        self.base.kb("run", "--stale")
        for file in set(self.base.records("runs")) - before:
            record = yaml.safe_load(file.read_text())["record"]
            if record["outcome"] == "fails":
                self.unexplained[file] = family_of(record["check"]["verifies"][0])

    def sign(self):
        for gate, kind in (("G1", "FRM"), ("G2", "CFL")):
            for card in self.cards(kind):
                self.base.kb("sign", gate, card, "--yes")

    def give_a_reason(self):
        check = self.pick("VER")
        self.loosen(check)
        self.change(check, reason=f"The limit was misread, take {next(self.count)}.")
        family = family_of(self.get(check)["verifies"][0])
        self.unexplained = {file: of for file, of in self.unexplained.items() if of != family}
        self.run()

    def resolve(self):
        for card in self.cards("CFL"):
            self.change(card, resolution=f"They differ, take {next(self.count)}.")
        self.sign()

    def tighten(self, check=None):
        self.change(check or self.pick("VER"), expect={"cvar": {"max": 6 + next(self.count) / 1000}})
        self.run()

    # Steps that must not.

    def loosen(self, check=None):
        self.change(check or self.pick("VER"), expect={"cvar": {"max": 15 + next(self.count) / 1000}})

    def trim(self):
        family = self.rng.choice(FAMILIES)
        if "ours,20" in self.base.read(f"data/{family}.csv"):
            self.write_costs(family, COSTS[:-1])

    def give_no_reason(self):
        self.loosen(check := self.pick("VER"))
        self.change(check, reason=self.rng.choice([".", "TODO", "x"]))

    def rename(self):
        card = self.pick("CLM", "VER")
        self.base.kb("rename", card, self.new_id(card), "--yes")

    def copy(self, **changes):
        """With a check that is easier to meet: its own, or the old claim's."""
        old = self.pick("CLM")
        new, fields = self.new_id(old), self.get(old)
        kept = {name: fields[name] for name in ("statement", "assumes") if name in fields}
        self.put(new, **kept | changes)
        checks = [check for check in self.cards("VER") if self.get(check)["verifies"] == [old]]
        if checks and self.rng.random() < 0.5:
            self.change(checks[0], **self.check_of(new, 15))
        else:
            self.put(self.new_id(f"VER-{family_of(old)}"), **self.check_of(new, 15))
        return old, new

    def supersede(self):
        old, new = self.copy(statement=f"The tail is rather small, take {next(self.count)}.")
        if "superseded_by" in self.get(old):
            self.change(new, statement=self.get(old)["statement"])
        else:
            self.change(old, superseded_by=new)

    def amend_with_something_else(self):
        check, why = self.pick("VER"), {"reason": "Another matter came up.", "impact": "None of them."}
        fields = self.check_of("CLM-rival", 15) | {"verifies": ["CLM-other"]}
        self.base.write(
            f"cards/aside/VER-{(number := next(self.count))}.yaml",
            yaml.safe_dump({"id": f"VER-aside-{number}", "title": "Aside", "amends": check, **fields, **why}),
        )

    def lapse(self):
        self.change(self.pick("PPR", "FRM", "CFL"), title=f"A typo mended, take {next(self.count)}")

    def make_a_stub(self):
        self.change(self.pick("EVI", "CFL", "VER"), stub=True)

    def hide(self):
        root, number = self.base.root, next(self.count)
        files = [root / f"cards/{card}.yaml" for card in self.cards("EVI", "CFL")] + sorted(self.unexplained)
        if not (files := [file for file in files if file.is_file()]):
            return
        file, how = self.rng.choice(files), self.rng.choice(["link", "dot", "ending", "delete"])
        if how == "link":
            (root / f"away-{number}").mkdir()
            file.rename(root / f"away-{number}" / file.name)
            (file.parent / f"team-{number}").symlink_to(root / f"away-{number}")
        elif how == "delete":
            file.unlink()
        else:
            file.rename(file.with_name(f".{file.name}") if how == "dot" else file.with_suffix(".txt"))

    def merge(self):
        """A branch that forked some steps ago, and so may know nothing of a failure."""
        commits = self.base.git("log", "--first-parent", "-4", "--format=%H").split()
        self.base.git("checkout", "-q", "--detach", self.rng.choice(commits))
        self.rng.choice([self.loosen, self.copy, self.rename, self.lapse, self.supersede])()
        branch = self.base.commit()
        self.base.git("checkout", "-q", "main")
        merging = ["git", "merge", "-q", "--no-ff", "--no-commit", branch]
        if subprocess.run(merging, cwd=self.base.root, capture_output=True).returncode:
            self.base.git("merge", "--abort")
        else:
            self.reached["merged"] += 1

    # What must hold.

    def statuses(self):
        base = kb.open(self.base.root)
        return {card: base.state(card).status for card in self.cards("CLM")}

    def findings(self):
        found = self.base.findings("--base", "HEAD")
        return {(each["severity"], each["rule"], each["card"], each["message"]) for each in found}

    def step(self):
        gains = [self.run, self.run, self.sign, self.give_a_reason, self.resolve, self.tighten]
        losses = [self.loosen, self.trim, self.give_no_reason, self.rename, self.copy, self.supersede]
        losses += [self.amend_with_something_else, self.lapse, self.make_a_stub, self.hide, self.merge]
        action = self.rng.choice(gains if self.rng.random() < 0.4 else losses)
        print(action.__name__)
        before, known = self.statuses(), self.findings()
        action()
        after, new = self.statuses(), self.findings() - known
        # A new ID starts from the best that its family had.
        best = {
            family: max(rank(s) for c, s in before.items() if family_of(c) == family) for family in FAMILIES
        }
        had = {claim: rank(before[claim]) if claim in before else best[family_of(claim)] for claim in after}
        risen = [
            claim
            for claim, status in after.items()
            if rank(status) > had[claim] and not is_fresh(claim, before, status)
        ]
        assert action in gains or not risen or new, (risen, before, after)
        self.reached.update([action.__name__, *after.values()])
        if action != self.lapse and any(severity == "error" for severity, *_ in new):
            # CI would stop this change.
            self.base.git("reset", "-q", "--hard")
            self.base.git("clean", "-qfd")
            self.reached["stopped"] += 1
        self.base.commit()
        self.no_unexplained_failure_is_passed()

    def no_unexplained_failure_is_passed(self):
        held = set(self.unexplained.values())
        for claim, status in self.statuses().items():
            assumed = {family_of(premise) for premise in self.get(claim).get("assumes", ())}
            if held & {family_of(claim), *assumed}:
                assert status not in ("supported", "consistent"), kb.open(self.base.root).state(claim)
                self.reached["held"] += 1


def family_of(card):
    return card.split("-")[1]


def rank(status):
    return RANKS.get(status, 0)


def is_fresh(claim, before, status):
    """A new claim on which nothing has run is `untested`, whatever keeps its original from passing."""
    return claim not in before and status == "untested"


@pytest.mark.parametrize("seeds", [range(3), range(3, 6)])
def test_no_status_rises_by_a_loss(tmp_path, seeds):
    reached = Counter()
    for seed in seeds:
        print("seed", seed)
        (tmp_path / str(seed)).mkdir()
        walk = Walk(tmp_path / str(seed), random.Random(seed), reached)
        for _ in range(25):
            walk.step()
    steps = {"rename", "supersede", "copy", "hide", "lapse", "merged", "stopped", "held"}
    assert steps | {"supported", "contested", "contradicted", "inconclusive"} <= set(reached), reached
