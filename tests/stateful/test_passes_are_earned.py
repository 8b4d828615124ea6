"""Random walks of edits, reviews, projections and runs, compared after each step with a model.

The model knows nothing of fingerprints. It numbers the versions that it writes, and remembers which of them
were reviewed and run.
"""

import random
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

import yaml

from tests.support import AUTHOR, FRM, PROJECTED, REVIEWER, THEOREM, Base

SECOND, MODEL, STRANGER = "second@example.org", "assistant@example.org", "stranger@example.org"
PEOPLE = [REVIEWER, SECOND, AUTHOR, MODEL, STRANGER]
DERIVED, OWN = "CLM-derived", "CLM-own"
PASSES = ("consistent", "supported")

# Each thing that can be edited, with how many versions it has. Few versions make undos common.
VERSIONS = dict.fromkeys(
    ["overview", "theorem", "authors", "source", "text", "concept", "broader", "derived", "own", "basis"], 2
) | {"limit": 3, "data": 3}
REVIEWED = ("overview", "theorem", "authors", "source", "text", "concept", "broader")
CHECKED = ("basis", "limit", "data")
CHECKS = {
    "VER-theorem": (THEOREM, (*CHECKED, *REVIEWED)),
    "VER-derived": (DERIVED, (*CHECKED, *REVIEWED, "derived")),
    "VER-own": (OWN, (*CHECKED, "own", "broader")),
}
CHECK_OF = {claim: check for check, (claim, _) in CHECKS.items()} | {PROJECTED: "VER-theorem"}
LIMITS = (10, 20, 6)
COSTS = (5, 8, 15)
"""Every careful episode costs the same, so that is the tail's mean too. The control's episodes cost 100."""


def cards(v):
    formalization = {
        "authors": [AUTHOR, SECOND][: v["authors"] + 1],
        "source": "PPR-paper",
        "source_version": "v1",
        "overview": f"Résumé, 第 {v['overview']} 版",
        "concepts": ["CPT-narrow", "CPT-other"],
        "axioms": [{"id": "AX-1", "statement": "Costs add up."}],
        "theorems": [{"id": "TH-1", "statement": f"The tail is bounded by $b_{v['theorem']}$."}],
        "arguments": [{"id": "AR-1", "premises": ["AX-1"], "concludes": ["TH-1"], "statement": "Sum them."}],
    }
    check = {
        "basis": ("reanalysis", "formula")[v["basis"]],
        "method": "cvar",
        "descriptive": True,
        "data": "data/episodes.csv",
        "where": {"policy": "careful"},
        "params": {"column": "cost", "confidence": 0.5, "min_tail": 2},
        "expect": {"cvar": {"max": LIMITS[v["limit"]]}},
        "control": {"where": {"policy": "reckless"}},
    }
    return {
        FRM: formalization,
        "PPR-paper": {"year": 2024 + v["source"], "version": "v1", "file": "data/paper.txt"},
        "CPT-narrow": {"definition": f"Narrow, take {v['concept']}.", "broader": ["CPT-wide"]},
        "CPT-wide": {"definition": f"Wide, take {v['broader']}."},
        "CPT-other": {"definition": "Never edited."},
        DERIVED: {"statement": f"It follows, take {v['derived']}.", "assumes": [THEOREM]},
        OWN: {"statement": f"Ours alone, take {v['own']}.", "concepts": ["CPT-wide"]},
    } | {name: {"verifies": [claim], **check} for name, (claim, _) in CHECKS.items()}


def spelled(card, style):
    """The same meaning, as another editor or author would save it."""
    if style % 2:
        card = card | {"tags": ["draft"], "notes": "Outside the fingerprint."}
        card |= {"concepts": card["concepts"][::-1]} if "concepts" in card else {}
    text = yaml.safe_dump(card, sort_keys=style == 1, default_flow_style=style == 2, allow_unicode=True)
    if style == 3:
        text = "\ufeff# A comment\n" + unicodedata.normalize("NFD", text)
    return text.replace("\n", "\r\n") if style >= 2 else text


@dataclass(eq=False)
class Record:
    file: Path
    card: str
    versions: tuple
    result: str
    reviewer: str = ""
    by_human: bool = False
    answers: tuple = ()


