"""rename: the text that it changes, what it says first, and what it can't launder."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support import (
    AUTHOR,
    CHECK,
    CHECK_FILE,
    CLAIM,
    CLAIM_FILE,
    FRM,
    FRM_FILE,
    PROJECTED,
    REVIEWER,
    THEOREM,
)


def rename(base, old, new, code=0):
    return base.kb("rename", old, new, "--yes", code=code)


def ledger(base):
    return {name: content for name, content in base.snapshot().items() if name.startswith("ledger")}


@pytest.fixture
def failed(base):
    base.edit(CHECK_FILE, "{max: 10}", "{max: 0}")
    base.kb("run", code=1)
    return base


NOTES = """\
# About CPT-cvar: [[CPT-cvar]] stays in a comment.
id: DIS-notes
title: "尾部 [[CPT-cvar]] 😀 [[CPT-cvar ]]"
about: ['CPT-cvar', CPT-cvar2]  # CPT-cvar
tags: [CPT-cvar]
text: |  # [[CPT-cvar]]
      Not `[[CPT-cvar]]`, $[[CPT-cvar]]$, CPT-cvar or [[CPT-cvar2]], but [[CPT-cvar]].

      ~~~
      [[CPT-cvar]]
      ~~~
notes: 'It''s
  [[CPT-cvar]]'
"""
NOTES_AFTER = """\
# About CPT-cvar: [[CPT-cvar]] stays in a comment.
id: DIS-notes
title: "尾部 [[CPT-tail]] 😀 [[CPT-tail ]]"
about: ['CPT-tail', CPT-cvar2]  # CPT-cvar
tags: [CPT-cvar]
text: |  # [[CPT-cvar]]
      Not `[[CPT-cvar]]`, $[[CPT-cvar]]$, CPT-cvar or [[CPT-cvar2]], but [[CPT-tail]].

      ~~~
      [[CPT-cvar]]
      ~~~
notes: 'It''s
  [[CPT-tail]]'
