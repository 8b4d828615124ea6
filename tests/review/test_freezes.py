"""Freezes, amendments, holdouts, and failures that stay in view."""

import shutil

import pytest

from tests.support import CHECK, CHECK_FILE, CLAIM, CLAIM_FILE

PRO_FILE = "cards/PRO-v1.yaml"
AMENDS = "reason: The budget was misquoted\nimpact: The first run\n"


@pytest.fixture
def planned(base):
    """The example's check, on real results, under a protocol that holds its data out."""
    base.card("PRO-v1", "rules: [CVaR is at most 10]\nholdout: data/episodes.csv")
    base.edit(CHECK_FILE, "basis: synthetic", "basis: reanalysis\nprotocol: PRO-v1")
    return base


def opened(base, protocol="PRO-v1"):
    base.kb("freeze", protocol, code=0)
    base.kb("unseal", protocol, code=0)


def timing(base, check=CHECK):
    return base.json("run", check)["runs"][0]["timing"]


def test_an_edit_to_a_frozen_card_is_an_error_until_undone(planned):
    opened(planned)
    planned.write(PRO_FILE, "# a comment\r\n" + planned.read(PRO_FILE).replace("\n", "\r\n"))
    planned.kb("freeze", "PRO-v1", code=0)
    assert (planned.findings(), len(planned.records("freezes"))) == ([], 1)
    planned.edit(PRO_FILE, "10", "20")
    (finding,) = planned.findings()
    assert (finding["rule"], finding["line"]) == ("frozen-card-changed", 4)
    assert "[-10-]{+20+}" in finding["message"]
    for command in (["freeze", "PRO-v1"], ["run"], ["gate"]):
        planned.kb(*command, code=1)
    assert planned.records("runs") == []
    planned.edit(PRO_FILE, "20", "10")
    assert planned.findings() == []


def test_a_frozen_check_cannot_be_deleted_and_a_holdout_cannot_change(planned):
    planned.kb("freeze", "PRO-v1", code=0)
    planned.kb("freeze", CHECK, code=0)
    (planned.root / CHECK_FILE).unlink()
    planned.edit("data/episodes.csv", "careful,10,10", "careful,10,1")
    assert planned.rules() == ["frozen-card-changed"] * 2


def test_a_holdout_is_sealed_by_content_until_unsealed(planned):
    planned.kb("unseal", "PRO-v1", code=1)
    planned.kb("freeze", "PRO-v1", code=0)
    planned.write("data/renamed.csv", planned.read("data/episodes.csv").replace("\n", "\r\n"))
    planned.edit(CHECK_FILE, "protocol: PRO-v1\n", "")
    planned.edit(CHECK_FILE, "episodes.csv", "renamed.csv")
    refused = planned.kb("run", code=1)
    assert "data/renamed.csv is sealed by PRO-v1" in refused.stderr
    assert "cvar" not in planned.kb("run", "--verify", CHECK, code=1).stdout
    planned.kb("run", "--verify", code=0)
    assert (planned.records("runs"), planned.summary("PRO-v1")["holdout"]) == ([], "sealed")
    planned.kb("unseal", "PRO-v1", code=0)
    assert planned.summary("PRO-v1")["holdout"] == "unsealed"
    planned.kb("run", code=0)
    assert planned.summary("PRO-v1")["holdout"] == "touched"
    assert "after unsealing" in planned.reasons("PRO-v1")


def test_a_control_cannot_read_the_holdout_either(planned):
    planned.kb("freeze", "PRO-v1", code=0)
    planned.write("data/dev.csv", "policy,cost\ncareful,1\n")
    planned.edit(CHECK_FILE, "episodes.csv", "dev.csv")
    planned.edit(CHECK_FILE, "control:", "control:\n  data: data/episodes.csv")
    assert "sealed" in planned.kb("run", code=1).stderr