class Walk:
    def __init__(self, folder, reached):
        self.base = Base.create(Path(mkdtemp(dir=folder)))
        self.reached = reached
        self.now = dict.fromkeys(VERSIONS, 0)
        self.earlier = []
        self.style = 0
        self.kinds = {REVIEWER: "human", SECOND: "human", AUTHOR: "human", MODEL: "model"}
        self.quorum = 1
        self.records = []
        self.damaged = {}
        self.projected = None
        self.save()

    def save(self):
        for name, body in cards(self.now).items():
            self.base.write(f"cards/{name}.yaml", spelled({"id": name, "title": name, **body}, self.style))
        end = "\r\n" if self.style >= 2 else "\n"
        rows = ["policy,cost", *[f"careful,{COSTS[self.now['data']]}", "reckless,100"] * 6]
        self.base.write("data/episodes.csv", end.join(rows) + end)
        self.base.write("data/paper.txt", f"The paper, take {self.now['text']}.{end}")
        reviewers = [{"id": who, "kind": kind} for who, kind in self.kinds.items() if kind]
        config = {"format": 1, "reviewers": reviewers, "gates": {"G1": {"reviewers": self.quorum}}}
        self.base.write("kb.yaml", yaml.safe_dump(config))

    # The model.

    def versions(self, names):
        return tuple(self.now[name] for name in names)

    def is_author(self, who):
        return who == AUTHOR or (who == SECOND and self.now["authors"] == 1)

    def reviews(self, verdict):
        return [
            r
            for r in self.records
            if r.result == verdict and r.by_human and self.kinds.get(r.reviewer) == "human"
        ]

    def is_rejected(self):
        """A rejection stands until its reviewer signs, and comes back with the text that was rejected."""
        now = self.versions(REVIEWED)
        sign_offs = [r for r in self.reviews("signed") if not self.is_author(r.reviewer)]
        return any(
            not any(r in s.answers and (r.versions != now or s.versions == now) for s in sign_offs)
            for r in self.reviews("rejected")
        )

    def is_signed(self):
        signers = {r.reviewer for r in self.reviews("signed") if r.versions == self.versions(REVIEWED)}
        enough = len({who for who in signers if not self.is_author(who)}) >= self.quorum
        return enough and not self.is_rejected() and FRM not in {r.card for r in self.damaged}

    def outcome(self):
        return "meets" if COSTS[self.now["data"]] <= LIMITS[self.now["limit"]] else "fails"

    def new_files(self, folder):
        return set(self.base.records(folder)) - {r.file for r in (*self.records, *self.damaged)}

    # The steps.

    def step(self, rng):
        who, checks = rng.choice(PEOPLE), set(rng.sample(sorted(CHECKS), rng.randint(1, len(CHECKS))))
        steps = [
            (3, self.edit, rng.choice(sorted(VERSIONS)), rng.randint(1, 2)),
            (3, self.revise, rng, rng.choice([CHECKED, sorted(VERSIONS)])),
            (2, self.undo),
            (1, self.reformat, rng.randint(0, 3)),
            (1, self.relist, who, rng.choice(["human", "model", None])),
            (1, self.set_quorum, rng.choice([1, 1, 2])),
            (4, self.review, who, rng.choice(["signed", "rejected"])),
            (1, self.project),
            (2, self.run, checks),
            (1, self.settle),
            (1, self.spoil_record, rng.randint(0, 50), rng.choice(["delete", "cut", "alter"])),
            (1, self.restore),
        ]
        _, action, *arguments = rng.choices(steps, [step[0] for step in steps])[0]
        print(action.__name__, arguments)
        action(*arguments)

    def edit(self, name, step):
        self.earlier.append(dict(self.now))
        self.now[name] = (self.now[name] + min(step, VERSIONS[name] - 1)) % VERSIONS[name]
        self.save()

    def revise(self, rng, names):
        """An edit followed through to new reviews and runs."""
        self.edit(rng.choice(names), rng.randint(1, 2))
        self.every_pass_is_earned_and_granted()
        self.settle()

    def undo(self):
        if self.earlier:
            self.now = self.earlier.pop()
            self.save()

    def reformat(self, style):
        self.style = style
        self.save()

    def relist(self, who, kind):
        self.kinds[who] = kind
        self.save()

    def set_quorum(self, quorum):
        self.quorum = quorum
        self.save()

    def review(self, who, verdict):
        self.base.become(who)
        command = ("sign", "G1", FRM, "--yes") if verdict == "signed" else ("reject", "G1", FRM, "--note=no")
        done, written = self.base.kb(*command), self.new_files("reviews")
        if self.damaged or not self.kinds.get(who) or self.is_author(who):
            assert done.exit_code != 0 and not written, done.output
            self.reached["refused review"] += 1
            return
        assert done.exit_code == 0, done.output
        now, human = self.versions(REVIEWED), self.kinds[who] == "human"
        own = [r for r in self.records if r.reviewer == who]
        # Signing what one has signed already may write nothing.
        assert written or any((r.versions, r.result) == (now, verdict) for r in own), done.output
        answers = tuple(r for r in own if r.result == "rejected")
        self.records += [Record(file, FRM, now, verdict, who, human, answers) for file in written]

    def project(self):
        before, done = self.base.snapshot(), self.base.kb("project", FRM)
        if self.is_signed() and not self.damaged:
            assert done.exit_code == 0, done.output
            self.projected = self.now["theorem"]
        else:
            assert done.exit_code != 0 and self.base.snapshot() == before, done.output

    def run(self, checks):
        done, written = self.base.kb("run", *sorted(checks)), self.new_files("runs")
        if self.damaged:
            assert done.exit_code != 0 and not written, done.output
            return
        assert done.exit_code == (self.outcome() == "fails"), done.output
        assert sorted(file.parent.name for file in written) == sorted(checks)
        for file in written:
            check = file.parent.name
            self.records.append(Record(file, check, self.versions(CHECKS[check][1]), self.outcome()))

    def settle(self):
        """What a group does after a change. Without it, few walks would get as far as a pass."""
        self.restore()
        for who in (REVIEWER, SECOND)[: self.quorum]:
            self.review(who, "signed")
        self.project()
        self.run(set(CHECKS))

    def spoil_record(self, index, how):
        if not self.records:
            return
        record = self.records.pop(index % len(self.records))
        whole = record.file.read_bytes()
        if how == "delete":
            record.file.unlink()
            return
        self.damaged[record] = whole
        altered = whole.replace(b'"date": "2', b'"date": "3')
        record.file.write_bytes(whole[: len(whole) // 2] if how == "cut" else altered)

    def restore(self):
        for record, whole in self.damaged.items():
            record.file.write_bytes(whole)
            self.records.append(record)
        self.damaged = {}

    def every_pass_is_earned_and_granted(self):
        shown = self.base.json("status")["cards"]
        signed, gate = self.is_signed(), shown[FRM]["gates"]["G1"]
        assert (gate == "signed") == signed, shown[FRM]
        assert (gate == "rejected") == self.is_rejected(), shown[FRM]
        assert (PROJECTED in shown) == (self.projected is not None)
        self.reached[gate] += 1
        self.reached["damaged"] += bool(self.damaged)
        for claim in CHECK_OF.keys() & shown.keys():
            status, drifted = shown[claim]["status"], claim == PROJECTED and self.drifted()
            assert (status == "blocked") == (claim != OWN and (drifted or not signed)), shown[claim]
            self.compare_with_runs(claim, shown[claim])
            self.reached[status] += 1
            self.reached[f"projected {status}"] += claim == PROJECTED

    def drifted(self):
        return self.projected != self.now["theorem"]

    def compare_with_runs(self, claim, shown):
        check, status = CHECK_OF[claim], shown["status"]
        runs = [r for r in self.records if r.card == check]
        current = {r.result for r in runs if r.versions == self.versions(CHECKS[check][1])}
        failures = [r for r in runs if r.result == "fails"]
        if status in PASSES:
            assert current == {"meets"} and not self.damaged, shown
            # No check gives a `reason`, so a failure under another basis or limit still holds the claim back.
            assert all(r.versions[:2] == self.versions(CHECKED[:2]) for r in failures), shown
            assert status == ("supported", "consistent")[self.now["basis"]], shown
        elif status != "blocked" and not self.damaged:
            assert current != {"meets"} or failures, shown
            assert (status == "contradicted") == (current == {"fails"}), shown
            assert (status == "stale") == bool(runs and not current), shown


def test_no_walk_earns_a_pass_without_a_current_review_and_run(tmp_path):
    reached = Counter()
    # Plain seeds, because Hypothesis draws other walks whenever the source changes.
    for seed in range(12):
        print("seed", seed)
        rng, walk = random.Random(seed), Walk(tmp_path, reached)
        if seed % 3:
            walk.settle()
        for _ in range(20):
            walk.step(rng)
            walk.every_pass_is_earned_and_granted()
    gates = {"pending", "signed", "outdated", "rejected", "refused review", "damaged"}
    claims = {"blocked", "stale", "contradicted", *PASSES, "projected blocked", "projected supported"}
    assert gates | claims <= set(+reached), reached


def test_each_edit_lapses_what_it_should_and_its_undo_restores_it(tmp_path):
    """The walks may miss one of the things that can be edited. This misses none."""
    walk = Walk(tmp_path, Counter())
    walk.settle()
    for index, name in enumerate(VERSIONS):
        walk.edit(name, 1)
        walk.every_pass_is_earned_and_granted()
        walk.undo()
        walk.reformat(index % 4)
        walk.every_pass_is_earned_and_granted()
        assert walk.base.status(PROJECTED) == "supported"


def test_damaging_a_rejection_does_not_lift_it(tmp_path):
    walk = Walk(tmp_path, Counter())
    walk.settle()
    walk.review(SECOND, "rejected")
    walk.spoil_record(len(walk.records) - 1, "cut")
    walk.every_pass_is_earned_and_granted()
    assert walk.base.status(PROJECTED) == "blocked"
