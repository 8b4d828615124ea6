"""docs/reference/text.md: a record covers the macros that its cards use."""

import pytest

from kb.review.rereview import changes_since
from tests.quick import BO, quick  # noqa: F401

MACROS = {"risk": r"\mean{C}", "mean": r"\mathbb{E}[#1]", "unused": "u"}


def define(kb, **macros):
    kb.settings["macros"] = {name: meaning for name, meaning in (MACROS | macros).items() if meaning}


def gate(kb, card="FRM-a"):
    return kb.library.gates.on("G1", card).state


def changes(kb, entry):
    library = kb.library
    found = changes_since(library.tree, library.graph, library.gates, entry)
    return [(str(each.change), *map(str, each.diffs)) for each in found]


@pytest.fixture
def signed(kb):
    define(kb)
    kb.card("CPT-risk", definition=r"It is $\risk$.", notes=r"Or $\unused$.")
    theorems = [{"id": "TH-1", "statement": r"So $a \le \eps$, unlike `$\unused$` and \unused."}]
    kb.formalization(concepts="CPT-risk", theorems=theorems)
    kb.formalization("FRM-b")
    kb.review("FRM-b")
    return kb.review()


def test_a_review_holds_the_definitions_that_its_formulas_reach(signed):
    assert signed.record.binds.macros == {r"\risk": r"\mean{C}", r"\mean": r"\mathbb{E}[#1]"}


def test_an_unused_macro_lapses_nothing(kb, signed):
    define(kb, unused="v", new="w")
    assert gate(kb) == "signed"


@pytest.mark.parametrize(
    ("macros", "said"),
    [
        ({"mean": r"\max #1"}, r"\mean changed (FRM-a → CPT-risk → \mean)"),
        ({"mean": None}, r"\mean is no longer relied on (FRM-a → \mean)"),
        ({"eps": "0.1"}, r"\eps is newly relied on (FRM-a → \eps)"),
        ({"le": r"\ge"}, r"\le is newly relied on (FRM-a → \le)"),
    ],
)
def test_a_used_macro_lapses_exactly_its_reviews(kb, signed, macros, said):
    define(kb, **macros)
    assert (gate(kb), gate(kb, "FRM-b")) == ("outdated", "signed")
    assert [change[0] for change in changes(kb, signed)] == [said]
    define(kb)
    assert gate(kb) == "signed"


def test_the_change_shows_both_definitions(kb, signed):
    define(kb, risk=r"\mean{C} + 1")
    ((_, diff),) = changes(kb, signed)
    assert diff == r"definition: \mean{C}{+ + 1+}"


def test_a_review_of_a_check_with_code_shows_both_definitions_too(kb):
    define(kb)
    kb.claim(statement=r"$\risk$ is low.")
    kb.check()
    kb.gates["G2"] = {"kind": "VER"}
    review = kb.review("VER-a", gate="G2")
    define(kb, risk=r"\mean{C} + 1")
    ((_, diff),) = changes(kb, review)
    assert diff == r"definition: \mean{C}{+ + 1+}"


def test_a_rewrap_keeps_the_review_and_hides_no_changed_macro(kb, signed):
    kb.edit("CPT-risk", definition="It is\n$\\risk$.")
    assert gate(kb) == "signed"
    define(kb, risk="0")
    assert gate(kb) == "outdated"


def test_going_back_to_a_rejected_definition_brings_the_rejection_back_under_any_id(kb, signed):
    kb.review(by=BO, verdict="rejected")
    define(kb, risk="0")
    kb.review(by=BO)
    assert gate(kb) == "signed"
    define(kb)
    kb.move("CPT-risk", "CPT-new", formerly="CPT-risk")
    kb.edit("FRM-a", concepts="CPT-new")
    assert gate(kb) == "rejected"


def test_a_run_covers_the_macros_of_its_claim(kb):
    define(kb)
    kb.claim(statement=r"$\risk$ is low.")
    kb.check()
    run = kb.run().record
    define(kb, unused="v")
    assert kb.library.histories.of("VER-a").current
    define(kb, mean=r"\max #1")
    assert not kb.library.histories.of("VER-a").current
    assert kb.library.histories.staleness(run) == [r"\mean changed (VER-a → CLM-a → \mean)"]


def test_a_freeze_covers_the_macros_of_its_rules(kb):
    define(kb)
    kb.card("PRO-a", rules=[r"Stop at $\risk \le \eps$."])
    frozen = kb.freeze("PRO-a")
    define(kb, unused="v")
    assert kb.library.freezes.state("PRO-a") == "frozen"
    define(kb, mean="0", eps="1")
    assert kb.library.freezes.breaches("PRO-a") == [(frozen, r"\eps"), (frozen, r"\mean")]


@pytest.mark.parametrize(
    ("macros", "cause"),
    [({"a1": "x"}, "letters"), ({"a": ""}, "single quotes"), ({"a": "x", r"\a": "y"}, "both")],
)
def test_a_macro_that_can_not_work_is_refused(kb, macros, cause):
    kb.settings["macros"] = macros
    with pytest.raises(ValueError, match=cause):
        kb.state()


@pytest.mark.parametrize("written", ["[[AX-1]]", "[[FRM-a/AX-1]]"])
def test_a_projection_by_an_earlier_reading_of_links_stays_faithful(kb, written):
    theorems = [{"id": "TH-1", "statement": "Run\n\n    see [[AX-1]]"}]
    kb.formalization(axioms=[{"id": "AX-1", "statement": "So."}], theorems=theorems)
    kb.project(statement=f"Run\n\n    see {written}")
    assert not kb.library.projections.drifts


def test_a_change_says_whether_it_is_of_a_macro(kb, signed):
    kb.edit("FRM-a", overview="Another.")
    define(kb, risk=r"\mean{D}")
    found = kb.library.gates.changes(signed)
    assert [(each.is_file, each.is_macro) for each in found] == [(False, False), (False, True)]