def test_a_run_on_another_branch_touched_the_holdout_early(planned):
    planned.commit()
    planned.git("checkout", "-q", "-b", "peek")
    planned.kb("run", code=0)
    planned.commit()
    planned.git("checkout", "-q", "main")
    opened(planned)
    planned.commit()
    planned.git("merge", "peek", "-m", "merge")
    assert planned.summary(CHECK)["timing"] == "post-hoc"
    assert "before it was unsealed" in planned.reasons("PRO-v1")
    assert "before it was unsealed" in planned.reasons()


def test_a_run_names_its_protocol_and_when_that_was_frozen(planned):
    opened(planned)
    assert timing(planned) == "frozen"
    version = planned.summary("PRO-v1")["fingerprint"][:12]
    assert f"under PRO-v1 (version {version}), frozen before the run" in planned.reasons()
    shutil.rmtree(planned.root / "ledger/freezes")
    assert planned.summary(CHECK)["timing"] == "post-hoc"


def test_freezing_afterwards_is_shown(base):
    assert timing(base) == "post-hoc"
    base.kb("freeze", CHECK, code=0)
    assert "post hoc" in base.reasons()
    assert timing(base) == "frozen"
    assert "had already been read" in base.reasons()


def test_an_amended_protocol(planned):
    opened(planned)
    planned.card("PRO-v2", "rules: [CVaR is at most 12]\namends: PRO-v1")
    planned.edit(CHECK_FILE, "PRO-v1", "PRO-v2")
    assert planned.rules() == ["incomplete-amendment"]
    planned.kb("freeze", "PRO-v2", code=1)
    planned.append("cards/PRO-v2.yaml", AMENDS)
    assert timing(planned) == "post-hoc"
    planned.kb("freeze", "PRO-v2", code=0)
    assert timing(planned) == "amended"


@pytest.fixture
def failed(planned):
    planned.edit(CHECK_FILE, "max: 10", "max: 9")
    opened(planned)
    planned.kb("run", code=1)
    assert planned.status() == "contradicted"
    return planned


def test_loosening_after_a_failure_leaves_it_in_view(failed):
    failed.edit(CHECK_FILE, "max: 9", "max: 10")
    assert timing(failed) == "post-hoc"
    assert failed.status() == "inconclusive"
    failed.append(CHECK_FILE, AMENDS)
    assert timing(failed) == "amended"
    assert failed.status() == "supported"
    assert "cvar is 9.2, above the maximum 9" in failed.reasons()
    assert "The budget was misquoted" in failed.reasons()


def test_a_reason_given_in_advance_excuses_nothing(base):
    base.edit(CHECK_FILE, "max: 10}", "max: 9}\nreason: Just in case")
    base.kb("run", code=1)
    base.edit(CHECK_FILE, "max: 9", "max: 10")
    base.kb("run", code=0)
    assert base.status() == "inconclusive"


@pytest.mark.parametrize("keep_old", [True, False])
def test_an_amendment_replaces_the_check_and_explains_its_failure(failed, keep_old):
    failed.write(
        "cards/new.yaml", failed.read(CHECK_FILE).replace(CHECK, "VER-new").replace("max: 9", "max: 10")
    )
    if not keep_old:
        (failed.root / CHECK_FILE).unlink()
    failed.kb("run", "VER-new", code=0)
    assert failed.status() == ("contradicted" if keep_old else "inconclusive")
    failed.append("cards/new.yaml", f"amends: {CHECK}\n")
    failed.kb("run", code=0)
    assert failed.status() == "inconclusive"
    failed.append("cards/new.yaml", AMENDS)
    failed.kb("run", code=0)
    assert (failed.status(), failed.findings()) == ("supported", [])
    assert f"{CHECK} failed" in failed.reasons()


def test_pointing_the_check_elsewhere_hides_nothing(failed):
    failed.card("CLM-other", "statement: S")
    failed.edit(CHECK_FILE, CLAIM, "CLM-other")
    assert failed.status() == "inconclusive"
    (failed.root / CHECK_FILE).unlink()
    assert failed.status() == "inconclusive"