"""


@pytest.mark.parametrize(("bom", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_only_links_change(base, bom, newline):
    def saved(text):
        return bom + text.replace("\n", newline)

    concept = base.read("cards/CPT-cvar.yaml")
    base.card("CPT-cvar2", "definition: Another.")
    base.write("cards/CPT-cvar.yaml", saved(concept))
    base.write("cards/notes.yml", saved(NOTES))
    base.write("site/a/页.md", saved("```\n[[CPT-cvar]]\n```\n见[[CPT-cvar]]，`[[CPT-cvar]]`\n"))
    rename(base, "CPT-cvar", "CPT-tail")
    assert base.read("cards/notes.yml") == saved(NOTES_AFTER)
    assert base.read("site/a/页.md") == saved("```\n[[CPT-cvar]]\n```\n见[[CPT-tail]]，`[[CPT-cvar]]`\n")
    assert base.read("cards/CPT-tail.yaml") == saved(
        concept.replace("id: CPT-cvar", "id: CPT-tail\nformerly: [CPT-cvar]")
    )
    assert not (base.root / "cards/CPT-cvar.yaml").exists()
    base.kb("lint", code=0)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("id: 'DIS-a'  # why\n", "id: 'DIS-b'  # why\nformerly: [DIS-a]\n"),
        ("id: DIS-a", "id: DIS-b\nformerly: [DIS-a]"),
        ("id: DIS-a\nformerly:\n", "id: DIS-b\nformerly: [DIS-a]\n"),
        ("id: DIS-a\nformerly: []\n", "id: DIS-b\nformerly: [DIS-a]\n"),
        ("id: DIS-a\nformerly: DIS-z # z\n", "id: DIS-b\nformerly: [DIS-z, DIS-a] # z\n"),
        ("id: DIS-a\nformerly: [DIS-z]\n", "id: DIS-b\nformerly: [DIS-z, DIS-a]\n"),
        ("id: DIS-a\nformerly:\n  - DIS-z # z\n", "id: DIS-b\nformerly:\n  - DIS-z # z\n  - DIS-a\n"),
        ("id: DIS-a\nformerly: [DIS-b]\n", "id: DIS-b\nformerly: [DIS-a]\n"),
    ],
)
def test_the_old_id_is_recorded_however_the_card_is_written(base, before, after):
    base.write("cards/talk.yaml", f"title: T\ntext: X\n{before}")
    rename(base, "DIS-a", "DIS-b")
    assert base.read("cards/talk.yaml") == f"title: T\ntext: X\n{after}"


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.sampled_from(["[[@]]", "[[@ ]]", "`[[DIS-a]]`", "DIS-a", "词😀", "\n ", "''", "#"]), max_size=8
    )
)
def test_there_and_back_leaves_any_prose_as_it_was(base, pieces):
    text = f"id: DIS-talk\ntitle: T\ntext: 'x {' '.join(pieces)}'\n"
    base.card("DIS-a", "text: X")
    base.write("cards/talk.yaml", text.replace("@", "DIS-a"))
    rename(base, "DIS-a", "DIS-b")
    assert base.read("cards/talk.yaml") == text.replace("@", "DIS-b")
    rename(base, "DIS-b", "DIS-a")
    assert base.read("cards/talk.yaml") == text.replace("@", "DIS-a")


def test_a_part(base):
    base.edit(FRM_FILE, "axioms:\n", "axioms:\n  - {id: AX-2, statement: 'Unlike [[AX-1]].'}\n")
    base.card("CLM-own", f"statement: S\nassumes: {FRM}/AX-1")
    rename(base, f"{FRM}/AX-1", "AX-dense")
    rename(base, f"{FRM}/AX-2", f"{FRM}/AX-3")
    text = base.read(FRM_FILE)
    assert "  - {id: AX-3, formerly: [AX-2], statement: 'Unlike [[AX-dense]].'}\n" in text
    assert "  - id: AX-dense\n    formerly: [AX-1]\n" in text
    assert "premises: [AX-dense]" in text
    assert f"assumes: {FRM}/AX-dense\n" in base.read("cards/CLM-own.yaml")
    base.kb("lint", code=0)


def test_projected_cards_go_along(signed):
    rename(signed, FRM, "FRM-gtrs")
    rename(signed, "FRM-gtrs/TH-1", "TH-tokens")
    assert signed.rules() == ["gate-not-cleared"] * 2
    claim = signed.read("cards/CLM-gtrs-TH-tokens.yaml")
    assert claim.startswith("# Projected from FRM-gtrs/TH-tokens. ")
    assert f"formerly: [{PROJECTED}, CLM-gtrs-TH-1]" in claim
    assert signed.json("show", THEOREM)["id"] == "FRM-gtrs/TH-tokens"
    assert signed.gate("FRM-gtrs") == "outdated"
    assert "FRM-gtrs changed" in signed.kb("gate").output
    signed.sign("FRM-gtrs")
    assert "0 created, 0 updated, 2 unchanged" in signed.kb("project", "FRM-gtrs", code=0).output
    assert signed.rules() == []


def test_it_says_first_what_lapses_and_writes_only_when_told(signed):
    signed.edit(CLAIM_FILE, "concepts: [CPT-cvar]", "concepts: [CPT-vocabulary]")
    signed.kb("run", code=0)
    before, records = signed.snapshot(), ledger(signed)
    said = signed.kb("rename", "CPT-vocabulary", "CPT-v", "--dry-run", code=0).stdout
    assert said.splitlines()[:2] == [
        f"This lapses G1 on {FRM}, by {REVIEWER}.",
        f"This makes the runs of {CHECK} stale.",
    ]
    for answer in ("n\n", ""):
        assert "This lapses" in signed.kb("rename", "CPT-vocabulary", "CPT-v", typed=answer, code=1).stdout
    assert signed.snapshot() == before
    signed.kb("rename", "CPT-vocabulary", "CPT-v", typed="y\n", code=0)
    assert (signed.gate(), signed.status(), ledger(signed)) == ("outdated", "stale", records)


def test_a_link_in_notes_lapses_nothing(base):
    base.card("DIS-a", "text: X")
    base.append(FRM_FILE, "notes: See [[DIS-a]].\n")
    base.sign()
    assert rename(base, "DIS-a", "DIS-b").stdout.startswith("No review lapses.\nNo run goes stale.\n")
    assert base.gate() == "signed"


def test_an_old_id_points_to_the_new_one(base):
    rename(base, "CPT-cvar", "CPT-tail")
    rename(base, f"{FRM}/AX-1", "AX-2")
    assert "CPT-cvar was renamed to CPT-tail" in base.kb("trace", "CPT-cvar", code=2).stderr
    assert "CPT-tail" in base.kb("new", "CPT", "CVAR", code=1).stderr
    rename(base, FRM, "FRM-b")
    # As when a branch from before the rename is merged.
    base.card("DIS-late", f"text: On [[CPT-cvar]] and [[{THEOREM}]].")
    base.append("cards/FRM-b.yaml", "notes: On [[AX-1]].\n")
    assert [finding["message"] for finding in base.findings()] == [
        "CPT-cvar was renamed to CPT-tail",
        f"{THEOREM} was renamed to FRM-b/TH-1",
        "AX-1 was renamed to FRM-b/AX-2",
    ]
    for finding in base.findings():
        base.kb(*finding["hint"].split("`")[1].split()[1:], "--yes", code=0)
    assert base.rules() == []


@pytest.mark.parametrize(
    ("body", "rule"),
    [("CPT-cvar", "former-id-reused"), ("CPT-CVAR", "former-id-reused"), ("CLM-x", "invalid-id")],
)
def test_formerly_written_by_hand_is_checked(base, body, rule):
    base.card("CPT-a", f"definition: D\nformerly: {body}")
    assert base.rules() == [rule]


@pytest.mark.parametrize(
    ("old", "new", "code", "cause"),
    [
        ("CPT-cvra", "CPT-x", 2, "did you mean CPT-cvar"),
        ("CPT-cvar", "CLM-x", 2, "keeps the kind"),
        ("CPT-cvar", "CPT-尾", 2, "ASCII"),
        ("CPT-cvar", "../CPT-x", 2, "moves nothing"),
        ("CPT-cvar", "CPT-" + "x" * 120, 2, "longer"),
        ("CPT-cvar", "CPT-cvar", 2, "already"),
        ("CPT-cvar", "CPT-Vocabulary", 1, "exists already"),
        ("CPT-cvar", "CPT-gone", 1, "not used again"),
        ("CPT-cvar", "CPT-file", 1, "cards/CPT-file.yaml exists"),
        (f"{FRM}/AX-1", "FRM-other/AX-1", 2, "moves nothing"),
        (f"{FRM}/AX-1", "AX-shared", 1, "no longer mean the same"),
        ("AX-shared", "AX-1", 1, "no longer mean the same"),
        (PROJECTED, "CLM-nice", 1, "takes its ID from"),
        (THEOREM, "TH-2", 1, "CLM-2506.06664-TH-2 exists already"),
    ],
)
def test_refusals_write_nothing(signed, old, new, code, cause):
    signed.write("cards/CPT-file.yaml", "id: CPT-other\ntitle: T\ndefinition: D\nformerly: CPT-gone\n")
    signed.card("AX-shared", "statement: S")
    signed.card("CLM-2506.06664-TH-2", "statement: S")
    signed.edit(FRM_FILE, "premises: [AX-1]", "premises: [AX-1, AX-shared]")
    before = signed.snapshot()
    assert cause in rename(signed, old, new, code=code).stderr
    assert signed.snapshot() == before


@pytest.mark.parametrize(
    "fault", ["id: DIS-x\ntext: [CPT-cvar", "[CPT-cvar", "id: DIS-x\ntitle: T\ntext: '[[CPT-no]]'"]
)
def test_structural_errors_stop_it(base, fault):
    base.write("cards/x.yaml", fault)
    before = base.snapshot()
    assert "cards/x.yaml" in rename(base, "CPT-cvar", "CPT-tail", code=1).stderr
    assert base.snapshot() == before


def test_no_card_is_made_to_pass_for_a_projection(base):
    base.card("CLM-2506.06664-TH-2", "statement: S")
    assert "would be projected to" in rename(base, THEOREM, "TH-2", code=1).stderr


@pytest.mark.parametrize(("old", "new"), [(CHECK, "VER-new"), (CLAIM, "CLM-new")])
def test_a_frozen_card_is_never_changed(base, old, new):
    base.kb("freeze", CHECK, code=0)
    before = base.snapshot()
    assert "frozen" in rename(base, old, new, code=1).stderr
    assert base.snapshot() == before
    rename(base, "CPT-cvar", "CPT-tail")


def test_a_rejection_follows_until_its_reviewer_signs(base):
    base.edit("kb.yaml", "reviewers:\n", "reviewers:\n  - {id: bo@example.org, kind: human}\n")
    base.kb("reject", "G1", FRM, "--note", "AX-1 overstates", code=0)
    assert "still stands" in rename(base, FRM, "FRM-b").stdout
    rename(base, "FRM-b", "FRM-c")
    base.become("bo@example.org")
    base.sign("FRM-c")
    assert (base.gate("FRM-c"), base.rules()) == ("rejected", [])
    base.become(REVIEWER)
    base.sign("FRM-c")
    rename(base, "FRM-c", "FRM-d")
    assert base.gate("FRM-d") == "outdated"


@pytest.mark.parametrize(
    ("old", "new", "card"),
    [(FRM, "FRM-b", "FRM-b"), (THEOREM, "TH-2", FRM), ("CPT-vocabulary", "CPT-v", FRM)],
)
def test_the_rejected_text_stays_rejected_under_other_ids(base, old, new, card):
    base.kb("reject", "G1", FRM, "--note", "AX-1 overstates", code=0)
    base.edit(FRM_FILE, "transfers", "may transfer")
    base.sign()
    base.edit(FRM_FILE, "may transfer", "transfers")
    rename(base, old, new)
    assert base.gate(card) == "rejected"


def test_a_branch_escapes_neither_a_later_rejection_nor_its_authors(base):
    base.commit()
    base.git("branch", "work")
    base.kb("reject", "G1", FRM, "--note", "No", code=0)
    base.commit()
    base.git("switch", "-q", "work")
    rename(base, FRM, "FRM-b")
    rename(base, "PPR-2506.06664", "PPR-b")
    base.edit("cards/FRM-b.yaml", "GTRS, in part", "Another")
    base.edit("cards/FRM-b.yaml", AUTHOR, "other@example.org")
    base.become(AUTHOR)
    base.sign("FRM-b")
    assert base.json("status", "FRM-b", "--base", "main")["cards"]["FRM-b"]["gates"] == {"G1": "rejected"}
    assert "untrusted-review" in base.rules("--base", "main")


def test_a_failure_follows_its_check_and_its_claim(failed):
    assert "A recorded failure still stands" in rename(failed, CHECK, "VER-new").stdout
    rename(failed, CLAIM, "CLM-new")
    assert failed.status("CLM-new") == "stale"
    failed.edit("cards/VER-new.yaml", "{max: 0}", "{max: 10}")
    failed.kb("run", code=0)
    assert failed.status("CLM-new") == "inconclusive"
    assert "until VER-new or its amendment gives" in failed.reasons("CLM-new")
    failed.append("cards/VER-new.yaml", "reason: The bound was mistyped.\n")
    failed.kb("run", code=0)
    assert failed.status("CLM-new") == "consistent"
    assert f"{CHECK} failed" in failed.reasons("CLM-new")


def test_a_deleted_checks_failure_follows_the_claim(failed):
    (failed.root / CHECK_FILE).unlink()
    rename(failed, CLAIM, "CLM-new")
    failed.edit("cards/CLM-new.yaml", "at most 10", "at most 11")
    assert (failed.status("CLM-new"), failed.rules()) == ("inconclusive", [])


@pytest.mark.parametrize(
    ("old", "new", "check"), [(CHECK, "VER-new", "VER-new"), ("CPT-cvar", "CPT-tail", CHECK)]
)
def test_a_rename_makes_no_old_reason_new(base, old, new, check):
    base.append(CHECK_FILE, "reason: See [[CPT-cvar]].\n")
    base.edit(CHECK_FILE, "{max: 10}", "{max: 0}")
    base.kb("run", code=1)
    base.edit(CHECK_FILE, "{max: 0}", "{max: 10}")
    rename(base, old, new)
    base.kb("freeze", check, code=0)
    base.kb("run", code=0)
    assert (base.status(), base.summary(check)["timing"]) == ("inconclusive", "post-hoc")


@pytest.mark.parametrize(("old", "new", "steps"), [(FRM, "FRM-b", 8), (THEOREM, "TH-2", 6)])
def test_killed_at_any_step_it_finishes_when_run_again(signed, monkeypatch, old, new, steps):
    signed.card("DIS-a", f"text: On [[{THEOREM}]] and [[{PROJECTED}]].")
    signed.write("site/index.md", f"[[{THEOREM}]]\n")
    signed.commit()
    rename(signed, old, new)
    finished = signed.snapshot()
    for allowed in range(steps):
        signed.git("clean", "-fdq")
        signed.git("restore", ".")
        left = iter(range(allowed))

        def mortal(act, left=left):
            def step(*arguments):
                if next(left, None) is None:
                    raise KeyboardInterrupt
                return act(*arguments)

            return step

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", mortal(Path.replace))
            patch.setattr(Path, "rename", mortal(Path.rename))
            rename(signed, old, new, code=1)
        rename(signed, old, new)
        assert signed.snapshot() == finished
    assert "nothing is left to do" in rename(signed, old, new).stdout
