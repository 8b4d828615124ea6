"""One seeded corpus, as plain items and as a knowledge base in which every formalization is signed.

Each source has ten items: a PPR, an FRM with two axioms and two arguments, a CPT, two CLM and an EVI. Each
has about 400 characters of text and two links. The `checked` variant adds a theorem, its projected claim and
a check with a recorded run. Both have one page of the owner's.
"""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from kb.app.project import write_projection
from kb.app.review import Reviewing
from kb.checks import runner
from kb.library import Library
from kb.model.records import Result
from kb.store import ledger
from kb.store.tree import WorkTree

REVIEWER = "benchmark@example.org"
TEXT_LENGTH = 400
OWN_PAGE = "site/notes.md"

_WORDS = """policy critic shield tail cost budget scene depth vocabulary trajectory scorer baseline
control seed interval estimate bias variance contract belief sensor planner constraint multiplier
episode return the of a in under with that is for when every each
bounds exceeds matches lowers holds fails""".split()  # noqa: SIM905
_TEXT_FIELDS = {"PPR": "notes", "FRM": "overview", "CPT": "definition", "VER": "notes"}
_SECTIONS = {"AX": "axioms", "TH": "theorems", "AR": "arguments"}


class Item(NamedTuple):
    id: str
    title: str
    text: str
    links: dict[str, list[str]]

    @property
    def kind(self) -> str:
        return self.id.rpartition("/")[2].partition("-")[0]


def items_of(sources: int, *, checked: bool = False) -> Iterator[Item]:
    rng = random.Random(0)
    for n in range(sources):
        ppr, frm, cpt = f"PPR-s{n}", f"FRM-s{n}", f"CPT-s{n}"
        other, earlier = rng.randrange(sources), [f"CPT-s{n // 10}"] * (n > 0)
        links: dict[str, dict[str, list[str]]] = {
            ppr: {"about": [cpt, f"CPT-s{other}"]},
            cpt: {"broader": earlier, "about": [f"PPR-s{other}"]},
            frm: {"source": [ppr], "concepts": [cpt]},
            f"{frm}/AX-1": {"about": [cpt, ppr]},
            f"{frm}/AX-2": {"about": [cpt, f"FRM-s{other}/AX-1"]},
            f"{frm}/AR-1": {"premises": [f"{frm}/AX-1", f"{frm}/AX-2"]},
            f"{frm}/AR-2": {"premises": [f"{frm}/AX-2"], "about": [f"{frm}/AR-1"]},
            f"CLM-s{n}-a": {"assumes": [f"{frm}/AX-1"], "concepts": [cpt]},
            f"CLM-s{n}-b": {"assumes": [f"CLM-s{n}-a"], "concepts": [f"CPT-s{other}"]},
            f"EVI-s{n}": {"source": [ppr], "supports": [f"CLM-s{n}-a"]},
        }
        if checked:
            links[f"{frm}/AR-1"]["concludes"] = [f"{frm}/TH-1"]
            links |= {f"{frm}/TH-1": {}, f"VER-s{n}": {"verifies": [f"{frm}/TH-1"]}}
        for name, targets in links.items():
            yield Item(name, " ".join(rng.choices(_WORDS, k=5)).capitalize(), _text(rng), targets)


def _text(rng: random.Random) -> str:
    """One text in five has a formula, and one in five some Chinese."""
    words = rng.choice([[rf"Let $\alpha_{{{rng.randrange(999)}}} \le \beta$."], ["词表的代价。"], [], [], []])
    while sum(map(len, words)) + len(words) < TEXT_LENGTH - 20:
        words.append(" ".join(rng.choices(_WORDS, k=6)).capitalize() + ".")
    return " ".join(words)


def write(root: Path, items: int, *, checked: bool = False) -> None:
    """A knowledge base of about this many items, inline parts and projected claims counted."""
    cards: dict[str, dict[str, Any]] = {}
    for item in items_of(items // (13 if checked else 10), checked=checked):
        owner, _, part = item.id.partition("/")
        fields: dict[str, Any] = {"id": part or owner, "title": item.title}
        fields[_TEXT_FIELDS.get(item.kind, "statement")] = item.text
        for name, targets in item.links.items():
            short = [target.removeprefix(f"{owner}/") for target in targets]
            fields |= {name: short[0] if name == "source" else short} if short else {}
        if part:
            cards[owner].setdefault(_SECTIONS[item.kind], []).append(fields)
        else:
            cards[owner] = fields | further_fields(item.kind)
    write_cards(root, cards.values())
    (root / OWN_PAGE).parent.mkdir()
    (root / OWN_PAGE).write_text(
        "# Notes\n\nStart at [[CPT-s0]], where $\\alpha \\le \\beta$, or [at home](index.md).\n"
    )
    sign_all(root)
    if checked:
        project_and_run(root)


def write_cards(root: Path, cards: Iterable[dict[str, Any]]) -> None:
    """With kb.yaml. Cards whose slugs start alike share a folder."""
    for fields in cards:
        file = root / "cards" / fields["id"].split("-")[1] / f"{fields['id']}.yaml"
        file.parent.mkdir(parents=True, exist_ok=True)
        text = yaml.dump(fields, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True, width=110)
        file.write_text(text, encoding="utf-8")
    (root / "kb.yaml").write_text(f"format: 1\nreviewers:\n  - {{id: {REVIEWER}, kind: human}}\n")


def further_fields(kind: str) -> dict[str, Any]:
    check = {
        "basis": "synthetic",
        "method": "cvar",
        "data": "data/costs.csv",
        "expect": {"cvar": {"max": 99}},
    }
    params = {"column": "cost", "confidence": 0.5, "resamples": 100}
    further: dict[str, dict[str, Any]] = {
        "FRM": {"authors": ["author@example.org"], "source_version": "v1"},
        "VER": {**check, "params": params, "control": {"params": {"column": "worse"}}},
    }
    return further.get(kind, {})


def sign_all(root: Path) -> None:
    """As `kb sign` would, but from one reading."""
    tree = WorkTree(root)
    base = Library(tree)
    for state in base.gates.every():
        Reviewing(tree, base, state, base.config.reviewers[0], "signed").record()


def project_and_run(root: Path, attempts: int = 1) -> None:
    (root / "data").mkdir(exist_ok=True)
    (root / "data/costs.csv").write_text("cost,worse\n" + "".join(f"{n % 23},{n + 99}\n" for n in range(80)))
    tree = WorkTree(root)
    base, first = Library(tree), None
    for state in list(base.gates.every()):
        write_projection(tree, base, state.card)
    for plan in filter(None, map(base.plans.of, base.graph.cards)):
        job = runner.prepare(plan, base.graph, base.ledger, base.histories, base.freezes, "")
        # The checks differ only in what they verify, so one execution gives every result.
        first = first or runner.execute(tree, job, lambda *_: None)
        result = Result(**{name: getattr(first, name) for name in Result.model_fields})
        for _ in range(attempts):
            ledger.append(
                tree, runner.record(job, result, control=first.control, figure=first.figure, rows=first.rows)
            )