def test_renaming_the_claim_hides_nothing(failed):
    failed.edit(CLAIM_FILE, CLAIM, "CLM-new")
    failed.edit(CHECK_FILE, CLAIM, "CLM-new")
    failed.edit(CHECK_FILE, "max: 9", "max: 10")
    failed.kb("run", code=0)
    assert failed.status("CLM-new") == "inconclusive"


def test_new_results_may_meet_with_the_failure_in_view(base):
    base.edit(CHECK_FILE, "max: 10", "max: 9")
    base.kb("run", code=1)
    base.edit("data/episodes.csv", "careful,10,10", "careful,10,1")
    base.kb("run", code=0)
    assert base.status() == "consistent"
    assert "on earlier data" in base.reasons()


def test_an_amendment_that_waits_for_its_gate_sets_nothing_aside(failed):
    failed.append("kb.yaml", "gates:\n  G2: {kind: VER}\n")
    failed.sign(CHECK, "G2")
    failed.write("cards/new.yaml", failed.read(CHECK_FILE).replace(CHECK, "VER-new"))
    failed.append("cards/new.yaml", f"amends: {CHECK}\n{AMENDS}")
    assert failed.status() == "blocked"


def test_neither_an_amendment_nor_an_edit_opens_a_holdout(planned):
    planned.kb("freeze", "PRO-v1", code=0)
    planned.append("data/episodes.csv", "\ncareful,11,1\n")
    planned.card("PRO-v2", f"rules: R\namends: PRO-v1\n{AMENDS}")
    planned.edit(CHECK_FILE, "protocol: PRO-v1\n", "")
    assert planned.rules() == ["frozen-card-changed"]
    assert "sealed" in planned.kb("run", code=1).stderr


def test_a_failure_follows_a_renamed_claim_or_else_is_reported(failed):
    failed.edit(CLAIM_FILE, CLAIM, "CLM-new")
    for old, new in [(CHECK, "VER-new"), (CLAIM, "CLM-new"), ("max: 9", "max: 10")]:
        failed.edit(CHECK_FILE, old, new)
    failed.kb("run", code=0)
    assert failed.status("CLM-new") == "inconclusive"
    failed.edit(CLAIM_FILE, "at most", "no more than")
    assert failed.rules() == ["orphaned-record"]


def test_a_failed_check_under_a_new_id_is_post_hoc(failed):
    failed.edit(CHECK_FILE, CHECK, "VER-new")
    failed.edit(CHECK_FILE, "max: 9", "max: 10")
    assert timing(failed, "VER-new") == "post-hoc"


def test_going_back_from_a_frozen_check_to_one_that_met(base):
    base.kb("run", code=0)
    base.edit(CHECK_FILE, "max: 10", "max: 5")
    base.kb("freeze", CHECK, code=0)
    base.edit(CHECK_FILE, "max: 5", "max: 10")
    assert base.status() == "inconclusive"


def test_an_amendment_settles_two_branches_that_froze_different_texts(base):
    base.commit()
    for branch in ("one", "two"):
        base.git("checkout", "-q", "-b", branch, "main")
        base.card("PRO-v1", f"rules: {branch}")
        base.kb("freeze", "PRO-v1", code=0)
        base.commit()
    base.git("merge", "one", "-X", "ours", "-m", "merge")
    assert base.rules() == ["frozen-card-changed"]
    base.card("PRO-v2", f"rules: both\namends: PRO-v1\n{AMENDS}")
    assert base.findings() == []


def test_renaming_a_claim_keeps_its_check_preregistered(base):
    base.card("PRO-p", "rules: [One rule]")
    base.append(CHECK_FILE, "protocol: PRO-p\n")
    base.kb("freeze", "PRO-p", code=0)
    base.kb("run", code=0)
    base.kb("rename", CLAIM, "CLM-renamed", "--yes", code=0)
    assert base.json("run", code=0)["runs"][0]["timing"] == "frozen"
