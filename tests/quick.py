"""A knowledge base for tests that take milliseconds: cards and records in memory, with made-up results.

Nothing is executed, and neither git nor the command line is involved. Only data and code are files.
"""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from kb.app.review import Reviewing
from kb.checks import runner
from kb.library.library import Contents, Library
from kb.model import ids
from kb.model.config import Config
from kb.model.fingerprint import content_of
from kb.model.partial import partial
from kb.model.records import EDITION, Binding, Entry, Freeze, Result, Review, Run, Unseal, record_digest
from kb.store.cards import CardFile
from kb.store.document import Document
from kb.store.ledger import Ledger
from kb.store.tree import WorkTree

ANN, BO, AUTHOR, MODEL = "ann@example.org", "bo@example.org", "author@example.org", "model@example.org"
START = datetime(2026, 1, 1, tzinfo=UTC)
REASON = "The first limit was a typing error."
CONTROL = {"where": {"policy": "reckless"}}
LOOSER = {"cost": {"max": 25}}


def entry_of(record):
    return Entry(record, "record.json", record_digest(record.model_dump(mode="json")))


def made_up_run(outcome="meets", **fields):
    """A run of VER-a, for a test that needs no library."""
    check = {"id": "VER-a", "verifies": ["CLM-a"], "basis": "reanalysis", "method": "python", "data": "a.csv"}
    usual = {"card": "VER-a", "date": START, "binds": Binding(cards={}), "check": check, "edition": EDITION}
    return Run(type="run", outcome=outcome, method_version="1", **usual | fields)


def made_up_review(reviewer=ANN, verdict="signed", **fields):
    usual = {"card": "FRM-a", "date": START, "binds": Binding(cards={}), "reviewer_kind": "human"}
    return Review(type="review", gate="G1", reviewer=reviewer, verdict=verdict, **usual | fields)


def table(rows, cost=1):
    return "cost\n" + f"{cost}\n" * rows


