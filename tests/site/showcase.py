"""The project's library, with all that it lacks for a site to show every template and style."""

import shutil

from tests.exchange import pdfs
from tests.exchange.test_import_pdf import take
from tests.support import FRM, PROJECT, REVIEWER, Base

_SETTINGS = f"""\
  - {{id: {REVIEWER}, name: A reviewer with a long name 审阅人, kind: human}}
kinds:
  QST:
    title: Open research question
    fields:
      text: {{type: prose}}
      answered_by: {{link: CLM, rests_on: true}}
      responsible_investigator: {{type: url}}
"""
_QUESTION = """
text: 夹爪为什么会滑移？Is $\\hat p$ a [[CPT-017]]?
answered_by: CLM-cmdp-mean
responsible_investigator: https://example.org/people/0123456789abcdef0123456789abcdef0123456789abcdef
"""
_QUOTING = """
authors: [drafting-model]
source: PPR-paper
source_version: v1
overview: Slip.
definitions: [{term: rim, text: The edge.}]
axioms:
  - {id: AX-1, statement: 'Slip starts where $r = R$.', quote: Slip starts at the rim. It then moves inwards.}
  - {id: AX-2, statement: There are trials., quote: We ran 13 trials on each of the objects}
  - {id: AX-3, statement: It is tested., quote: "Slip starts at the rim […] We ran 12 trials on each"}
"""
_TABLE = """
authors: [drafting-model]
verifies: [CLM-table]
basis: synthetic
method: estimate
data: data/table.csv
params: {column: score, unit: seed, per: [system, task]}
"""
_EXTENSIONS = "markdown_extensions: [footnotes, pymdownx.details, pymdownx.mark]\n"


def showcase(root, language, primary):
    for folder in ("cards", "data", "ledger", "site"):
        shutil.copytree(PROJECT / folder, root / folder)
    base = Base.create(root)
    settings = (PROJECT / "kb.yaml").read_text("utf-8")
    base.write("kb.yaml", settings.replace("language: en", f"language: {language}") + _SETTINGS)
    base.write(
        "mkdocs.yml", f"copyright: A footer\ntheme: {{palette: {{primary: {primary}}}}}\n{_EXTENSIONS}"
    )
    base.write("site/notes.md", (PROJECT / "tests/site/showcase.md").read_text("utf-8"))
    base.card("QST-slip", _QUESTION)
    _add_a_source(base)
    _add_a_table_of_results(base)
    _freeze_after_a_look(base)
    base.commit()
    base.sign(FRM)
    base.kb("reject", "G1", "FRM-slip", "--note", "The source says 12 trials, not 13.", code=0)
    base.edit(f"cards/gtrs/{FRM}.yaml", "come from different places", "have different causes")
    base.edit("cards/cmdp/VER-cmdp-mean.yaml", "confidence: 0,", "confidence: 0.5,")
    return base


def _freeze_after_a_look(base):
    base.card("PRO-late", "authors: [drafting-model]\nrules: [Six seeds]")
    base.card("VER-late", f"{_TABLE}protocol: PRO-late")
    for card in ("PRO-late", "VER-late"):
        base.kb("freeze", card, code=0)
    base.kb("run", "VER-late")


def _add_a_source(base):
    first = pdfs.page(*pdfs.BODY, "Slip starts at the rim.")
    second = pdfs.page("It then moves inwards.", *pdfs.BODY, "We ran 12 trials on each of the objects.")
    take(base, pdfs.pdf(first, second))
    base.card("FRM-slip", _QUOTING)


def _add_a_table_of_results(base):
    tasks = ("pick_and_place", "open_the_drawer", "stack_three_blocks", "擦桌子")
    rows = (
        f"{system},{task},{seed},{100 * len(system) + seed * len(task)}\n"
        for system in ("behaviour_cloning", "diffusion_policy")
        for task in tasks
        for seed in range(6)
    )
    base.write("data/table.csv", "system,task,seed,score\n" + "".join(rows))
    base.card("CLM-table", "statement: The scores differ.")
    base.card("VER-table", _TABLE)
    base.kb("run", "VER-table")
