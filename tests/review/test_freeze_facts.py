"""docs/results/protocols.md: when a freeze holds, and what has happened to a holdout."""

import pytest

from kb.model.records import Binding
from tests.quick import quick, table  # noqa: F401

HELD = table(3, cost=7)


def breaches(kb, card):
    return [subject for _, subject in kb.library.freezes.breaches(card)]


@pytest.fixture
def frozen(kb):
    for path in ("lib/a.py", "lib/b.py", "limits.yaml"):
        kb.write(path, path)
    kb.claim()
    kb.check(params={"files": ["lib"], "inputs": ["limits.yaml"]})
    kb.freeze("VER-a")
    return kb


@pytest.fixture
def sealed(kb):
    kb.write("held.csv", HELD)
    kb.card("PRO-a", rules=["One try."], holdout=["held.csv"])
    kb.freeze("PRO-a")
    kb.claim()
    kb.check(data="held.csv")
    return kb


CHANGES = {
    "its notes": (lambda kb: kb.edit("VER-a", notes="A note."), []),
    "its data": (lambda kb: kb.write("a.csv", table(1)), []),
    "the card": (lambda kb: kb.edit("VER-a", title="Another title"), ["VER-a"]),
    "the card deleted": (lambda kb: kb.cards.pop("VER-a"), ["VER-a"]),
    "its code": (lambda kb: kb.write("check.py", "other"), ["check.py"]),
    "its code deleted": (lambda kb: kb.remove("check.py"), ["check.py"]),
    "its settings": (lambda kb: kb.write("limits.yaml", "other"), ["limits.yaml"]),
    "a file added": (lambda kb: kb.write("lib/c.py", "new"), ["lib/c.py"]),
    "a file removed": (lambda kb: kb.remove("lib/b.py"), ["lib/b.py"]),
}


@pytest.mark.parametrize("change", CHANGES)
def test_what_breaks_a_freeze(frozen, change):
    apply, subjects = CHANGES[change]
    apply(frozen)
    freezes, (entry,) = frozen.library.freezes, frozen.entries
    assert freezes.breaches("VER-a") == [(entry, subject) for subject in subjects]
    assert freezes.state("VER-a") == ("changed" if subjects else "frozen")
    assert freezes.standing("VER-a") == (None if subjects else entry)


def test_a_card_that_was_never_frozen(sealed):
    freezes = sealed.library.freezes
    assert freezes.state("VER-a") == "not-frozen"
    assert (freezes.standing("VER-a"), freezes.holdout("VER-a")) == (None, None)


def test_a_freeze_of_edition_1_leaves_out_code_under_inputs(frozen):
    frozen.entries.clear()
    frozen.freeze("VER-a", edition=1)
    frozen.write("limits.yaml", "other")
    assert breaches(frozen, "VER-a") == []


def test_an_amendment_may_change_the_code_and_not_the_old_card(frozen):
    frozen.copy("VER-a", "VER-b", amends="VER-a")
    frozen.write("check.py", "other")
    frozen.remove("lib/b.py")
    assert breaches(frozen, "VER-a") == []
    frozen.edit("VER-a", title="Another title")
    assert breaches(frozen, "VER-a") == ["VER-a"]


def test_an_amendment_settles_two_freezes_of_different_texts(frozen):
    frozen.edit("VER-a", title="As the other branch froze it")
    kept = frozen.freeze("VER-a")
    assert breaches(frozen, "VER-a") == ["VER-a"]
    frozen.copy("VER-a", "VER-b", amends="VER-a")
    assert frozen.library.freezes.standing("VER-a") == kept


@pytest.mark.parametrize("amends", [None, "PRO-a"])
def test_a_holdout_may_be_absent_and_may_not_change(sealed, amends):
    sealed.card("PRO-b", rules=["Two tries."], amends=amends)
    sealed.remove("held.csv")
    assert breaches(sealed, "PRO-a") == []
    sealed.write("held.csv", table(1))
    assert breaches(sealed, "PRO-a") == ["held.csv"]


@pytest.mark.parametrize(
    ("path", "text", "is_sealed"),
    [
        ("held.csv", HELD, True),
        ("copy.csv", HELD, True),
        ("held.csv", table(1), True),
        ("./held.csv", table(1), True),
        ("other.csv", table(1), False),
    ],
)
def test_a_seal_knows_a_file_by_its_content_or_its_path(sealed, path, text, is_sealed):
    sealed.write(path, text)
    library = sealed.library
    assert library.freezes.seals_on(library.binder.files([path])) == ([(path, "PRO-a")] if is_sealed else [])


def test_a_seal_knows_an_edited_file_through_a_link(sealed, tmp_path):
    sealed.write("held.csv", table(1))
    (tmp_path / "link.csv").symlink_to("held.csv")
    library = sealed.library
    assert library.freezes.seals_on(library.binder.files(["link.csv"])) == [("link.csv", "PRO-a")]


@pytest.mark.parametrize("files", [{}, {"absent.csv": ""}])
def test_a_holdout_that_was_frozen_with_no_digest_seals_no_other_absent_file(kb, files):
    kb.card("PRO-a", rules=["One try."], holdout=["absent.csv"])
    kb.freeze("PRO-a", binds=Binding(cards=kb.library.binder.cards(["PRO-a"]), files=files))
    library = kb.library
    assert library.freezes.seals_on(library.binder.files(["other.csv"])) == []
    assert library.freezes.holdout("PRO-a") is None


def test_a_holdout_is_sealed_then_unsealed_then_touched(sealed):
    sealed.check("VER-b")
    sealed.run(check="VER-b")
    assert (sealed.state("PRO-a").holdout, len(sealed.job().refusals)) == ("sealed", 1)
    opening = sealed.unseal("PRO-a")
    assert (sealed.state("PRO-a").holdout, sealed.job().refusals) == ("unsealed", [])
    assert (sealed.job().unsealed, sealed.job("VER-b").unsealed) == ([opening.digest], [])
    run = sealed.run()
    holdout = sealed.library.freezes.holdout("PRO-a")
    assert (holdout.state, holdout.runs, holdout.was_open_for(run.record)) == ("touched", [run], True)


def test_a_run_before_the_unsealing_stays_early(sealed):
    run = sealed.run()
    sealed.unseal("PRO-a")
    holdout = sealed.library.freezes.holdout("PRO-a")
    assert (holdout.was_open_for(run.record), holdout.opened_elsewhere) == (False, [])


def test_another_protocol_that_opens_the_same_data_is_shown_and_lifts_no_seal(sealed):
    sealed.copy("PRO-a", "PRO-b", amends="PRO-a")
    sealed.freeze("PRO-b")
    opening = sealed.unseal("PRO-b")
    holdout = sealed.library.freezes.holdout("PRO-a")
    assert (holdout.state, holdout.opened_elsewhere) == ("unsealed", [opening])
    assert sealed.job().refusals == ["held.csv is sealed by PRO-a until `kb unseal PRO-a`"]


def test_a_frozen_measurement_belongs_to_no_claim(frozen):
    frozen.card("VER-measures", method="value", basis="reanalysis", data="a.csv", params={"column": "cost"})
    frozen.freeze("VER-measures")
    assert frozen.library.freezes.checks_of("CLM-a") == ["VER-a"]