class Quick:
    """Each record is dated a day after the one before it. The first is of 2026-01-01."""

    def __init__(self, root):
        self.root = root
        self.cards = {}
        self.entries = []
        self.damaged = set()
        self.faulty = set()
        """The cards of whose files only a part could be read."""
        self.reviewers = {each: {"kind": "human"} for each in (ANN, BO, AUTHOR)} | {MODEL: {"kind": "model"}}
        self.gates = {}
        self.baseline = None
        self.settings = {}
        """Any other part of kb.yaml."""

    @property
    def library(self):
        """A new reading."""
        reviewers = [{"id": email, **fields} for email, fields in self.reviewers.items()]
        config = Config(format=1, reviewers=reviewers, gates=self.gates, **self.settings)
        files = {card: self._file(config.card_schema, fields) for card, fields in self.cards.items()}
        contents = Contents(config, files, Ledger(self.entries, self.damaged), [])
        return Library(WorkTree(self.root), self.baseline, contents)

    def _file(self, schema, fields):
        model = schema.kinds[ids.kind_of(fields["id"])]
        card = (partial(model) if fields.get("stub") else model).model_validate(fields)
        document = Document(f"cards/{card.id}.yaml", json.dumps(fields))
        return CardFile(card, document, card.id not in self.faulty)

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, "utf-8")

    def remove(self, path):
        (self.root / path).unlink()

    def card(self, card, **fields):
        self.cards[card] = {"id": card, "title": "A title"}
        self.edit(card, **fields)

    def edit(self, card, **fields):
        """None removes a field."""
        merged = self.cards[card] | fields
        self.cards[card] = {name: value for name, value in merged.items() if value is not None}

    def copy(self, card, new, **fields):
        self.card(new, **self.cards[card] | {"id": new} | fields)

    def move(self, card, new, **fields):
        self.copy(card, new, **fields)
        del self.cards[card]

    def claim(self, card="CLM-a", **fields):
        self.card(card, **{"statement": f"This is what {card} says."} | fields)

    def check(self, card="VER-a", verifies="CLM-a", **fields):
        """A strong check, with check.py as its code and the ten rows of a.csv as its data."""
        for path, text in (("check.py", "def check(data): ..."), ("a.csv", table(10))):
            if not (self.root / path).exists():
                self.write(path, text)
        params = {"function": "check.py:check"} if "method" not in fields else {}
        usual = {"basis": "reanalysis", "method": "python", "data": "a.csv", "control": CONTROL}
        usual |= {"expect": {"cost": {"max": 10}}, "params": params | fields.pop("params", {})}
        self.card(card, verifies=verifies, **usual | fields)

    def source(self):
        self.cards.setdefault("PPR-a", {"id": "PPR-a", "title": "A paper"})
        return "PPR-a"

    def evidence(self, card="EVI-a", **fields):
        self.card(card, **{"statement": "It was seen.", "source": self.source()} | fields)

    def formalization(self, card="FRM-a", **fields):
        theorems = [{"id": "TH-1", "statement": f"This is what {card} proves."}]
        usual = {"authors": [AUTHOR], "source_version": "v1", "overview": "A paper.", "theorems": theorems}
        self.card(card, source=self.source(), **usual | fields)

    def project(self, card="FRM-a", **fields):
        """The first theorem, as a faithful claim."""
        theorem = self.cards[card]["theorems"][0]
        origin = f"{card}/{theorem['id']}"
        self.claim(ids.projected_id(origin), **{"from": origin, "statement": theorem["statement"]} | fields)
        return ids.projected_id(origin)

    def _add(self, record, **fields):
        """`fields` replace those that kb would write, as in a record made by hand or by an older kb."""
        date = START + timedelta(days=len(self.entries))
        self.entries.append(entry_of(record.model_copy(update={"date": date} | fields)))
        return self.entries[-1]

    def job(self, check="VER-a"):
        library = self.library
        plan = library.plans.of(check)
        return runner.prepare(plan, library.graph, library.ledger, library.histories, library.freezes, "")

    def run(self, outcome="meets", check="VER-a", **fields):
        job = self.job(check)
        files = [self.root / path for path in job.plan.tested() if path.endswith(".csv")]
        rows = {
            file.relative_to(self.root).as_posix(): file.read_text().count("\n") - 1
            for file in files
            if file.exists()
        }
        result = Result(outcome=outcome, reasons=["cost is too high"] if outcome == "fails" else [])
        usual = {"rows": {}, "wordings": []} if fields.get("edition") == 1 else {"rows": rows}
        return self._add(runner.record(job, result), **usual | fields)

    def review(self, card="FRM-a", by=ANN, gate="G1", verdict="signed", signature="", **fields):
        library = self.library
        state = library.gates.on(gate, card)
        state = replace(state, gate=state.gate.model_copy(update={"require_signature": False}))
        written = Reviewing(library.tree, library, state, library.config.reviewer(by), verdict).record()
        entry = self._add(written.record, **fields)
        if signature:
            self.entries[-1] = replace(entry, signature=signature, signed=entry.digest.encode())
        return self.entries[-1]

    def freeze(self, card, edition=EDITION, **fields):
        library, holdout = self.library, self.cards[card].get("holdout", [])
        binder = library.binder
        files = binder.files([*holdout, *binder.code_of(card, edition)])
        facts = {
            "binds": Binding(cards=binder.cards([card]), files=files, macros=binder.macros([card])),
            "holdout": holdout,
        }
        content = content_of(library.graph.cards[card].card)
        freeze = Freeze(type="freeze", card=card, date=START, by=ANN, content=content, **facts)
        return self._add(freeze, edition=edition, **fields)

    def unseal(self, card):
        binds = self.library.freezes.standing(card).record.binds
        return self._add(Unseal(type="unseal", card=card, date=START, binds=binds, by=ANN))

    def state(self, card="CLM-a"):
        library = self.library
        assert not library.structural_errors, "they would hold a status down, whatever the test is about"
        return library.state(card)

    def status(self, card="CLM-a"):
        return self.state(card).status

    def reasons(self, card="CLM-a"):
        return [str(reason) for reason in self.state(card).reasons]

    def fates(self, card="CLM-a"):
        """Of each past failure on a claim: what has become of it, and whether it stands."""
        return [(failure.fate, failure.holds) for failure in self.state(card).failures]


@pytest.fixture(name="kb")
def quick(tmp_path):
    """Import it as `quick`, and ask for it as `kb`."""
    return Quick(tmp_path)
